#include <future>

#include <gmock/gmock.h>

#include "core/base/error.h"
#include "lambdavr/frontend/diagnostics/diagnostics.h"
#include "lambdavr/frontend/diagnostics/perf_log.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/laser.h"
#include "lambdavr/frontend/session_thread.h"
#include "lambdavr/frontend/storage/settings_file.h"
#include "lambdavr/link/messages/frame_decoder.h"
#include "lambdavr/link/messages/frame_encoder.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::frontend {
namespace {

using testing::HasSubstr;
using testing::Not;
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

TEST(FrameDecoder, BoundsThePlayersAndPacketsThatAGameSends) {
    const goldsrc::FileSystem files(test::buildFolder() / "share/framelight", test::outputFolder(), "range");
    const auto checked = [&](const link::GameFrame& frame) {
        return link::FrameDecoder(files).decode(link::FrameEncoder().encode(frame));
    };
    const auto players =
        checked({.companions = {{17}, {2, "a\nerror: b"}, {0}, {3}, {3}, {16, std::string(999, 'c')}}})
            .companions;
    ASSERT_EQ(players.size(), 3u);
    EXPECT_EQ(players[0].name, "a error: b");
    EXPECT_LE(players[2].name.size(), 64u);

    const Bytes large(link::kMaxUnreliablePacketBytes + 1);
    EXPECT_EQ(checked({.outgoing = {{{1, true, large}}}}).outgoing.packets.at(0).bytes, large);
    EXPECT_THROW(checked({.outgoing = {{{1, false, large}}}}), Error);
    EXPECT_THROW(checked({.outgoing = {{{link::kHost, true, large}}}}), Error);
    EXPECT_THROW(checked({.outgoing = {std::vector<link::Packet>(5000)}}), Error);
}

TEST(PressScript, HoldsForExactlyTheFramesGiven) {
    const PressScript script("a@3+2, LSUP@4+1");
    std::string seen;
    for (uint64_t frame = 2; frame <= 5; ++frame) {
        input::Input input;
        script.apply(frame, input);
        seen += fl::format("{:d}{} ", input.buttons.held(input::Button::A), input.hands[input::Left].stick.y);
    }
    EXPECT_EQ(seen, "00 10 11 00 ");
    EXPECT_THROW(PressScript("A@3"), Error);
    EXPECT_THAT([] { PressScript("Q@3+1"); }, ThrowsMessage<Error>(HasSubstr("LSUP")));
}

TEST(SessionThread, ABusyGameDoesNotHoldUpTheDisplayAndMissesNothing) {
    std::promise<void> loaded;
    std::promise<FrameInput> received;
    SessionThread game([&]() -> Step {
        loaded.get_future().wait();
        return [&](const FrameInput& tick) {
            received.set_value(tick);
            return FrameContent{};
        };
    });
    FrameInput press{.seconds = 0.25, .commands = "first", .wantsReport = true};
    press.input.buttons.hold(input::Button::A);
    EXPECT_EQ(game.exchange(press).scene, nullptr);
    EXPECT_EQ(game.exchange({.seconds = 0.5, .input = {.head = {.position = {1, 2, 3}}}}).scene, nullptr);
    loaded.set_value();

    const FrameInput tick = received.get_future().get();
    EXPECT_EQ(tick.seconds, 0.75);
    EXPECT_EQ(tick.input.head.position.z, 3);
    EXPECT_EQ(tick.commands, "first\n");
    EXPECT_TRUE(tick.input.buttons.held(input::Button::A));
    EXPECT_TRUE(tick.wantsReport);
}

TEST(SessionThread, WhatTheGameThrowsReachesTheDisplay) {
    SessionThread game([]() -> Step { fail("no library"); });
    const auto keepExchanging = [&] { test::eventually([&] { return game.exchange({}).quit; }); };
    EXPECT_THAT(keepExchanging, ThrowsMessage<Error>(HasSubstr("no library")));
}

// One start of the program, with two settings of its own.
struct Start {
    Start() : settings(file()) {
        cvars.define("vr_hand", "0", console::Cvar::kArchive);
        cvars.define("Volume", "0.5", console::Cvar::kArchive);
        cvars.define("sv_cheats", "0");
        settings.applyTo(cvars);
    }

    static Path file() { return test::outputFolder() / "settings.cfg"; }

    console::Cvars cvars;
    SettingsFile settings;
};

TEST(Settings, OnlyArchivedChangesAreKeptAndThoseOfOtherGamesStay) {
    writeFile(Start::file(),
              asBytes("\xEF\xBB\xBF// mine\r\n\tVOLUME\t1\r\nmod_speed \"2 3\"\r\nsv_cheats 1\r\nquit"));
    Start first;
    EXPECT_EQ(first.cvars.value("volume"), 1);
    EXPECT_EQ(first.cvars.value("sv_cheats"), 0);
    first.cvars.set("vr_hand", "1\"; quit // \n");
    first.cvars.set("volume", "0.5");
    first.settings.keep(first.cvars);

    EXPECT_STREQ(Start().cvars.text("vr_hand"), first.cvars.text("vr_hand"));
    const std::string text(asText(readFile(Start::file(), 1000)));
    EXPECT_THAT(text, HasSubstr("mod_speed \"2 3\""));
    EXPECT_THAT(text, Not(HasSubstr("volume")));
}

TEST(Settings, AFileOfReleasedFormat1OpensWhole) {
    const Bytes released = readFile(test::sourceFolder() / "tests/lambdavr/frontend/format1.cfg", 1000);
    writeFile(Start::file(), released);
    Start start;
    EXPECT_EQ(start.cvars.value("volume"), 0.25f);
    EXPECT_EQ(start.cvars.value("vr_hand"), 1);
    for (const char* hand : {"0", "1"}) {
        start.cvars.set("vr_hand", hand);
        start.settings.keep(start.cvars);
    }
    EXPECT_EQ(readFile(Start::file(), 1000), released);
}

TEST(Settings, ALineIsUnderstoodAsItIsTyped) {
    for (const char* line : {"volume 0,25", "Volume = 0.25", "volume=0.25", "volume: \"0,25\" // quiet",
                             "set volume .25", "vr_hand 1; volume 0.25"}) {
        writeFile(Start::file(), asBytes(line));
        EXPECT_EQ(Start().cvars.value("volume"), 0.25f) << line;
    }
    for (const auto& [word, value] :
         {std::pair("True", 1), {"on", 1}, {"yes", 1}, {"OFF", 0}, {"false", 0}}) {
        writeFile(Start::file(), asBytes(fl::format("volume {}", word)));
        EXPECT_EQ(Start().cvars.value("volume"), value) << word;
    }
}

TEST(Settings, AnyOtherLineIsNamedAndKept) {
    const std::string typed = "// mine\r\nvr_hand left\r\nvr_seatd 1\r\nmake it nice\r\n";
    writeFile(Start::file(), asBytes(typed));
    Start start;
    testing::internal::CaptureStderr();
    start.settings.warnOfUnusedLines();
    const std::string log = testing::internal::GetCapturedStderr();
    for (const char* named : {"vr_hand is \"left\"", "vr_seatd", "\"make it nice\""})
        EXPECT_THAT(log, HasSubstr(named));

    for (const char* volume : {"1", "0.5"}) {
        start.cvars.set("volume", volume);
        start.settings.keep(start.cvars);
    }
    EXPECT_EQ(asText(readFile(Start::file(), 1000)), typed);
}

TEST(Settings, TwoInstancesLoseNothingOfEachOthersAndALinkStaysALink) {
    create_symlink("elsewhere/mine.cfg", Start::file());
    Start first;
    Start second;
    const auto change = [](Start& start, const char* name) {
        for (int value = 1; value <= 30; ++value) {
            start.cvars.set(name, std::to_string(value));
            EXPECT_FALSE(start.settings.keep(start.cvars));
        }
    };
    std::future<void> other = std::async(std::launch::async, change, std::ref(first), "volume");
    change(second, "vr_hand");
    other.get();
    EXPECT_EQ(Start().cvars.value("volume") + Start().cvars.value("vr_hand"), 60);
    EXPECT_TRUE(is_symlink(Start::file()));
}

TEST(Settings, AValueFromAModCannotMakeTheFileTooLargeToOpen) {
    Start first;
    first.cvars.set("volume", std::string(500'000, '1'));
    first.cvars.set("vr_hand", "1");
    first.settings.keep(first.cvars);
    EXPECT_EQ(Start().cvars.value("vr_hand"), 1);
}

TEST(Settings, AFileThatIsNotTextIsNamedAndLeftAlone) {
    writeFile(Start::file(), asBytes({"\xFF\xFEv\0r\0", 6}));
    EXPECT_THAT([] { Start(); }, ThrowsMessage<Error>(HasSubstr("settings.cfg is UTF-16")));
}

TEST(Laser, AScreenHangsUprightBeforeTheHeadAndIsHitFromTheFrontOnly) {
    const Pose head = standingHead(90, -80, 10);
    const Pose screen = screenBefore(standingHead(90, -80), 2);
    EXPECT_NEAR(screen.position.x, -2, 1e-4);
    EXPECT_NEAR((screen.orientation * Vec3(0, 1, 0)).y, 1, 1e-4);
    EXPECT_FALSE(outOfSight(screen, head));
    EXPECT_TRUE(outOfSight(screen, standingHead(-90, 0)));

    const Pose hand{standingHead(90, 0).orientation, screen * Vec3(0.5f, 0.25f, 1)};
    EXPECT_LT(glm::distance(shine(hand, screen, {2, 1}).pointer.value_or(Vec2()), Vec2(0.75f, 0.25f)), 1e-4);
    EXPECT_FALSE(shine(hand, screen, {0.9f, 1}).pointer);
    EXPECT_FALSE(shine({standingHead(-90, 0).orientation, screen * Vec3(0, 0, -1)}, screen, {2, 1}).pointer);
}

TEST(PerfLog, CountsFramesThatTookOverOneAndAHalfPeriods) {
    PerfLog log;
    for (const double now : {0.0, 1.0, 2.4, 4.0}) EXPECT_FALSE(log.add({now, 1, 2, 3}));
    EXPECT_EQ(log.add({10, 1, 6, 3}), "[vr-perf] fps=0.4 missed=2 cpu_ms=3.000 gpu_ms=3.000");
    EXPECT_FALSE(log.flush());
}

}  // namespace
}  // namespace fl::frontend
