// Mods, packs, their configs and their saves, as a player meets them.
#include <gmock/gmock.h>

#include "lambdavr/frontend/storage/store.h"
#include "program.h"
#include "valve_game.h"

namespace fl::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class Library : public testing::Test, public ValveGame {
protected:
    std::string run(Words words) const {
        words.insert(words.end(), {"--data", data});
        const Outcome outcome = Lambdavr(words).wait();
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        return outcome.output;
    }

    void add(const std::string& name, const std::vector<ArchiveEntry>& entries) const {
        run({"add", writeArchive(outputFolder() / name, entries)});
    }

    // To frame 12, which is dumped.
    std::string play(Words words) const {
        for (const char* key : {"draw_from", "dump_frame", "exit_after"})
            words.push_back(fl::format("--diag={}=12", key));
        words.insert(words.end(), {"--headless", "--diag=eye_size=16"});
        return run(words);
    }

    // Each save's map, by its name.
    static std::map<std::string, std::string> saves() {
        std::map<std::string, std::string> maps;
        saves::Store store(outputFolder() / "valve/saves");
        for (const saves::Store::Listing& save : store.list())
            maps[save.name] = store.read(save.name).levels[0].map;
        return maps;
    }

    static std::string withEntitiesEdited(std::string map, std::string_view from, std::string_view to) {
        return map.replace(map.find(from), from.size(), to);
    }

    static constexpr const char* kCross = "+wait; changelevel line_east gate; wait; wait";
};

TEST_F(Library, APacksRulesLastOnlyWhileItsMapsArePlayed) {
    add("pack.zip", {{"Pack/maps/range.bsp", map("course")},
                     {"Pack/maps/own.bsp", map("course")},
                     {"Pack/autoexec.cfg", "sv_gravity 100"}});
    const std::string log =
        play({"+sv_stepsize", "20", "+sv_gravity; map own; wait; sv_gravity; sv_stepsize; save there",
              "+newgame 1; wait; sv_gravity; load there; wait; sv_gravity"});
    EXPECT_THAT(log, testing::ContainsRegex("\"800\".*\"100\".*sv_stepsize is \"20\".*\"800\".*\"100\""));
    EXPECT_EQ(readState().map, "own");

    play({"--map", "range"});
    const size_t games = readState().entities.size();
    play({"--map", "pack:range"});
    EXPECT_NE(readState().entities.size(), games);
}

TEST_F(Library, APackThatCannotStartLeavesThePlayerWhereTheyWere) {
    add("pack.zip", {{"maps/bad.bsp", "damaged"}});
    EXPECT_THAT(play({"--map", "yard", "+wait; wait; wait; map bad"}), HasSubstr("maps/bad.bsp"));
    EXPECT_EQ(readState().map, "yard");
}

TEST_F(Library, NoCampaignsCheckpointsPushOutAnothers) {
    add("pack.zip", {{"maps/own.bsp", map("course")}});
    play({"+autosave; autosave; savequick"});
    play({"--map", "own", "+autosave; autosave; autosave; savequick; wait; loadquick"});
    EXPECT_EQ(readState().map, "own");
    play({"--map", "yard", "+autosave; autosave; autosave"});
    EXPECT_EQ(saves(), (std::map<std::string, std::string>{{"autosave", "yard"},
                                                           {"autosave01", "yard"},
                                                           {"autosave-campaign", "range"},
                                                           {"autosave01-campaign", "range"},
                                                           {"quick", "range"},
                                                           {"autosave-pack", "own"},
                                                           {"autosave01-pack", "own"},
                                                           {"quick-pack", "own"}}));
}

TEST_F(Library, SavesOutlastTheirPackAndTheirMod) {
    add("pack.zip", {{"maps/own.bsp", map("course")}, {"autoexec.cfg", "echo of the pack"}});
    const std::vector<ArchiveEntry> mod{{"mod/liblist.gam", liblistOf("Mod", "part/a")},
                                        {"mod/maps/part/a.bsp", map("course")}};
    add("mod.zip", mod);
    play({"--map", "own", "+save mine"});
    play({"--game", "mod", "+save mine"});
    run({"remove", "pack"});
    run({"remove", "mod"});

    EXPECT_THAT(play({"+load", "mine"}), HasSubstr("of the pack"));
    EXPECT_EQ(readState().map, "own");
    EXPECT_TRUE(
        Lambdavr({"--data", data, "--game", "mod", "--headless"}).wait().says("only its saves are left"));
    add("mod.zip", mod);
    play({"--game", "mod", "+load", "mine"});
    EXPECT_EQ(readState().map, "part/a");
}

TEST_F(Library, ASaveOpensWholeAfterItsMapsHaveChangedOrGone) {
    play({"--map", "line_west", kCross, "+save one; save two"});
    play({"+load", "one", "+changelevel line_west gate"});
    const State before = readState();
    EXPECT_EQ(entriesOf(outputFolder() / "valve/kept-maps").size(), 2);

    put("valve/maps/line_west.bsp", map("course"));
    remove(data / "valve/maps/line_east.bsp");
    EXPECT_THAT(play({"+load", "two", "+changelevel line_west gate"}), Not(HasSubstr("afresh")));
    EXPECT_EQ(readState().origin, before.origin);
    EXPECT_EQ(readState().entities.size(), before.entities.size());
}

TEST_F(Library, AMapThatNoSaveNeedsIsKeptForAWeek) {
    play({"--map", "line_west", "+save gone"});
    play({"--map", "line_east", "+save stays"});
    remove(outputFolder() / "valve/saves/gone.sav");
    const Path kept = outputFolder() / "valve/kept-maps";
    play({"+load", "stays", "+save stays"});
    EXPECT_EQ(entriesOf(kept).size(), 2);
    for (const Path& file : entriesOf(kept))
        last_write_time(file, last_write_time(file) - std::chrono::days(8));
    play({"+load", "stays", "+save stays"});
    ASSERT_EQ(entriesOf(kept).size(), 1);
    EXPECT_EQ(contentsOf(entriesOf(kept)[0]), map("line_east"));
}

// Such a home has mods and maps in the players' folders, and saves with no kept maps.
TEST_F(Library, AHomeOfTheFirstLayoutOpensWholeEvenOnChangedMaps) {
    const Path mod = outputFolder() / "Range";
    const auto put = [&](const Path& path, std::string_view contents) { writeFile(path, asBytes(contents)); };
    put(mod / "saves/format1.sav", contentsOf(sourceFolder() / "tests/lambdavr/program/saves/format1.sav"));
    put(mod / "maps/line_west.bsp", withEntitiesEdited(map("line_west"), "dusk", "dawn"));
    put(mod / "maps/line_east.bsp", map("line_east") + "relit");
    const Words load{"--game", "range", "+load", "format1"};
    EXPECT_THAT(play(load), Not(HasSubstr("afresh")));
    EXPECT_EQ(Vec2(readState().origin), Vec2(100, 300));
    EXPECT_THAT(play({"--game", "range", "+load", "format1", "+changelevel line_west gate"}),
                Not(HasSubstr("afresh")));
    EXPECT_GT(readState().time, 1.5);

    put(mod / "maps/line_east.bsp", map("course"));
    EXPECT_THAT(play(load), HasSubstr("line_east has changed since you were there, so it starts afresh"));
    EXPECT_EQ(readState().map, "line_east");

    put(outputFolder() / "old/liblist.gam", liblistOf("Old", "loose"));
    put(outputFolder() / "valve/maps/loose.bsp", map("course"));
    play({"--game", "old"});
    EXPECT_EQ(readState().map, "loose");
    EXPECT_THAT(run({"list"}), HasSubstr("Old"));
}

TEST_F(Library, AModsConfigsRunAndWhatTheySetEndsWithIt) {
    const std::string settings = "volume \"0.2\"\nvr_teleport \"1\"\n";
    writeFile(outputFolder() / "settings.cfg", asBytes(settings));
    add("mod.zip", {{"mod/liblist.gam", liblistOf("Mod", "line_west")},
                    {"mod/valve.rc", "echo first\r\nexec autoexec.cfg\r\nstuffcmds"},
                    {"mod/Autoexec.cfg",
                     "echo second; unbindall; volume 1; vr_teleport 0; language german; crosshair 0"},
                    {"mod/userconfig.cfg", "echo third; sv_gravity 100"},
                    {"mod/config.cfg", "echo never"},
                    {"mod/maps/line_west_load.cfg", "echo fourth"},
                    {"mod/maps/line_west_unload.cfg", "echo fifth"},
                    {"mod/maps/line_east_load.cfg", "echo sixth"}});
    const std::string log = play({"--game", "mod", kCross, "+crosshair; sv_gravity; volume; vr_teleport"});
    EXPECT_THAT(log, testing::ContainsRegex("first.*second.*third.*fourth.*fifth.*sixth"));
    for (const char* line : {"sv_gravity is \"100\"", "volume is \"0.2\"", "vr_teleport is \"1\""})
        EXPECT_THAT(log, HasSubstr(line));
    EXPECT_THAT(log, Not(HasSubstr("never")));
    EXPECT_THAT(log, Not(HasSubstr("unknown command")));
    EXPECT_EQ(contentsOf(outputFolder() / "settings.cfg"), settings);
    EXPECT_THAT(play({"+wait; sv_gravity"}), HasSubstr("sv_gravity is \"800\""));
}

TEST_F(Library, TheLanguageIsSteamsUntilItIsChosenAndHdModelsCanBeLeftOut) {
    for (const std::string folder : {"valve", "valve_hd", "valve_german", "valve_french"})
        put(folder + "/autoexec.cfg", "echo from " + folder + ".");
    EXPECT_THAT(play({}), HasSubstr("from valve_hd."));
    put("../../appmanifest_70.acf", R"("AppState" { "UserConfig" { "language" "german" } })");
    EXPECT_THAT(play({}), HasSubstr("from valve_german."));

    EXPECT_THAT(play({"--map", "yard", "+wait; wait; language French"}),
                testing::ContainsRegex("from valve_german.*from valve_french"));
    EXPECT_EQ(readState().map, "yard");
    EXPECT_THAT(play({"+language", "english", "+hd_models", "0"}), HasSubstr("from valve."));
}

}  // namespace
}  // namespace fl::test
