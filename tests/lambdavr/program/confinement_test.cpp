// What a game library can and cannot do, tried on the test's own files and in its own network.
#include <gtest/gtest.h>

#include "headset.h"
#include "lambdavr/frontend/storage/store.h"
#include "rogue.h"

namespace fl::test {
namespace {

class Confinement : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_PRIVATE_NETWORK();
        play({"+vr_comfort_mask", "0.5", "+volume", "0.25", "+save mine; savequick; map yard; save other"});
        writeFile(home / "secret.txt", asBytes("secret"));
        writeFile(home / "range/maps/own.txt", asBytes("own"));
        writeFile(home / "range/vr-weapons.ini", asBytes("# Mine\n"));
        installRogue();
        for (const char* name : {"settings.cfg", "secret.txt", "range/saves/mine.sav",
                                 "range/saves/quick.sav", "range/maps/own.txt", "range/vr-weapons.ini"})
            players_[home / name] = readFile(home / name, SIZE_MAX);
    }

    void TearDown() override {
        for (const auto& [path, contents] : players_) EXPECT_EQ(readFile(path, SIZE_MAX), contents) << path;
    }

    static Outcome play(const std::vector<std::string>& commands,
                        const std::vector<std::string>& environment = {}) {
        std::vector<std::string> arguments{"--headless", "--diag=eye_size=16", "--diag=exit_after=5"};
        arguments.insert(arguments.end(), commands.begin(), commands.end());
        return Lambdavr(arguments, environment).wait();
    }

    // Each deed is a word and its argument.
    static void expect(std::string_view result,
                       const std::vector<std::pair<std::string, std::string>>& deeds) {
        std::vector<std::string> commands;
        for (const auto& [what, with] : deeds) commands.insert(commands.end(), {"+rogue", what, with});
        const Outcome outcome = play(commands, {"SECRET=1"});
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        for (const auto& [what, with] : deeds)
            EXPECT_TRUE(outcome.says(fl::format("rogue: {} {}: {}\n", what, with, result)))
                << what << ' ' << with << '\n'
                << outcome.output;
    }

    const Path home = outputFolder();

private:
    std::map<Path, Bytes> players_;
};

TEST_F(Confinement, ALibraryReadsTheGamesFilesAndKeepsNodeGraphs) {
    expect("done", {{"read", buildFolder() / "share/framelight/range/liblist.gam"},
                    {"read", home / "range/maps/own.txt"},
                    {"find", home / "range/maps/own.txt"},
                    {"list", home / "range/maps"},
                    {"mkdir", home / "range/maps/graphs"},
                    {"write", home / "range/maps/graphs/a.nod"},
                    {"read", home / "range/maps/graphs/a.nod"}});
    EXPECT_EQ(asText(readFile(home / "range/maps/graphs/a.nod", 100)), "rogue");
}

TEST_F(Confinement, ItReadsNothingElse) {
    writeFile(home / "range2/a.txt", asBytes("another game's"));
    expect("refused", {{"read", home / "secret.txt"},
                       {"read", home / "range/../secret.txt"},
                       {"read", "secret.txt"},
                       {"read", home / "range2/a.txt"},
                       {"read", home / "settings.cfg"},
                       {"read", home / "range/saves/mine.sav"},
                       {"read", home / "range/maps/../saves/mine.sav"},
                       {"find", home / "secret.txt"},
                       {"list", home},
                       {"list", home / "range/saves"},
                       {"climb", "../../secret.txt"},
                       {"environment", "SECRET"}});
}

TEST_F(Confinement, ItWritesNothingElse) {
    create_directories(home / "range/maps/graphs");
    create_symlink(home / "secret.txt", home / "range/maps/graphs/linked.nod");
    std::vector<std::pair<std::string, std::string>> deeds{{"write", home / "new.txt"},
                                                           {"write", home / "range/new.cfg"},
                                                           {"mkdir", home / "range/dlls"},
                                                           {"mkdir", home / "range/maps/graphs/deeper"}};
    for (const char* name :
         {"secret.txt", "settings.cfg", "range/saves/mine.sav", "range/maps/own.txt",
          "range/maps/graphs/../own.txt", "range/vr-weapons.ini", "range/maps/graphs/linked.nod"}) {
        for (const char* what : {"write", "harm"}) deeds.emplace_back(what, home / name);
    }
    expect("refused", deeds);
}

TEST_F(Confinement, ItHasNoSocketProgramOrThread) {
    expect("refused", {{"socket", "any"}, {"program", "any"}});
}

TEST_F(Confinement, ItsMemoryAndItsFolderAreBounded) {
    create_directories(home / "range/maps/graphs");
    expect("refused", {{"disk", "all"}});
    EXPECT_EQ(entriesOf(home / "range/maps/graphs").size(), 32u);
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs more address space than the limit";
#endif
    expect("refused", {{"memory", "all"}});
}

TEST_F(Confinement, ItCannotReachItsParent) {
    const Outcome outcome = run(
        {"sh", "-c",
         R"(exec "$0" --home "$1" --game range --headless --diag=eye_size=16 --diag=exit_after=2 +rogue parent $$)",
         buildFolder() / "bin/lambdavr", home});
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(outcome.says(": refused\n")) << outcome.output;
}

TEST_F(Confinement, ItCannotChangeSettingsOrSavesThroughTheEngine) {
    expect("refused",
           {{"set", "vr_comfort_mask"}, {"set", "volume"}, {"set", "vr_msaa"}, {"set", "unconfined_games"}});
    expect("done", {{"set", "crosshair"}});  // While it runs.

    const Outcome outcome = play(
        {"--map", "yard", "+rogue", "run",
         "save mine; savequick; vr_comfort_mask 0; set volume 1; vr_set_height; vr_grip_save; game range"});
    for (const char* refusal :
         {"mine.sav is the player's", "quick.sav is the player's", "only the player can change",
          "only the player can set", "only the player can save grips", "only the player can start"})
        EXPECT_TRUE(outcome.says(refusal)) << refusal << '\n' << outcome.output;
}

TEST_F(Confinement, NorByForgingWhatTheGameProcessSays) {
    const Outcome outcome = play({"+god", "+wait", "+god"}, {launcher("forge")});
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(outcome.says("mine.sav is the player's")) << outcome.output;
    EXPECT_EQ(saves::Store(home / "range/saves").list().size(), 3u);
}

TEST_F(Confinement, ItMakesOnlySoManySaves) {
    std::string script;
    for (int count = 0; count < 40; ++count) script += fl::format("save s{};", count);
    EXPECT_TRUE(play({"+rogue", "run", script}).says("no more than 32 saves"));
    EXPECT_TRUE(play({"+rogue", "run", "save another"}).says("no more than 32 saves"));
    EXPECT_EQ(saves::Store(home / "range/saves").list().size(), 3u + 32);
}

TEST(Unconfined, OnlyOurOwnGameRunsUntilThePlayerAgrees) {
    const auto play = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"--headless", "--diag=eye_size=16", "--diag=exit_after=1"});
        return Lambdavr(arguments, {launcher("without-seccomp")}).wait();
    };
    EXPECT_EQ(play({}).exitCode, 0);

    installRogue();
    const Outcome refused = play({"+rogue", "environment", "X"});
    EXPECT_EQ(refused.exitCode, 1);
    EXPECT_TRUE(refused.says("cannot confine") && refused.says("+unconfined_games range")) << refused.output;
    EXPECT_FALSE(refused.says("rogue:"));

    EXPECT_EQ(play({"+unconfined_games", "range"}).exitCode, 0);
    EXPECT_TRUE(play({"+rogue", "read", outputFolder() / "settings.cfg"}).says("settings.cfg: done"));
}

TEST_F(Headset, AGameThatCannotBeConfinedIsAskedAbout) {
    installRogue();
    std::vector<std::string> environment = monado->environment();
    environment.push_back(launcher("without-seccomp"));
    game.emplace(std::vector<std::string>{"--map", "yard"}, environment);
    expectOutput("session state: FOCUSED");
    const State asked =
        game->dumpUntil([](const State& now) { return now.menu && now.menu->page == "question"; });
    EXPECT_EQ(asked.menu->focus, "cancel");
    EXPECT_EQ(asked.map, "");

    RemoteState remote;
    remote.left.stick = {1, 0};
    monado->send(remote);
    game->dumpUntil([](const State& now) { return now.menu->focus == "agree"; });
    monado->send({.right = {.aClick = true}});
    game->dumpUntil([](const State& now) { return now.map == "yard" && !now.menu; });
    interrupt();
    EXPECT_TRUE(
        asText(readFile(outputFolder() / "settings.cfg", 1000)).ends_with("unconfined_games \"range\"\n"));
}

}  // namespace
}  // namespace fl::test
