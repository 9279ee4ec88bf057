// Each fault ends in recovery or in the documented exit code, and never in a hang.
#include <csignal>
#include <thread>

#include <sys/resource.h>

#include "core/base/text.h"
#include "supervised.h"

namespace fl::test {
namespace {

class Fault : public Supervised {
protected:
    void startWell(const std::vector<std::string>& extra = {}) {
        send(window());
        start(extra);
        settled();
    }

    void awaitNewOverlay(uint64_t old) const {
        ASSERT_TRUE(eventually([&] {
            const FakeOverlay now = overlay();
            return now.handle != old && now.submissions > 0 && now.mouseScale[0] == 240;
        }));
    }

    void awaitUnhealthy() {
        awaitOut([](const Json& status) { return status["healthy"] == false; });
    }

    void expectExit(int exitCode, std::string_view words) {
        const Outcome outcome = glassd->wait();
        EXPECT_EQ(outcome.exitCode, exitCode);
        EXPECT_TRUE(outcome.says(words));
    }
};

TEST_F(Fault, ALostOverlayIsMadeAnewUntilTheThirdTime) {
    const auto nextIncident = [] { std::this_thread::sleep_for(std::chrono::milliseconds(1100)); };
    startWell();
    uint64_t handle = overlay().handle;
    steam.destroyOverlay(prefix + "main");  // Nothing is drawn, so only the regular check can notice.
    awaitNewOverlay(handle);
    EXPECT_TRUE(eventually([&] { return steam.world()->importsHeld == 1; }));

    nextIncident();
    handle = overlay().handle;
    glassd->signal(SIGUSR2);
    awaitNewOverlay(handle);

    nextIncident();
    steam.destroyOverlay(prefix + "main");
    steam.world()->head[0] = 0.1f;
    expectExit(75, "three times");
    EXPECT_EQ(out()["exiting"], true);
}

TEST_F(Fault, AnOverlayThatRefusesTexturesIsUnhealthyAndThenReplaced) {
    startWell();
    const uint64_t handle = overlay().handle;
    steam.world()->textureError = 23;
    steam.world()->head[0] = 0.1f;
    ASSERT_TRUE(glassd->waitForOutput("takes no textures"));
    awaitUnhealthy();
    steam.world()->textureError = 0;
    awaitNewOverlay(handle);
    settled();
}

TEST_F(Fault, ARefusedImportIsLoggedOnceAndTriedAgainLater) {
    steam.world()->refusesImports = true;
    send(window());
    start();
    ASSERT_TRUE(glassd->waitForOutput("refuses a linear dmabuf"));
    awaitUnhealthy();
    EXPECT_EQ(out()["frames"], 0);
    awaitWakeUps(20);
    EXPECT_LE(steam.world()->importsTried, 2);
    steam.world()->refusesImports = false;
    settled();
    EXPECT_EQ(timesLogged("refuses"), 1);
}

TEST_F(Fault, WhenSteamVrGoesSoDoesGlassd) {
    startWell();
    steam.world()->quitting = true;
    expectExit(75, "SteamVR is quitting");
    EXPECT_TRUE(steam.world()->quitAcknowledged);

    steam.world()->quitting = false;
    startWell();
    steam.compositor().signal(SIGKILL);
    expectExit(75, "vrcompositor has gone");
}

TEST_F(Fault, WhatSteamVrLacksIsNamed) {
    steam.world()->withheld = Text("IVRIPC");
    start();
    expectExit(1, "does not serve IVRIPCResourceManagerClient_003 or");

    steam.world()->connectError = 108;
    start();
    expectExit(75, "SteamVR refuses the connection");

    glassd.emplace(command(), std::vector{"VR_OVERRIDE=" + folder.string()});
    expectExit(1, "cannot load SteamVR");
}

TEST_F(Fault, ABadSpecKeepsTheLastGoodOneAndIsLoggedOnce) {
    startWell();
    for (int attempt = 0; attempt < 3; ++attempt) {
        writeFile(specFile, asBytes(R"({"seq": 2, "surfaces": [{"name": "ma)"));
        awaitWakeUps(5);
    }
    EXPECT_EQ(timesLogged("is not valid JSON"), 1);
    std::filesystem::remove(specFile);
    ASSERT_TRUE(glassd->waitForOutput("cannot read"));
    EXPECT_EQ(settled()["surfaces"].size(), 1u);
    EXPECT_NE(overlay().handle, 0u);
    send(window());
    settled();
}

TEST_F(Fault, ALostGpuIsACrash) {
    startWell();
    steam.world()->gpu = FakeGpu::Lost;
    send(window());
    expectExit(1, "the GPU was lost");
    EXPECT_EQ(out()["exiting"], true);
    EXPECT_EQ(overlay().handle, 0u);
}

TEST_F(Fault, AGpuThatIsLostInTheMiddleOfAFrameIsACrashToo) {
    startWell();
    steam.world()->gpu = FakeGpu::Stuck;
    steam.world()->head[0] = 0.1f;
    awaitUnhealthy();
    steam.world()->gpu = FakeGpu::Lost;
    expectExit(1, "running commands failed: the GPU was lost");
    EXPECT_EQ(out()["exiting"], true);
    EXPECT_EQ(overlay().handle, 0u);
}

TEST_F(Fault, ItStopsEvenWhileSteamVrHangs) {
    startWell();
    steam.world()->hangs = true;
    ASSERT_TRUE(eventually([&] { return steam.world()->hanging; }));
    EXPECT_TRUE(stop().says("does not answer"));
}

TEST_F(Fault, ACrashLeavesABacktraceButNoMemory) {
    startWell();
    EXPECT_EQ(run({"cat", fl::format("/proc/{}/coredump_filter", glassd->id())}).output, "00000000\n");
    const rlimit noCore{};
    ::prlimit(glassd->id(), RLIMIT_CORE, &noCore, nullptr);
    glassd->signal(SIGABRT);
    expectExit(128 + SIGABRT, "has crashed (SIGABRT)");
}

TEST_F(Fault, AStuckGpuIsReportedAndHoldsNothingUp) {
    startWell();
    const int submissions = overlay().submissions;
    steam.world()->gpu = FakeGpu::Stuck;
    steam.world()->head[0] = 0.1f;
    awaitUnhealthy();
    EXPECT_EQ(overlay().submissions, submissions);
    steam.world()->gpu = FakeGpu::SkipsWork;
    settled();

    steam.world()->gpu = FakeGpu::Stuck;
    send(window());
    awaitUnhealthy();
    EXPECT_TRUE(stop().says("does not answer"));
    EXPECT_EQ(out()["exiting"], true);
}

TEST_F(Fault, AMissingCameraLeavesTheGlassWorking) {
    startWell({"--feed", folder / "video"});
    const Json status =
        awaitOut([](const Json& now) { return now["feed"].get<std::string>().starts_with("failed: "); });
    EXPECT_EQ(status["healthy"], true);
    stop();
}

TEST_F(Fault, AnOutFileThatCannotBeWrittenIsTriedAgain) {
    std::filesystem::create_directories(outFile / "in the way");
    send(window());
    glassd.emplace(command(), environment());
    ASSERT_TRUE(glassd->waitForOutput("cannot write"));
    send(window());
    awaitWakeUps(10);
    std::filesystem::remove_all(outFile);
    settled();
    EXPECT_EQ(timesLogged("cannot write"), 1);
}

}  // namespace
}  // namespace fl::test
