#include <future>

#include <gmock/gmock.h>

#include "base/error.h"
#include "host/diagnostics.h"
#include "host/game_thread.h"
#include "host/perf_log.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::host {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Diagnostics fromFile(std::string_view text) {
    writeFile(test::outputFolder() / "vr-diag.ini", asBytes(text));
    return readDiagnostics(test::outputFolder());
}

TEST(Diagnostics, AFileFromNotepadReadsLikeACleanOne) {
    const Diagnostics read = fromFile(
        "\xEF\xBB\xBF[diag]\r\n; a comment\r\n\r\n\tDump_Frame = 40 # why\r\nmap=\"c0a2\"\r\n"
        "cmd = sv_cheats 1; impulse 101\r\ndiag_roll=-20.5\r\nforce_render=True");
    EXPECT_EQ(read.dumpFrame, 40u);
    EXPECT_EQ(read.map, "c0a2");
    EXPECT_EQ(read.commands, "sv_cheats 1; impulse 101");
    EXPECT_EQ(read.rollDegrees, -20.5f);
    EXPECT_TRUE(read.forceRender);
    EXPECT_TRUE(read.logPerformance);
}

TEST(Diagnostics, AWrongLineIsNamed) {
    EXPECT_THAT([] { fromFile("map=a\ndiag_yaw=1,5\n"); },
                ThrowsMessage<Error>(HasSubstr("line 2: diag_yaw: \"1,5\"")));
    EXPECT_THAT([] { fromFile("dumpframe=3"); }, ThrowsMessage<Error>(HasSubstr("dump_frame")));
    EXPECT_THAT([] { fromFile("eye_size=99999"); }, ThrowsMessage<Error>(HasSubstr("from 16 to 8192")));
    EXPECT_THAT([] { fromFile("diag_yaw=nan"); }, ThrowsMessage<Error>(HasSubstr("not a number")));
    EXPECT_THAT([] { fromFile({"\xFF\xFEm\0a\0", 6}); }, ThrowsMessage<Error>(HasSubstr("UTF-16")));
}

TEST(Diagnostics, AOneShotFileActsOnce) {
    EXPECT_EQ(fromFile("oneshot=1\nmap=a").map, "a");
    EXPECT_EQ(readDiagnostics(test::outputFolder()).map, "");
    EXPECT_TRUE(std::filesystem::exists(test::outputFolder() / "vr-diag.ini.last"));
}

TEST(PressScript, HoldsForExactlyTheFramesGiven) {
    const PressScript script("a@3+2, LSUP@4+1");
    std::string seen;
    for (uint64_t frame = 2; frame <= 5; ++frame) {
        xr::Input input;
        script.apply(frame, input);
        seen += fl::format("{:d}{} ", input.buttons.held(xr::Button::A), input.hands[xr::Left].stick.y);
    }
    EXPECT_EQ(seen, "00 10 11 00 ");
    EXPECT_THROW(PressScript("A@3"), Error);
    EXPECT_THAT([] { PressScript("Q@3+1"); }, ThrowsMessage<Error>(HasSubstr("LSUP")));
}

TEST(GameThread, ABusyGameDoesNotHoldUpTheDisplayAndMissesNothing) {
    std::promise<void> loaded;
    std::promise<Tick> received;
    GameThread game([&]() -> Step {
        loaded.get_future().wait();
        return [&](const Tick& tick) {
            received.set_value(tick);
            return GameFrame{};
        };
    });
    Tick press{.seconds = 0.25, .commands = "first", .wantsReport = true};
    press.input.buttons.hold(xr::Button::A);
    EXPECT_EQ(game.exchange(press).scene, nullptr);
    EXPECT_EQ(game.exchange({.seconds = 0.5, .input = {.head = {.position = {1, 2, 3}}}}).scene, nullptr);
    loaded.set_value();

    const Tick tick = received.get_future().get();
    EXPECT_EQ(tick.seconds, 0.75);
    EXPECT_EQ(tick.input.head.position.z, 3);
    EXPECT_EQ(tick.commands, "first\n");
    EXPECT_TRUE(tick.input.buttons.held(xr::Button::A));
    EXPECT_TRUE(tick.wantsReport);
}

TEST(GameThread, WhatTheGameThrowsReachesTheDisplay) {
    GameThread game([]() -> Step { fail("no library"); });
    const auto keepExchanging = [&] { test::eventually([&] { return game.exchange({}).quit; }); };
    EXPECT_THAT(keepExchanging, ThrowsMessage<Error>(HasSubstr("no library")));
}

TEST(PerfLog, CountsFramesThatTookOverOneAndAHalfPeriods) {
    PerfLog log;
    for (const double now : {0.0, 1.0, 2.4, 4.0}) EXPECT_FALSE(log.add({now, 1, 2, 3}));
    EXPECT_EQ(log.add({10, 1, 6, 3}), "[vr-perf] fps=0.4 missed=2 cpu_ms=3.000 gpu_ms=3.000");
    EXPECT_FALSE(log.flush());
}

}  // namespace
}  // namespace fl::host
