// lambdavr with no headset: its command line, off screen, and in a window.
#include "desktop.h"

#include <csignal>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "lambdavr/frontend/render/stereo_check/disparity.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

TEST(CommandLine, WrongArgumentsExitWithTwo) {
    EXPECT_EQ(Lambdavr({"--no-such-option"}).wait().exitCode, 2);
    EXPECT_EQ(Lambdavr({"--flat", "--headless"}).wait().exitCode, 2);
    EXPECT_EQ(Lambdavr({"--diag", "eye_size=big"}).wait().exitCode, 2);
    EXPECT_EQ(Lambdavr({"--help"}).wait().exitCode, 0);
}

TEST(CommandLine, WhatIsMissingIsNamedAndExitsWithOne) {
    const auto expectFailure = [](const std::vector<std::string>& arguments, std::string_view cause) {
        const Outcome outcome = Lambdavr(arguments).wait();
        EXPECT_EQ(outcome.exitCode, 1);
        EXPECT_TRUE(outcome.says(cause)) << outcome.output;
    };
    expectFailure({"--headless", "--diag", "eye_size=32", "--map", "nowhere"}, "maps/nowhere.bsp");
    expectFailure({"--game", "gearbox"}, "--data");
    expectFailure({"--flat"}, "cannot open a window");
}

TEST(CommandLine, CommandsRunOnceTheMapIsThere) {
    const Vec3 start = stateAt(1, {}).origin;
    const State moved = stateAt(
        1, {"+setpos", fl::format("{}", start.x), fl::format("{}", start.y - 20), fl::format("{}", start.z)});
    EXPECT_EQ(moved.origin.y, start.y - 20);
    EXPECT_EQ(Lambdavr({"--headless", "--diag", "eye_size=32", "+wait", "+quit"}).wait().exitCode, 0);
}

TEST(OffScreen, WithNoHeadsetAndNoWindowThereIsAStereoPicture) {
    const Outcome outcome = Lambdavr({"--diag", "eye_size=128"}).wait();
    const Path picture = outputFolder() / "vr-dumps/vr-stereo.png";
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(outcome.says(picture.string())) << outcome.output;
    EXPECT_EQ(readPng(picture).width, 256);
    EXPECT_EQ(readState().map, "range");
}

TEST(OffScreen, AScriptedWalkGoesThroughTheDoorTheSameWayEveryTime) {
    const State start = stateAt(1, {});
    const State end = stateAt(300, {"--diag", "diag_press=LSUP@1+300"});
    EXPECT_GT(glm::dot(end.origin - start.origin, start.forward()), farSideOfDoorAhead(start));
    EXPECT_NEAR(end.time - start.time, 299.0 / 90, 0.002);
    EXPECT_EQ(stateAt(300, {"--diag", "diag_press=LSUP@1+300"}).origin, end.origin);
}

TEST(OffScreen, TheSyntheticHeadTurnsFromWhereTheMapFacesThePlayer) {
    EXPECT_NEAR(stateAt(1, {"--diag", "diag_yaw=90"}).forward().y, 1, 1e-4f);
}

TEST(OffScreen, ADumpThatCannotBeWrittenIsAFailureButDoesNotEndTheGame) {
    writeFile(outputFolder() / "vr-dumps", asBytes("in the way"));
    const Outcome outcome = Lambdavr({"--headless", "--diag=eye_size=16", "--diag=dump_frame=1",
                                      "--diag=exit_after=5", "+wait; wait; wait; echo still here"})
                                .wait();
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(outcome.says("vr-eye0.png") && outcome.says("still here")) << outcome.output;
}

TEST(OffScreen, AnInterruptExitsCleanly) {
    Lambdavr game({"--headless", "--diag", "eye_size=32", "--diag", "dump_frame=1"});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    game.signal(SIGINT);
    EXPECT_EQ(game.wait().exitCode, 0);
}

TEST(OffScreen, ACrashLeavesABacktraceInTheLog) {
    Lambdavr game({"--headless", "--diag", "eye_size=32", "--diag", "dump_frame=1"},
                  {"ASAN_OPTIONS=handle_segv=0"});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    game.signal(SIGSEGV);
    EXPECT_EQ(game.wait().exitCode, 128 + SIGSEGV);
    const Outcome log{.output = std::string(asText(readFile(outputFolder() / "lambdavr.log", 1 << 20)))};
    EXPECT_TRUE(log.says("[vr-dump]") && log.says("has crashed (SIGSEGV)") && log.says("bin/lambdavr(+0x"))
        << log.output;
}

void expectDisparityAgreesWithDepth(const std::vector<std::string>& arguments) {
    const State state = stateAt(2, arguments, 1080);
    const Agreement agreement = measureDisparity(readEye(0), readEye(1), state.probes);
    std::cout << agreement.matched << " of " << state.probes.size() << " probes matched, the worst off by "
              << agreement.worstPixels << " pixels\n";
    EXPECT_GE(state.probes.size(), 40u);
    EXPECT_GT(agreement.matched, state.probes.size() / 2);
    EXPECT_LE(agreement.worstPixels, 1);
}

// The views ahead are from past the first sign, which no trace meets.
TEST(Stereo, DisparityInRangeAgreesWithTracedDepth) {
    const std::string place = "+setpos 50 0 36.03";
    expectDisparityAgreesWithDepth({place});
    expectDisparityAgreesWithDepth({place, "--diag", "diag_roll=20"});
    expectDisparityAgreesWithDepth({"--diag", "diag_yaw=60", "--diag", "diag_pitch=15"});
}

TEST(Stereo, DisparityInAHalfLifeMapAgreesWithTracedDepth) {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    expectDisparityAgreesWithDepth(halfLifeArguments({"--map", "c0a2"}));
}

TEST(Window, KeyboardAndMouseWalkThroughTheDoorAndTurn) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    const Desktop desktop(400, 300);
    Lambdavr game({"--diag", "autostart=1", "--diag", "eye_size=200", "--diag", "dump_frame=1"},
                  {desktop.variable()});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    desktop.act({"search", "--name", "lambdavr", "windowfocus", "--sync"});
    const State start = game.dump();

    desktop.act({"keydown", "w"});
    const float beyond = farSideOfDoorAhead(start);
    game.dumpUntil(
        [&](const State& now) { return glm::dot(now.origin - start.origin, start.forward()) > beyond; });
    desktop.act({"keyup", "w"});

    game.dumpUntil([&](const State& now) {
        desktop.act({"mousemove_relative", "50", "0"});
        return glm::cross(start.forward(), now.forward()).z < -0.3f;
    });

    desktop.act({"search", "--name", "lambdavr", "windowmove", "0", "0", "windowsize", "400", "300"});
    EXPECT_TRUE(eventually([&] {
        game.dump();
        return readEye(0).width == 400 && readEye(0).at(200, 250) == desktop.capture().at(200, 250);
    }));
    game.signal(SIGINT);
    EXPECT_EQ(game.wait().exitCode, 0) << game.output();
}

}  // namespace
}  // namespace fl::test
