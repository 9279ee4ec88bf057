// Hosting and joining between whole programs, each test in a network of its own.
#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include "core/base/parse.h"
#include "core/base/process.h"
#include "desktop.h"
#include "participant.h"
#include "support/network/mock_router.h"
#include "support/network/relay.h"
#include "valve_game.h"

namespace fl::test {
namespace {

using Words = Participant::Words;

class Together : public testing::Test {
protected:
    void SetUp() override { FL_SKIP_WITHOUT_PRIVATE_NETWORK(); }

    // Those of this network, below the line of headings.
    static bool hasSockets() {
        return std::ranges::count(run({"cat", "/proc/net/udp", "/proc/net/tcp"}).output, '\n') > 2;
    }

    static void expectEnd(Process& program, int exitCode, std::string_view words) {
        const Outcome outcome = program.wait();
        EXPECT_EQ(outcome.exitCode, exitCode) << outcome.output;
        EXPECT_TRUE(outcome.says(words)) << words << " in:\n" << outcome.output;
    }

    // It goes round in circles.
    static Words walkerWith(const std::string& invitation) {
        return {"--join", invitation, "--diag=diag_press=LSUP@1+1000000,RSLEFT@1+1000000",
                "+vr_snapturn_angle", "0"};
    }

    static void expectAWalk(Participant& server) {
        const Vec3 start = server.awaitPlayers(1).players[0].origin;
        server.dumpUntil(
            [&](const State& now) { return glm::distance(now.players.at(0).origin, start) > 64; });
    }
};

TEST_F(Together, AGuestPlaysOnAServerOverABadLineUntilASignalSavesAndEndsIt) {
    Participant server("server", {"serve", "--port", "4000"}, {"VK_LOADER_DRIVERS_SELECT=none"});
    const Relay relay(server.invitation(), {0.075, 0.01, 0.05});
    Participant guest("Ada; quit", walkerWith(relay.invitation()));
    server.await("Ada; quit has joined");
    expectAWalk(server);
    const State::Player seen = server.awaitPlayers(1).players[0];
    EXPECT_TRUE(seen.name.starts_with("Ada") && seen.name.ends_with("quit")) << seen.name;
    EXPECT_LT(glm::distance(seen.head.position, seen.origin), 64);
    EXPECT_TRUE(seen.hands[0] && seen.hands[1]);
    EXPECT_EQ(guest.awaitPlayers(1).players[0].name, seen.name);

    guest.type("save mine; loadquick");
    guest.await("only the host saves and loads");
    server.signal(SIGTERM);
    expectEnd(server, 0, "port 4000");
    expectEnd(guest, 1, "error: the host has left");
    EXPECT_FALSE(exists(guest.home / "range/saves"));
    EXPECT_EQ(contentsOf(server.home / "lambdavr.log").find(server.invitation()), std::string::npos);
    Participant("server", {"serve", "--load", "rescue"}).invitation();
}

TEST_F(Together, OnlyThePlayerOpensASocketOrTheRoutersPort) {
    writeFile(outputFolder() / "host/range/mod.cfg",
              asBytes("host coop; join x; open_port; admit; echo done"));
    Participant host("host", {"+exec", "mod.cfg"});
    host.await("only the player can give the command admit");
    EXPECT_FALSE(hasSockets());
    host.signal(SIGINT);
    host.wait();

    const MockRouter router;
    Participant server("server", {"serve"});
    const std::string before = server.invitation();
    EXPECT_EQ(router.searches(), 0);
    server.type("open_port");
    EXPECT_TRUE(eventually([&] { return server.invitation() != before; }));
    EXPECT_EQ(router.mappings().size(), 1u);
    server.type("quit");
    expectEnd(server, 0, "The router has opened port");
    EXPECT_TRUE(router.mappings().empty());
}

TEST_F(Together, AGuestFollowsToAGameAndPackThatItHasAndIsToldOfThoseThatItLacks) {
    const ValveGame game;
    writeFile(outputFolder() / "castle.bsp", asBytes(ValveGame::map("line_west")));
    for (const char* name : {"host", "owner"})
        ASSERT_EQ(
            Lambdavr({"add", outputFolder() / "castle.bsp", "--data", game.data}, {}, outputFolder() / name)
                .wait()
                .exitCode,
            0);
    Participant host("host", {"--data", game.data, "+host", "coop"});
    Participant stranger("stranger", {"--join", host.invitation()});
    expectEnd(stranger, 1, "the host plays Half-Life (valve), which you do not have");

    Participant owner("owner", {"--join", host.invitation(), "--data", game.data, "--game", "range"});
    Participant other("other", {"--join", host.invitation(), "--data", game.data});
    owner.awaitPlayers(3);
    host.type("map castle");
    expectEnd(other, 1, "the host plays the map pack castle, which you do not have");
    owner.dumpUntil([](const State& now) { return now.map == "castle" && now.players.size() == 2; });

    owner.type("map nowhere; map line_east");
    host.await("owner has gone");
    owner.dumpUntil([](const State& now) { return now.map == "line_east" && now.players.empty(); });
}

TEST_F(Together, AGuestOutlastsAFloodAndACrashOfTheServersGameButNotAKick) {
    Participant server("server", {"serve", "--deathmatch", "--map", "works"});
    Participant guest("guest", walkerWith(server.invitation()));
    guest.awaitPlayers(1);
    {
        const std::jthread flood(
            [to = network::parseInvitation(server.invitation()).addresses[0]](const std::stop_token& stop) {
                network::Socket socket;
                std::mt19937 random(1);
                for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
                    for (int count = 0; count < 20; ++count)
                        socket.send(to, Bytes(random() % 2000, static_cast<std::byte>(random())));
                }
            });
        expectAWalk(server);
    }

    const Outcome children = run({"cat", fl::format("/proc/{0}/task/{0}/children", server.id())});
    ::kill(parseNumber<int>(trim(children.output)).value(), SIGKILL);
    server.await("was killed");
    expectAWalk(server);
    server.type("kick guest");
    expectEnd(guest, 1, "the host has sent you away");
}

TEST(Arguments, ABadInvitationIsNamed) {
    const Outcome outcome = Lambdavr({"--join", "nonsense"}).wait();
    EXPECT_EQ(outcome.exitCode, 2);
    EXPECT_TRUE(outcome.says("invitation")) << outcome.output;
}

class FullTogether : public Together {};

TEST_F(FullTogether, AnInvitationPassesBetweenWindowsAndTheGuestGetsTheMenuWhenTheHostStops) {
    const Desktop desktop(300, 300);
    const auto press = [&](Lambdavr& window, const std::string& focus, const std::string& key) {
        window.dumpUntil([&](const State& now) { return now.menu && now.menu->focus.starts_with(focus); });
        desktop.act({"search", "--all", "--pid", std::to_string(window.id()), "--name", "lambdavr",
                     "windowfocus", "--sync", "key", key});
    };
    const Words small{"--diag=eye_size=64", "--diag=dump_frame=1"};
    Lambdavr host({small[0], small[1], "--map", "yard", "+host coop; menu together"}, {desktop.variable()},
                  outputFolder() / "host");
    Lambdavr guest({small[0], small[1], "--map", "range", "+wait; menu together"}, {desktop.variable()},
                   outputFolder() / "guest");
    ASSERT_TRUE(host.waitForOutput("[vr-dump] frame") && guest.waitForOutput("[vr-dump] frame"));
    press(host, "player:1", "Next");
    press(host, "copy", "Return");
    press(guest, "host-", "Next");  // Which of them depends on whether the level or the menu came first.
    press(guest, "join:1", "Down");
    press(guest, "paste", "Return");
    guest.dumpUntil(
        [](const State& now) { return !now.menu && now.map == "yard" && now.players.size() == 2; });
    EXPECT_TRUE(exists(guest.home / "range/saves/rescue.sav"));

    host.signal(SIGINT);
    guest.dumpUntil(
        [](const State& now) { return now.menu && now.menu->page == "notice" && now.map == "range"; });
    EXPECT_TRUE(guest.waitForOutput("the host has left"));
}

TEST_F(FullTogether, AnArm64GuestPlaysWithAnX86Server) {
    const Path emulator = pathFromEnvironment("FRAMELIGHT_ARM64_EMULATOR");
    if (emulator.empty()) GTEST_SKIP() << "needs the arm64 build: scripts/test-arm64 --full runs it";
    Words program;
    for (const std::string_view word : split(emulator.native(), ' ')) program.emplace_back(word);
    program.push_back(buildFolder() / "arm64/bin/lambdavr");

    Participant server("server", {"serve"});
    Participant guest("guest", walkerWith(server.invitation()),
                      {"FRAMELIGHT_VALIDATE", "LAMBDAVR_GAME_LAUNCHER=" + emulator.string()}, program);
    EXPECT_NE(guest.awaitPlayers(1).clientLibrary.find("arm64"), std::string::npos);
    expectAWalk(server);
    server.type("changelevel works");
    guest.dumpUntil([](const State& now) { return now.map == "works"; });
    expectAWalk(server);
}

}  // namespace
}  // namespace fl::test
