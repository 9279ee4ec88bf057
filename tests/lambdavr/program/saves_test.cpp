// Saves and level changes as a player meets them.
#include <csignal>

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "core/base/text.h"
#include "desktop.h"
#include "lambdavr/frontend/storage/picture.h"
#include "lambdavr/frontend/storage/store.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

class Saves : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        create_directories(outputFolder() / "valve");
        copy(sourceFolder() / "tests/lambdavr/game/server/maps", outputFolder() / "valve/maps");
    }

    // Off screen, with a dump of the last frame.
    static Outcome play(int frames, const std::vector<std::string>& more, int eyeSize = 16) {
        std::vector<std::string> arguments{"--headless",
                                           "--diag",
                                           fl::format("eye_size={}", eyeSize),
                                           "--diag",
                                           fl::format("dump_frame={}", frames),
                                           "--diag",
                                           fl::format("exit_after={}", frames)};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return Lambdavr(halfLifeArguments(arguments)).wait();
    }

    static Path folder() { return outputFolder() / "valve/saves"; }
};

// Made with range's library on two test maps, so that range's own maps can change.
TEST(ReleasedSaves, Format1Loads) {
    const Path game = outputFolder() / "range";
    create_directories(game);
    copy(sourceFolder() / "tests/lambdavr/game/server/maps", game / "maps");
    copy(sourceFolder() / "tests/lambdavr/program/saves", game / "saves");
    const auto stateAfter = [](const char* commands) {
        const Outcome outcome =
            Lambdavr({"--game", "range", "--headless", "--diag", "eye_size=16", "--diag", "dump_frame=2",
                      "--diag", "exit_after=2", "+load", "format1", commands})
                .wait();
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        EXPECT_FALSE(outcome.says("left out")) << outcome.output;
        return readState();
    };

    const State loaded = stateAfter("+wait");
    EXPECT_EQ(loaded.map, "line_east");
    EXPECT_EQ(Vec2(loaded.origin), Vec2(100, 300));
    const State back = stateAfter("+changelevel line_west gate");
    EXPECT_EQ(back.map, "line_west");
    EXPECT_GT(back.time, 1.5);  // As it was left.
    EXPECT_TRUE(saves::pictureIn(saves::Store(game / "saves").read("format1").sections));
}

TEST(ScriptedSaves, ReplaceTheirOwnAndNeverThePlayers) {
    writeFile(outputFolder() / "range/mod.cfg",
              asBytes("save checkpoint; save MINE; savequick; savequick; save autosave"));
    stateAt(1, {"--map", "range", "+save mine; savequick; autosave; exec mod.cfg"});
    stateAt(1, {"--map", "yard", "+exec mod.cfg"});

    saves::Store store(outputFolder() / "range/saves");
    const auto mapOf = [&](const char* name) { return store.read(name).levels.front().map; };
    EXPECT_EQ(mapOf("mine"), "range");
    EXPECT_EQ(mapOf("quick"), "range");
    EXPECT_EQ(mapOf("checkpoint"), "yard");
    EXPECT_EQ(mapOf("autosave"), "yard");
}

TEST_F(Saves, HoldingMenuSavesWithAPictureAndTheLoadKeyResumes) {
    play(40, {"--map", "c0a2", "--diag", "diag_press=MENU@1+30"});
    EXPECT_FALSE(exists(folder()));

    play(60, {"--map", "c0a2", "--diag", "diag_press=MENU@1+60", "+setpos", "1440", "-128", "-16"}, 96);
    const State saved = readState();
    EXPECT_FALSE(exists(folder() / "quick01.sav"));
    const std::optional<Image> picture = saves::pictureIn(saves::Store(folder()).read("quick").sections);
    ASSERT_TRUE(picture);
    writePng(outputFolder() / "picture.png", *picture);
    EXPECT_EQ(picture->at(96, 54), readEye(0).at(48, 48));

    const Outcome outcome = play(1, {"--diag", "load=quick"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_EQ(readState().map, "c0a2");
    EXPECT_LT(glm::distance(readState().origin, saved.origin), 1);
}

TEST_F(Saves, ASaveJustBeforeQuittingIsWrittenAndADamagedOneIsRefused) {
    play(1, {"--map", "line_west", "+save", "last", "+quit"});
    Bytes file = readFile(folder() / "last.sav", 1 << 20);
    file.pop_back();
    writeFile(folder() / "cut.sav", file);

    const Outcome atStart = play(1, {"+load", "cut"});
    EXPECT_EQ(atStart.exitCode, 1);
    EXPECT_TRUE(atStart.says("cut.sav is damaged")) << atStart.output;

    const Outcome inPlay = play(2, {"--map", "line_east", "+wait", "+load", "cut"});
    EXPECT_EQ(inPlay.exitCode, 0);
    EXPECT_TRUE(inPlay.says("cut.sav is damaged")) << inPlay.output;
    EXPECT_EQ(readState().map, "line_east");
}

TEST_F(Saves, ReloadReturnsToTheLatestSaveOrElseToTheArrival) {
    const std::string cross = "+setpos 560 -110 37; wait; wait; wait; wait; setpos 0 0 69";
    play(12, {"--map", "line_west", cross, "+kill; reload"});
    EXPECT_EQ(readState().map, "line_east");
    EXPECT_NEAR(readState().origin.x, 560 - 1024, 1);
    EXPECT_EQ(readState().health, 100);

    play(12, {"--map", "line_west", "+autosave", cross, "+kill; reload"});
    EXPECT_EQ(readState().map, "line_west");
}

TEST_F(Saves, AMissingNextMapIsNamedAndThePlayerStays) {
    const Outcome outcome = play(20, {"--map", "line_west", "+setpos -1000 0 37"});
    EXPECT_TRUE(outcome.says("maps/depot.bsp")) << outcome.output;
    EXPECT_EQ(readState().map, "line_west");
}

TEST_F(Saves, ALevelThatFailsEndsAndASaveCanStillBeLoaded) {
    std::string flood = "+alias ten \"";
    for (int i = 0; i < 10; ++i) flood += "give info_target;";
    flood += "\"";
    for (int i = 0; i < 130; ++i) flood += ";ten";
    const Outcome outcome =
        play(6, {"--map", "line_west", "+sv_cheats", "1", "+savequick", flood, "+wait; wait; loadquick"});
    EXPECT_TRUE(outcome.says("entities")) << outcome.output;
    EXPECT_EQ(outcome.exitCode, 0);
    EXPECT_EQ(readState().map, "line_west");
}

TEST_F(Saves, F6SavesAndF7LoadsInTheWindow) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    const Desktop desktop(100, 100);
    Lambdavr game(halfLifeArguments({"--map", "course", "--diag", "eye_size=64", "--diag", "dump_frame=1"}),
                  {desktop.variable()});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    desktop.act({"search", "--name", "lambdavr", "windowfocus", "--sync"});
    const Vec2 start = game.dump().origin;
    desktop.act({"key", "F6"});
    ASSERT_TRUE(game.waitForOutput("quick.sav")) << game.output();

    desktop.act({"keydown", "w"});
    game.dumpUntil([&](const State& now) { return glm::distance(Vec2(now.origin), start) > 20; });
    desktop.act({"keyup", "w", "sleep", "0.2", "key", "F7"});
    game.dumpUntil([&](const State& now) { return glm::distance(Vec2(now.origin), start) < 10; });
    game.signal(SIGINT);
    EXPECT_EQ(game.wait().exitCode, 0) << game.output();
}

TEST(Levels, ThoseThatAreNeverDrawnKeepNoMemory) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer holds freed memory back";
#endif
    const auto peakMegabytesAfter = [](int frames) {
        stateAt(frames, {"+alias", "again", "map works; wait; map range; wait; again", "+again"}, 16);
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return usage.ru_maxrss / 1024;
    };
    const long few = peakMegabytesAfter(10);
    EXPECT_LT(peakMegabytesAfter(100), few + 60);
}

}  // namespace
}  // namespace fl::test
