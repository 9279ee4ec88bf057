// The inset, the governor and the display's settings, in the whole program.
#include "headset.h"

namespace fl::test {
namespace {

using FrameRate = Headset;

// In levels, over a square round the middle of each half.
double differenceInMiddles(const Image& one, const Image& other, int reach) {
    double sum = 0;
    for (const int middle : {one.width / 4, one.width * 3 / 4}) {
        for (int y = one.height / 2 - reach; y < one.height / 2 + reach; ++y) {
            for (int x = middle - reach; x < middle + reach; ++x) {
                const Rgba8 a = one.at(x, y);
                const Rgba8 b = other.at(x, y);
                sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
            }
        }
    }
    return sum / (24.0 * reach * reach);
}

TEST_F(FrameRate, TheCompositorShowsTheInsetAsItShowsThePlainPicture) {
    monado.emplace(50);
    const auto startWith = [&](const char* foveation, const char* layers) {
        start({"+vr_foveation", foveation, "+vr_msaa", "0", "--map", "range", "--diag=eye_size=480",
               "--diag=diag_gaze_yaw=3"});
        expectOutput(layers);
    };
    startWith("0", "[spy] 1 layers");
    game->dumpUntil([](const State& now) { return now.time > 3; });
    const Image plain = monado->capture();
    interrupt();

    // Until the lamp over the door, which pulses, is as bright again.
    startWith("3", "[spy] 2 layers");
    Image inset;
    EXPECT_TRUE(eventually([&] { return differenceInMiddles(plain, inset = monado->capture(), 64) < 0.5; }));
    EXPECT_GT(differenceInMiddles(plain, inset, 230), 1);
    EXPECT_LT(differenceInMiddles(plain, inset, 230), 5);
    writePng(outputFolder() / "plain.png", plain);
    writePng(outputFolder() / "inset.png", inset);
    interrupt();
}

// The display is open before the console runs its first command.
TEST_F(FrameRate, SettingsApplyAtOnce) {
    const SteamWithVrcmd steam;
    std::vector<std::string> environment = steam.launchEnvironment();
    environment.emplace_back("XR_SPY_FRAME=128");
    start({"--map", "range", "+wait; vr_resolution_scale 1.5; vr_msaa 0; vr_foveation 3; vr_refresh_rate 90"},
          environment);
    expectOutput("eye images: 128x128");
    expectOutput("eye images: 192x192");
    expectOutput("[spy] 2 layers");
    expectOutput("[vrcmd] --set-settings-int steam.app.70.preferredRefreshRate 90");
    game->dump();
    EXPECT_EQ(readEye(0).width, 96);
    interrupt();
}

TEST_F(FrameRate, TheRuntimeIsToldHowTheStageMoves) {
    start();
    expectOutput("[spy] the stage stands still");
    game->dump();
    RemoteState walking;
    walking.left.stick = {0, 0.8f};
    monado->send(walking);
    expectOutput("[spy] the stage moves forward");
    interrupt();
}

// No GPU draws a frame in a microsecond.
TEST(Governor, StartsWhereItSettledAndLogsEachChange) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_governor_memory \"1 0.4 2 0.9 0 0.5 0 1\""));
    stateAt(1, {"--diag=pace_hz=90"}, 320);
    EXPECT_EQ(readEye(0).width, 144);

    const Outcome outcome =
        Lambdavr({"--headless", "--diag=eye_size=320", "--diag=pace_hz=1000000", "--diag=exit_after=12"})
            .wait();
    EXPECT_TRUE(outcome.says("down to inset, 60 % size, 4x")) << outcome.output;
}

TEST(FullGovernor, KeepsItsMemoryInTheSettings) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_governor_memory \"0 0.4 1 0.9 0 0.5 0 1\""));
    Lambdavr game({"--headless", "--diag=eye_size=16", "--diag=pace_hz=10"});
    EXPECT_TRUE(game.waitForOutput("up to no inset, 100 % size"));
    EXPECT_TRUE(eventually([] {
        return asText(readFile(outputFolder() / "settings.cfg", 4096)).find("vr_governor_memory") ==
               std::string::npos;
    }));
}

}  // namespace
}  // namespace fl::test
