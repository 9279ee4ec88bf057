// What other ports met on a real Steam Frame.
#include <fstream>
#include <sstream>

#include "headset.h"

namespace fl::test {
namespace {

using FirstWear = Headset;

auto eyesAreAt(float units) {
    return [units](const State& now) {
        return std::abs(now.eyes[0].pose.position.z - now.origin.z + 36 - units) < 1;
    };
}

RemoteState headAt(float metres) {
    return {.head = {.position = {0, metres, 0}}};
}

TEST_F(FirstWear, TheDashboardIsClosedOnceByAProcessThatDoesNotLookLikeTheGame) {
    const SteamWithVrcmd steam;
    start({"--map", "range"}, steam.launchEnvironment());
    expectOutput("[vrcmd] --hidedashboard");
    order("stop");
    expectOutput("session state: STOPPING");
    order("resume");
    expectOutput("[spy] 1 layers under \"resume\"");
    const std::string output = interrupt().output;
    EXPECT_EQ(output.find("--hidedashboard"), output.rfind("--hidedashboard"));
}

TEST_F(FirstWear, AFloorAboveTheHeadIsCorrectedAndCrouchingStillWorks) {
    monado->send(headAt(-0.41f));
    start();
    expectOutput("the floor is now -2.01 m");
    game->dumpUntil(eyesAreAt(64));
    monado->send(headAt(-0.41f - 0.5f));
    game->dumpUntil(
        [](const State& now) { return std::abs(now.eyesOnStage[0].pose.position.y - 1.1f) < 0.01f; });
    interrupt();
}

TEST_F(FirstWear, AHeightThatWasSetOnAnotherDaysFloorStillHolds) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_height 0.3"));
    start();
    expectOutput("the floor is now 1.30 m");
    game->dumpUntil(eyesAreAt(64));
    interrupt();
}

TEST_F(FirstWear, TheSystemsRecentreOfTheLocalSpaceIsHeeded) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_seated 1"));
    start();
    game->dumpUntil(eyesAreAt(64 + (1.6f - 1.2f) * 40));
    order("recentre-local");
    game->dumpUntil(eyesAreAt(64));
    interrupt();
}

TEST_F(FirstWear, TakingTheHeadsetOffPausesTheGame) {
    start();
    order("take-off");
    expectOutput("the headset is off");
    double time = -1;
    game->dumpUntil([&](const State& now) { return std::exchange(time, now.time) == now.time; });
    order("put-on");
    game->dumpUntil([&](const State& now) { return now.time > time; });
    interrupt();
}

TEST_F(FirstWear, ValvesDensityMapLayerIsOffAndOthersStay) {
    launch({}, {"VK_INSTANCE_LAYERS=VK_LAYER_VALVE_rpo:VK_LAYER_VALVE_fdm_injection"});
    expectOutput("[spy] DISABLE_VULKAN_FDM_INJECTION_LAYER=1\n");
    expectOutput("[spy] VK_INSTANCE_LAYERS=VK_LAYER_VALVE_rpo\n");
}

// The spy requires the list. Vulkan's validation then holds our views to it.
TEST_F(FirstWear, TheRuntimeTakesTheSwapchainsFormatList) {
    start({"--map", "range"}, {"XR_ENABLE_API_LAYERS"});
    game->dump();
    EXPECT_FALSE(interrupt().says("Core Validation"));
}

TEST_F(FirstWear, AResolutionChosenInSteamVrStandsAndItsDefaultBecomesThePanels) {
    launch({}, {"XR_SPY_FRAME=1440"});
    expectOutput("eye images: 1440x1440");
    launch({}, {"XR_SPY_FRAME=1728"});
    expectOutput("eye images: 2160x2160");
}

TEST_F(FirstWear, ARateChosenInSteamVrStandsButOurOwnIsReplaced) {
    const SteamWithVrcmd steam;
    const auto rateAfterAskingFor = [&](int hertz) {
        writeFile(outputFolder() / "settings.cfg", asBytes(fl::format("vr_refresh_rate {}", hertz)));
        start({"--map", "range"}, steam.launchEnvironment());
        EXPECT_FALSE(interrupt().says("--set-settings-int"));
        return steam.world()->refreshRate;
    };
    EXPECT_EQ(rateAfterAskingFor(90), 90);
    EXPECT_EQ(rateAfterAskingFor(120), 120);
    steam.world()->refreshRate = 108;
    EXPECT_EQ(rateAfterAskingFor(120), 108);
}

TEST_F(FirstWear, AHeadsetThatFailsIsAnErrorWithItsCause) {
    launch({}, {"XR_SPY_NO_SESSION=1"});
    const Outcome outcome = game->wait();
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(outcome.says("the headset cannot be used: OpenXR: creating the session failed"))
        << outcome.output;
}

TEST(SteamVr, RunningWithoutBeingTheOpenXrRuntimeIsAnErrorWithItsCure) {
    const Steam steam(outputFolder() / "steamvr");
    const Outcome outcome = Lambdavr({}, steam.environment(false)).wait();
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(outcome.says("Make SteamVR the OpenXR runtime")) << outcome.output;
}

TEST_F(FirstWear, TheFrameGetsNoBinauralMixOnTopOfItsOwn) {
    start({"--map", "range"}, {"ALSOFT_DRIVERS=null"});
    expectOutput("mixed binaurally");
    start({"--map", "range"}, {"ALSOFT_DRIVERS=null", "XR_SPY_FRAME=128"});
    expectOutput("mixed in plain stereo");
}

TEST_F(FirstWear, ABugReportHasTheTimingsAndTheGovernorsHistoryButNoPicture) {
    start({"+vr_governor", "1", "--map", "range", "--diag=eye_size=1024"});
    expectOutput("[vr-governor]");
    game->dump();
    interrupt();
    ASSERT_EQ(Lambdavr({"report"}).wait().exitCode, 0);

    const Path bundle = outputFolder() / "lambdavr-report.tar.gz";
    const Outcome text = run({"tar", "-xOf", bundle});
    EXPECT_TRUE(text.says("[vr-governor]") && text.says("[vr-perf]")) << text.output;
    EXPECT_FALSE(run({"tar", "-tf", bundle}).says(".png"));
}

TEST_F(FirstWear, AHeadsetWithoutAMirrorNeedsNoSdl) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_mirror 0"));
    start();
    std::stringstream mapped;
    mapped << std::ifstream(fl::format("/proc/{}/maps", game->id())).rdbuf();
    EXPECT_NE(mapped.str().find("libopenxr_loader"), std::string::npos);
    EXPECT_EQ(mapped.str().find("libSDL2"), std::string::npos);
    interrupt();
}

}  // namespace
}  // namespace fl::test
