// Saves and level changes, with the game libraries of Half-Life and its expansions.
#include <algorithm>
#include <cstdlib>

#include "core/base/error.h"
#include "half_life_rig.h"

namespace fl::test {
namespace {

namespace button = abi::button;

constexpr Vec3 kWestToEast(-1024, 128, 32);

class EveryMap : public HalfLife {
protected:
    // The player walks in circles, jumping, using and firing.
    void playAndSave(const std::vector<std::string>& maps, double seconds) {
        console->run("sv_cheats 1");
        for (const std::string& map : maps) {
            SCOPED_TRACE(map);
            server->loadMap(Path(map).stem().string());
            console->run("god; impulse 101");
            for (int half = 0; half < seconds * 2; ++half) {
                protocol::PlayerCommand command = walking(static_cast<float>(half * 50 % 360));
                if (half % 2 == 0) command.buttons |= button::kAttack | button::kUse;
                if (half % 2 == 1) command.buttons |= button::kJump;
                play(0.5, command);
            }
            EXPECT_NEAR(server->snapshot().time, 1 + seconds, 0.01);
            expectSaveRestoresAll();
            play(1, walking(0));
            EXPECT_EQ(server->snapshot().entities.at(0).index, protocol::kPlayerIndex);
        }
        EXPECT_EQ(server->unfilledSlotsReached(), std::vector<std::string>{});
    }

    void playAndSaveTestContent(double seconds) {
        const std::vector<std::string> maps = files->list("maps", ".bsp");
        ASSERT_GT(maps.size(), 30u);
        playAndSave(maps, seconds);
    }
};

using FullEveryMap = EveryMap;

TEST_F(EveryMap, RunsAndIsRestored) {
    playAndSaveTestContent(2);
}

TEST_F(FullEveryMap, RunsForAMinuteAndIsRestored) {
    playAndSaveTestContent(60);
}

TEST_F(FullEveryMap, OfOtherProjectsRunsForAMinuteAndIsRestored) {
    const char* folder = std::getenv("FRAMELIGHT_MORE_MAPS");
    if (!folder)
        GTEST_SKIP() << "needs a folder of .bsp files: set FRAMELIGHT_MORE_MAPS (docs/developers/testing.md)";
    std::vector<std::string> maps;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const Path& file = entry.path();
        if (file.extension() != ".bsp") continue;
        maps.push_back("maps/" + toLower(file.filename().string()));
        create_symlink(absolute(file), home / "valve" / maps.back());
    }
    ASSERT_FALSE(maps.empty());
    std::ranges::sort(maps);
    playAndSave(maps, 60);
}

// Only Valve's own library asks for it again.
TEST_F(HalfLife, ALoadedLevelDoesNotStartDarkAgain) {
    server->loadMap("c0a0");
    EXPECT_EQ(console->cvars().value("v_dark"), 1);
    play(1);
    server->load(server->save());
    EXPECT_EQ(console->cvars().value("v_dark"), 0);
}

class Line : public HalfLife {
protected:
    // On foot beside the track, with a pistol.
    void startInTheWest() {
        server->loadMap("line_west");
        server->placePlayer({400, -110, 37}, Vec3(0));
        console->run("sv_cheats 1; give item_suit; give weapon_9mmhandgun");
        play(2.5);
    }

    long count(std::string_view name) const {
        return std::ranges::count(server->entities(), name, &server::EntitySummary::targetName);
    }

    // The game that is running must not notice.
    void expectRefused(const saves::SavedGame& saved, std::string_view cause) {
        const uint32_t serial = server->snapshot().level->serial;
        try {
            server->load(saved);
            ADD_FAILURE() << "it was loaded in spite of " << cause;
        } catch (const Error& error) {
            EXPECT_NE(std::string_view(error.what()).find(cause), std::string_view::npos) << error.what();
        }
        play(0.1);
        EXPECT_EQ(server->snapshot().level->serial, serial);
    }
};

class LineAtEachRate : public Line, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Tram, LineAtEachRate, testing::Values(72, 90, 120, 144),
                         testing::PrintToStringParamName());

TEST_P(LineAtEachRate, ATrainCarriesThePlayerAndAMonsterIntoTheNextMap) {
    hertz = GetParam();
    server->loadMap("line_west");
    play(2);
    const Vec3 seat = player().origin - find("tram").origin;
    const Vec3 ridersSeat = find("rider").origin - find("tram").origin;
    ASSERT_TRUE(playIntoNextMap(6));
    ASSERT_EQ(mapName(), "line_east");
    EXPECT_EQ(count("tram"), 1);
    EXPECT_NEAR(find("tram").origin.x, 560 - 16 - seat.x + kWestToEast.x, 5);

    play(1);
    expectSaveRestoresAll();
    play(5);
    const Vec3 tram = find("tram").origin;
    EXPECT_LT(glm::distance(tram, Vec3(400, 128, 48)), 1);
    EXPECT_LT(glm::distance(player().origin - tram, seat), 1);
    EXPECT_LT(glm::distance(find("rider").origin - tram, ridersSeat), 1);
}

TEST_F(Line, WhatIsInTheTransitionVolumeFollowsUnlessItWouldLandInAWall) {
    startInTheWest();
    const Vec3 inside = find("inside").origin;
    ASSERT_TRUE(playIntoNextMap(2, walking(0)));
    EXPECT_LT(glm::distance(player().origin, Vec3(544, -110, 36) + kWestToEast), 5);
    EXPECT_GT(player().clientData.velocity.x, 300);
    EXPECT_LT(glm::distance(find("inside").origin, inside + kWestToEast), 0.1f);
    EXPECT_EQ(count("outside"), 0);
    EXPECT_EQ(count("walled"), 0);

    server->runFrame({}, 0.01);
    EXPECT_FALSE(player().forcedTurn);
    EXPECT_TRUE(
        play(1, {.buttons = button::kAttack}, [&] { return !server->snapshot().happenings.events.empty(); }));
}

TEST_F(Line, AMapIsAsItWasLeftEvenAfterALoad) {
    startInTheWest();
    const Vec3 shutter = find("shutter").origin;
    const protocol::Snapshot west = server->snapshot();
    ASSERT_GT(shutter.z, 80);
    server->changeLevel("line_east", "gate", {{"note", {std::byte{7}}}});
    EXPECT_EQ(server->snapshot().sky.name, "desert");
    expectSaveRestoresAll();

    const std::vector<saves::RestoredSections> restored = server->changeLevel("line_west", "gate");
    EXPECT_EQ(find("shutter").origin, shutter);
    EXPECT_EQ(player().origin, west.player.origin);
    EXPECT_EQ(server->snapshot().lightStyles, west.lightStyles);
    EXPECT_EQ(server->snapshot().sky.name, "dusk");
    for (const char* name : {"inside", "outside", "walled", "rider", "tram"})
        EXPECT_EQ(count(name), 1) << name;
    EXPECT_EQ(std::ranges::count(server->entities(), "weapon_9mmhandgun", &server::EntitySummary::className),
              1);

    ASSERT_EQ(restored.size(), 2u);
    EXPECT_EQ(restored[0].sections.at("note"), Bytes{std::byte{7}});
    EXPECT_FALSE(restored[0].offset);
    EXPECT_EQ(restored[1].offset, -kWestToEast);
}

TEST_F(Line, AGlobalEntityLeftBehindIsNotInTheNextMap) {
    server->loadMap("line_west");
    server->placePlayer({512, -110, 37});
    server->changeLevel("line_east", "gate");
    server->placePlayer({-560, 128, 120});
    play(1);
    EXPECT_EQ(player().groundEntity, 0);

    server->loadMap("line_east");  // A new game has a tram there.
    server->placePlayer({-560, 128, 120});
    play(1);
    EXPECT_EQ(player().groundEntity, find("tram").index);
}

TEST_F(Line, EveryAdjacentMapGivesWhatWaitsAtItsExit) {
    addEditedMap("depot", "line_east", R"("landmark" "gate")", R"("landmark" "yard")");
    startInTheWest();
    server->changeLevel("line_east", "gate");
    EXPECT_EQ(count("waiting"), 0);
    server->placePlayer({800, 0, 69});
    server->changeLevel("depot", "yard");
    EXPECT_EQ(Vec2(find("waiting").origin), Vec2(800, 228));
}

TEST_F(Line, WhatWaitsAtAnotherExitCrossesByThatOnesLandmark) {
    addEditedMap("west", "line_west", R"("map" "depot")", R"("map" "line_east")");
    server->loadMap("west");
    server->placePlayer({400, -110, 37});
    play(0.5);
    server->changeLevel("line_east", "gate");
    EXPECT_EQ(Vec2(player().origin), Vec2(Vec3(400, -110, 0) + kWestToEast));
    EXPECT_EQ(Vec2(find("waiting").origin), Vec2(800, 228));
}

TEST_F(Line, APlayerWhoWouldArriveInAWallIsPutBesideIt) {
    addEditedMap("depot", "line_east", R"("-512 128 96")", R"("-512 134 96")");
    server->loadMap("line_west");
    server->placePlayer({400, 239, 37});
    server->changeLevel("depot", "gate");
    EXPECT_NEAR(player().origin.y, 384 - 16, 1);
    const Vec3 arrival = player().origin;
    play(0.5, walking(270));
    EXPECT_GT(glm::distance(player().origin, arrival), 50);
}

TEST_F(Line, TheExitBackIsSilentUntilThePlayerHasSteppedOutOfIt) {
    server->loadMap("line_west");
    server->placePlayer({392, -110, 37});
    server->changeLevel("line_east", "gate");
    EXPECT_FALSE(playIntoNextMap(1));
    server->load(server->save());
    EXPECT_FALSE(playIntoNextMap(1));
    EXPECT_FALSE(playIntoNextMap(0.4, walking(0)));
    EXPECT_TRUE(playIntoNextMap(2, walking(180)));
}

TEST_F(Line, ANewUnitForgetsTheMapsBeforeIt) {
    addEditedMap("depot", "line_east", "{", R"({ "newunit" "1")");
    startInTheWest();
    server->changeLevel("line_east", "gate");
    EXPECT_EQ(server->save().levels.size(), 2u);
    server->changeLevel("depot", "gate");
    EXPECT_EQ(server->save().levels.size(), 1u);
    server->changeLevel("line_west", "gate");
    EXPECT_EQ(find("shutter").origin, Vec3(0));
    EXPECT_EQ(server->playerWeapon(), "models/v_9mmhandgun.mdl");
    EXPECT_EQ(server->save().levels.size(), 2u);
}

TEST_F(Line, WithoutALandmarkANewPlayerStarts) {
    for (const char* landmark : {"", "unknown"}) {
        startInTheWest();
        server->changeLevel("line_east", landmark);
        EXPECT_EQ(Vec2(player().origin), Vec2(800, 300));
        EXPECT_EQ(server->playerWeapon(), "");
    }
}

TEST_F(Line, AnExitToAMissingMapFiresOnceForEachVisit) {
    startInTheWest();
    for (int visit = 0; visit < 2; ++visit) {
        server->placePlayer({-900, 0, 37});
        EXPECT_THROW(playIntoNextMap(1, walking(180)), Error);
        const size_t entities = server->entities().size();
        EXPECT_FALSE(playIntoNextMap(1, walking(180)));
        EXPECT_LE(server->entities().size(), entities);
    }
}

TEST_F(Line, ALoadThatCannotWorkIsRefusedByName) {
    startInTheWest();
    server->changeLevel("line_east", "gate");
    const saves::SavedGame good = server->save();
    ASSERT_FALSE(good.levels[1].library.functions.empty());

    saves::SavedGame saved = good;
    saved.levels[1].library.functions.emplace_back("_ZN5CGone5ThinkEv");
    expectRefused(saved, "_ZN5CGone5ThinkEv");
    saved.levels[1].library.functions.back() = "strlen";  // The library links it, but it is not its own.
    expectRefused(saved, "strlen");

    saved = good;
    saved.levels[0].entities.back().className = "monster_gone";
    expectRefused(saved, "monster_gone");

    saved = good;
    saved.game = "gearbox";
    expectRefused(saved, "gearbox");

    saved = good;
    saved.levels[1].map = "../line_west";
    expectRefused(saved, "not a map's name");
}

TEST_F(Line, ALevelWhoseMapHasOtherEntitiesStartsAfreshWithWhatThePlayerCarries) {
    startInTheWest();
    console->run("sv_cheats 1; give item_suit; give weapon_shotgun");
    play(2);
    saves::SavedGame saved = server->save();
    const Vec3 left = player().origin;
    const int weapons = player().clientData.weapons;
    const auto loadsAfresh = [&](const std::string& map, std::string_view from, std::string_view to) {
        addEditedMap(saved.levels[0].map = map, "line_west", from, to);
        server->load(saved);
        const bool told = server->takeRequest().has_value();
        play(0.1);
        EXPECT_EQ(player().clientData.weapons, weapons);
        EXPECT_EQ(glm::distance(player().origin, left) > 50, told);
        return told;
    };
    EXPECT_FALSE(loadsAfresh("sky", "dusk", "dawn"));
    EXPECT_TRUE(loadsAfresh("door", "func_door", "func_wall"));
    EXPECT_TRUE(loadsAfresh("brushes", "\"*2\"", "\"*3\""));
}

TEST_F(Line, ASaveKeepsTheSkillAndTheViewButTheDeadCannotSave) {
    console->run("skill 3");
    startInTheWest();
    play(0.1, {.viewAngles = {0, 77, 0}});
    const saves::SavedGame saved = server->save();
    console->run("skill 1; kill");
    EXPECT_THROW(server->save(), Error);

    server->load(saved);
    server->runFrame({}, 0.01);
    EXPECT_EQ(console->cvars().value("skill"), 3);
    EXPECT_EQ(player().clientData.health, 100);
    ASSERT_TRUE(player().forcedTurn);
    EXPECT_EQ(player().forcedTurn->angles.y, 77);
}

TEST_F(HalfLife, ThePlayerCrossesFromC0a0ToC0a3AndBack) {
    server->loadMap("c0a0");
    console->run("sv_cheats 1; god; give item_suit; give weapon_crowbar");
    for (const std::string next : {"c0a1", "c0a2", "c0a3", "c0a2", "c0a1", "c0a0"}) {
        SCOPED_TRACE(next);
        const auto exit =
            std::ranges::find(server->map()->entities, next, [](const goldsrc::MapEntity& entity) {
                return entity.value("classname") == "trigger_changelevel" ? entity.value("map") : "";
            });
        ASSERT_NE(exit, server->map()->entities.end());
        const std::string landmark(exit->value("landmark"));
        const int submodel = std::stoi(std::string(exit->value("model").substr(1)));
        play(1);
        const Box trigger = server->map()->submodels[submodel].bounds;
        const Vec3 place(Vec2(trigger.centre()), trigger.min.z + 40);
        const Vec3 fromLandmark = place - find(landmark).origin;
        server->placePlayer(place);
        ASSERT_TRUE(playIntoNextMap(1));
        ASSERT_EQ(mapName(), next);
        EXPECT_LT(glm::distance(player().origin - find(landmark).origin, fromLandmark), 5);
        EXPECT_FALSE(playIntoNextMap(1));
        EXPECT_EQ(server->playerWeapon(), "models/v_crowbar.mdl");
    }
    EXPECT_EQ(server->save().levels.size(), 4u);
}

struct Expansion {
    const char* game;
    const char* library;
    std::vector<const char*> classes;
};

class Expansions : public EveryMap, public testing::WithParamInterface<Expansion> {
    std::pair<std::string, std::string> gameAndLibrary() const override {
        return {GetParam().game, GetParam().library};
    }
};

INSTANTIATE_TEST_SUITE_P(
    Libraries, Expansions,
    testing::Values(Expansion{"gearbox",
                              "dlls/opfor.so",
                              {"monster_otis", "monster_gonome", "monster_pitdrone", "monster_shocktrooper",
                               "monster_alien_voltigore", "monster_human_grunt_ally", "monster_male_assassin",
                               "weapon_pipewrench", "weapon_eagle", "weapon_displacer", "weapon_grapple"}},
                    Expansion{
                        "bshift", "dlls/bshift.so", {"monster_rosenberg", "item_armorvest", "item_helmet"}}),
    [](const auto& test) { return test.param.game; });

TEST_P(Expansions, TheirOwnEntitiesSpawnAndAreRestored) {
    std::string entities;
    for (int x = -900; const char* name : GetParam().classes)
        entities += format(R"({{ "classname" "{}" "origin" "{} -200 4" }})", name, x += 150);
    addCourseWith("zoo", entities);
    server->loadMap("zoo");
    expectSaveRestoresAll();
    for (const char* name : GetParam().classes) EXPECT_TRUE(has(name)) << name;
    playAndSave({"zoo", "c0a2"}, 10);

    server->loadMap("line_west");
    ASSERT_TRUE(playIntoNextMap(8));
    EXPECT_TRUE(has("rider"));
}

}  // namespace
}  // namespace fl::test
