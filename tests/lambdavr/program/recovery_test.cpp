// A game that crashes, exits or hangs, and a program that is told to stop.
#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/parse.h"
#include "headset.h"
#include "lambdavr/frontend/storage/store.h"
#include "rogue.h"

namespace fl::test {
namespace {

using namespace std::chrono_literals;

struct Failure {
    const char* deed;
    const char* message;
    const char* report;  // Above the backtrace.
};

constexpr Failure kFailures[] = {{"crash", "crashed (SIGSEGV)", "has crashed (SIGSEGV) in:"},
                                 {"exit", "ended by itself (exit code 3)", "has ended (exit) in:"},
                                 {"hang", "stopped answering", "has stopped answering (SIGQUIT) in:"}};

std::string nameOf(const testing::TestParamInfo<Failure>& test) {
    return test.param.deed;
}

double timeOfRescue() {
    return saves::Store(outputFolder() / "range/saves").read("rescue").levels.front().time;
}

void expectInLog(const Failure& failure) {
    const std::string log(asText(readFile(outputFolder() / "lambdavr.log", SIZE_MAX)));
    EXPECT_NE(log.find(failure.message), std::string::npos) << log;
    EXPECT_NE(log.find("cl_dlls/client_", log.find(failure.report)), std::string::npos) << log;
}

// For ever, until the test has done with it.
std::vector<std::string> offScreen(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"--headless", "--diag=eye_size=16", "--diag=draw_from=1000000000"});
    return arguments;
}

int gameProcessOf(const Process& program) {
    const Outcome children = run({"cat", fl::format("/proc/{0}/task/{0}/children", program.id())});
    return parseNumber<int>(trim(children.output)).value();
}

class Unattended : public testing::TestWithParam<Failure> {};

TEST_P(Unattended, AFailureAfterFortySecondsLeavesARescueAndABacktrace) {
    installRogue();
    std::string script;
    for (int frame = 0; frame < 40 * 90; ++frame) script += "wait\n";
    writeFile(outputFolder() / "range/later.cfg", asBytes(script + "rogue " + GetParam().deed));
    const Outcome outcome = Lambdavr(offScreen({"+exec", "later.cfg"})).wait();
    EXPECT_EQ(outcome.exitCode, 1) << outcome.output;
    expectInLog(GetParam());
    EXPECT_GT(timeOfRescue(), 41 - 15);
    EXPECT_GT(stateAt(1, {"+load", "rescue"}).time, 41 - 15);
}

INSTANTIATE_TEST_SUITE_P(Each, Unattended, testing::ValuesIn(kFailures), nameOf);

TEST(Recovery, AGameThatSendsNonsenseIsEnded) {
    installRogue();
    const Outcome outcome = Lambdavr(offScreen({"+wait; wait; rogue babble"})).wait();
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_TRUE(outcome.says("makes no sense")) << outcome.output;
    EXPECT_GE(timeOfRescue(), 1);
}

TEST(Recovery, ASignalSavesTheGameAsItIs) {
    for (const int signal : {SIGINT, SIGTERM}) {
        remove_all(outputFolder() / "range");
        Lambdavr game(offScreen({"+wait; wait; wait; setpos -200 -300 40; wait; echo moved"}));
        ASSERT_TRUE(game.waitForOutput("moved")) << game.output();
        game.signal(signal);
        EXPECT_EQ(game.wait().exitCode, 0) << game.output();
        EXPECT_EQ(Vec2(stateAt(1, {"+load", "rescue"}).origin), Vec2(-200, -300));
    }
}

TEST(Recovery, ASignalDoesNotWaitForAGameThatHangs) {
    installRogue();
    Lambdavr game(offScreen({"+wait; wait; rogue hang"}));
    ASSERT_TRUE(game.waitForOutput("rogue: hanging")) << game.output();
    game.signal(SIGTERM);
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_FALSE(outcome.says("stopped answering")) << outcome.output;
    EXPECT_GE(timeOfRescue(), 1);
}

TEST(Recovery, TheGameDiesWithTheProgram) {
    installRogue();
    Lambdavr game(offScreen({"+rogue hang"}));
    ASSERT_TRUE(game.waitForOutput("rogue: hanging")) << game.output();
    const std::string status = fl::format("/proc/{}/status", gameProcessOf(game));
    game.signal(SIGKILL);
    EXPECT_TRUE(eventually([&] {
        const Outcome shown = run({"cat", status});
        return shown.exitCode != 0 || shown.says("zombie");
    }));
}

TEST(Recovery, TheGameProgramLinksNothingButTheRuntimes) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizers have libraries of their own";
#endif
    const Outcome linked = run({"readelf", "-d", buildFolder() / "lib/framelight/lambdavr-game"});
    ASSERT_TRUE(linked.says("[libc.so.6]")) << linked.output;
    for (const std::string_view line : split(linked.output, '\n')) {
        const auto names = [&](const char* name) { return line.find(name) != std::string_view::npos; };
        EXPECT_TRUE(!names("NEEDED") || std::ranges::any_of(std::array{"[libc.", "[libm.", "[libstdc++.",
                                                                       "[libgcc_s.", "[ld-linux", "[libZy"},
                                                            names))
            << line;
    }
}

class InHeadset : public Headset, public testing::WithParamInterface<Failure> {
protected:
    static bool asks(const State& state) { return state.menu && state.menu->page == "question"; }

    State moveHeadTo(float height) {
        monado->send({.head = {.position = {0, height, 0}}});
        return game->dumpUntil(
            [&](const State& now) { return std::abs(now.eyesOnStage[0].pose.position.y - height) < 1e-4f; });
    }

    State pressA(const std::function<bool(const State&)>& until) {
        monado->send({.right = {.aClick = true}});
        const State state = game->dumpUntil(until);
        // Two presses are one unless a frame sees the release. The head shows when Monado has it, and the
        // next frame's buttons are read after that.
        moveHeadTo(1.5f);
        game->dump();
        return state;
    }

    void startRogue() {
        installRogue();
        start({"--map", "yard"});
        game->dumpUntil([](const State& now) { return now.time > 1.5; });
    }

    static void makeRogue(std::string_view deed) {
        writeFile(outputFolder() / "range/rogue.txt", asBytes(deed));
    }
};

TEST_P(InHeadset, TheViewStaysTrackedAndTheMenuGoesOn) {
    startRogue();
    makeRogue(GetParam().deed);
    if (GetParam().deed == std::string_view("hang")) expectOutput("rogue: hanging");

    // Each dump is of a frame that was drawn meanwhile, from where the head then was.
    uint64_t frame = 0;
    float height = 1.6f;
    State state;
    while (!asks(state) && height > 0.5f) {
        height -= 0.001f;
        state = moveHeadTo(height);
        EXPECT_GT(state.frame, std::exchange(frame, state.frame));
        const Image eye = readEye(0);
        EXPECT_GT(eye.at(eye.width / 2, eye.height / 2).r, 20);  // The level is still there.
    }
    ASSERT_TRUE(asks(state)) << game->output();
    std::filesystem::copy(outputFolder() / "vr-dumps/vr-stereo.png", outputFolder() / "stopped.png");
    EXPECT_EQ(state.menu->focus, "agree");
    expectInLog(GetParam());

    makeRogue("");
    const double resumed = pressA([](const State& now) { return now.map == "yard" && !now.menu; }).time;
    game->dumpUntil([&](const State& now) { return now.time > resumed + 0.2; });
    const Outcome outcome = interrupt();
    EXPECT_EQ(outcome.output.find("session state: READY"), outcome.output.rfind("session state: READY"));
}

INSTANTIATE_TEST_SUITE_P(Each, InHeadset, testing::ValuesIn(kFailures), nameOf);

TEST_F(InHeadset, AClientLibraryThatKeepsFailingIsLeftOut) {
    startRogue();
    EXPECT_NE(game->dump().clientLibrary, "");
    makeRogue("crash");
    game->dumpUntil(asks);
    pressA([&](const State&) { return game->output().find("playing on without it") != std::string::npos; });
    game->dumpUntil(asks);
    const State resumed = pressA([](const State& now) { return now.map == "yard" && !now.menu; });
    EXPECT_EQ(resumed.clientLibrary, "");
    game->dumpUntil([&](const State& now) { return now.time > resumed.time + 0.2; });
    interrupt();
}

TEST_F(Headset, AnotherGameStartsInTheSameSession) {
    const Path data = outputFolder() / "data";
    create_directories(data);
    copy(buildFolder() / "share/framelight/range", data / "mod", std::filesystem::copy_options::recursive);
    writeFile(data / "mod/liblist.gam", asBytes("startmap yard\ngamedll_linux dlls/range.so"));
    start({"--data", data, "--game", "range", "--map", "range", "+wait; wait; game mod"});
    game->dumpUntil([](const State& now) { return now.map == "yard" && now.menu; });
    const Outcome outcome = interrupt();
    EXPECT_EQ(outcome.output.find("session state: READY"), outcome.output.rfind("session state: READY"));
}

}  // namespace
}  // namespace fl::test
