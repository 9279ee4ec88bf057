// Playing within one level, with Half-Life's own game library.
#include <algorithm>

#include "half_life_rig.h"
#include "support/places.h"

namespace fl::test {
namespace {

namespace button = abi::button;

class HalfLifeAtEachRate : public HalfLife, public testing::WithParamInterface<int> {
    void SetUp() override {
        HalfLife::SetUp();
        hertz = GetParam();
    }
};
INSTANTIATE_TEST_SUITE_P(Course, HalfLifeAtEachRate, testing::Values(72, 90, 120, 144),
                         testing::PrintToStringParamName());

TEST_P(HalfLifeAtEachRate, ThePlayerWalksAndJumpsAsFar) {
    startCourseAt({-900, -250, 37});
    play(0.5);
    play(2, walking(0));
    EXPECT_NEAR(player().origin.x, -900 + 623, 1);

    float peak = 0;
    play(1, {.buttons = button::kJump}, [&] {
        peak = std::max(peak, player().origin.z);
        return false;
    });
    EXPECT_NEAR(peak - 36, 45, 0.5f);
}

TEST_P(HalfLifeAtEachRate, ThePlayerRidesAPlatAndADoorWithoutJitter) {
    for (const Vec3& place : {Vec3(-896, 0, 45), Vec3(-640, 0, 45)}) {
        startCourseAt(place);
        server->runFrame({}, 0.1);
        play(0.1, walking(0));  // A door must be bumped into.
        const float startHeight = player().origin.z;
        float height = startHeight;
        const bool stumbled = play(2, {}, [&] {
            return std::exchange(height, player().origin.z) > player().origin.z + 0.01f ||
                   player().groundEntity <= 0;
        });
        EXPECT_FALSE(stumbled) << "at height " << height;
        EXPECT_NEAR(height, place.x < -800 ? 128 + 36 : 134 + 36, 0.1f);
    }
}

TEST_P(HalfLifeAtEachRate, AConveyorCarriesThePlayer) {
    startCourseAt({400, 0, 45});
    play(0.5);
    const float start = player().origin.x;
    play(2);
    EXPECT_NEAR(player().origin.x - start, 200, 1);
}

TEST_F(HalfLife, ThePlayerClimbsALadder) {
    startCourseAt({-384, -60, 37});
    const auto onTower = [&] { return player().groundEntity == 0 && player().origin.z > 192; };
    EXPECT_TRUE(play(3, walking(90, -45), onTower));
}

TEST_F(HalfLife, ThePlayerSwimsInWorldAndEntityWater) {
    for (const Vec3& place : {Vec3(-64, 128, 37), Vec3(192, 64, 37)}) {
        startCourseAt(place);
        play(0.2);
        EXPECT_EQ(player().clientData.waterLevel, 3);
        play(0.5, walking(0, -89));
        EXPECT_GT(player().origin.z, 80);
    }
}

TEST_F(HalfLife, ABlockedDoorHurtsAndReverses) {
    startCourseAt({384, 320, 37});
    ASSERT_TRUE(play(2, {}, [&] { return player().clientData.health < 100; }));
    EXPECT_NEAR(find("crusher").origin.z, -56, 2);
    play(1);
    EXPECT_EQ(find("crusher").origin.z, 0);
    EXPECT_EQ(player().clientData.health, 99);
}

TEST_F(HalfLife, TheViewTurnsToTheStartAndThenWithATurntable) {
    using Kind = protocol::ForcedTurn::Kind;
    startCourseAt({764, 320, 45});
    server->runFrame({}, 0.01);
    ASSERT_TRUE(player().forcedTurn);
    EXPECT_EQ(player().forcedTurn->kind, Kind::Set);
    EXPECT_EQ(player().forcedTurn->angles.y, 90);

    play(3);
    float turned = 0;
    play(1, {}, [&] {
        if (player().forcedTurn && player().forcedTurn->kind == Kind::Add)
            turned += player().forcedTurn->angles.y;
        return false;
    });
    EXPECT_NEAR(turned, 45, 0.1f);
    EXPECT_NEAR(glm::distance(Vec2(player().origin), Vec2(700, 320)), 64, 0.1f);
}

TEST_F(HalfLife, AZombieReachesThePlayerAndCanBeShot) {
    startCourseAt({32, -400, 37});
    ASSERT_TRUE(play(30, {}, [&] { return player().clientData.health < 100; }));
    const server::EntitySummary zombie = find("monster_zombie");
    EXPECT_LT(glm::distance(Vec2(zombie.origin), Vec2(player().origin)), 100);

    console->run("god; sv_cheats 1; give item_suit; give weapon_9mmhandgun");
    play(1);
    EXPECT_EQ(server->playerWeapon(), "models/v_9mmhandgun.mdl");
    server->placePlayer(find("monster_zombie").origin + Vec3(-100, 0, 37));
    EXPECT_TRUE(play(1, {.viewAngles = {10, 0, 0}, .buttons = button::kAttack},
                     [&] { return !server->snapshot().happenings.events.empty(); }));
    EXPECT_LT(find("monster_zombie").health, zombie.health);
}

TEST_F(HalfLife, AllFourteenWeaponsDoDamage) {
    struct Use {
        const char* weapon;
        float distance = 150;
        float pitch = 5;
    };
    // The test content gives each a damage of 5, at which the gauss gun is mute and a blast reaches nothing.
    for (const char* weapon : {"gauss", "rpg", "hand_grenade", "satchel", "tripmine"})
        console->run(fl::format("sk_plr_{}1 100", weapon));
    addCourseWith("target", R"({ "classname" "monster_zombie" "origin" "0 -300 1" })");
    for (const Use& use : {Use{"crowbar", 40},
                           {"9mmhandgun"},
                           {"357"},
                           {"9mmAR"},
                           {"shotgun"},
                           {"crossbow"},
                           {"rpg"},
                           {"gauss"},
                           {"egon"},
                           {"hornetgun"},
                           {"handgrenade", 60, 85},
                           {"satchel", 100, 60},
                           {"tripmine", 100, 60},
                           {"snark"}}) {
        SCOPED_TRACE(use.weapon);
        server->loadMap("target");
        server->placePlayer({-use.distance, -300, 37}, Vec3(0));
        console->run(fl::format("sv_cheats 1; god; notarget; give item_suit; give weapon_{}", use.weapon));
        play(1.5);
        const float health = find("monster_zombie").health;
        ASSERT_GT(health, 0);

        const auto hurt = [&] { return !has("monster_zombie") || find("monster_zombie").health < health; };
        protocol::PlayerCommand command{.viewAngles = {use.pitch, 0, 0}};
        const bool isSatchel = use.weapon == std::string_view("satchel");
        for (int press = 0; press < 5 && !hurt(); ++press) {
            command.buttons = isSatchel && press % 2 == 1 ? button::kAttack2 : button::kAttack;
            play(0.5, command, hurt);
            command.buttons = 0;
            play(0.7, command, hurt);
        }
        if (use.weapon == std::string_view("tripmine"))
            play(3, {.forwardMove = 50}, hurt);  // Through its beam.
        EXPECT_TRUE(hurt());
    }
}

TEST_F(HalfLife, ACameraFreezesThePlayerAndOutlastsALoad) {
    addCourseWith("film",
                  R"({ "classname" "trigger_auto" "target" "camera" "triggerstate" "1" "spawnflags" "1" }
        { "classname" "trigger_camera" "targetname" "camera" "target" "gate" "wait" "3" "spawnflags" "4" })");
    server->loadMap("film");
    play(0.2);
    const Vec3 start = player().origin;
    play(0.5, {.forwardMove = 320, .buttons = button::kJump});
    EXPECT_EQ(player().origin, start);
    EXPECT_EQ(player().viewEntity, find("camera").index);

    expectSaveRestoresAll();
    play(4, walking(0));
    EXPECT_EQ(player().viewEntity, protocol::kPlayerIndex);
    EXPECT_NE(player().origin, start);
}

TEST_F(HalfLife, AMonsterFindsItsWayRoundALedgeByTheNodes) {
    std::string entities = R"(} { "classname" "monster_zombie" "origin" "-950 -704 1" "angle" "180" })";
    addEditedMap("trackless", "movers", "}", entities);
    for (const char* place : {"-950 -700", "-950 -608", "-1150 -608", "-1350 -608", "-1350 -700"})
        entities += format(R"({{ "classname" "info_node" "origin" "{} 16" }})", place);
    addEditedMap("charted", "movers", "}", entities);

    for (const char* map : {"trackless", "charted"}) {
        server->loadMap(map);
        const saves::SavedGame beforeTheGraph = server->save();  // As a map's first autosave is.
        play(3);
        server->load(beforeTheGraph);
        play(3);
        server->placePlayer({-1290, -704, 93});  // In sight on the ledge, and then down behind it.
        play(1);
        server->placePlayer({-1350, -704, 37});
        EXPECT_EQ(play(30, {}, [&] { return player().clientData.health < 100; }), mapName() == "charted")
            << map;
    }
}

TEST_F(HalfLife, TheNodeGraphIsWrittenOnceAndReadBack) {
    const Path graph = home / "valve/maps/graphs/course.nod";
    server->loadMap("course");
    play(3);
    ASSERT_TRUE(exists(graph));
    const auto written = last_write_time(graph);

    server->loadMap("course");
    EXPECT_FALSE(has("testhull"));
    play(3);
    EXPECT_EQ(last_write_time(graph), written);
}

TEST_F(HalfLife, ALevelChangeAndADeathBecomeRequests) {
    startCourseAt({900, -480, 37});
    std::optional<server::Request> request;
    const auto asked = [&] { return (request = server->takeRequest()).has_value(); };
    ASSERT_TRUE(play(2, walking(0), asked));
    EXPECT_EQ(request->kind, server::Request::Kind::ChangeLevel);
    EXPECT_EQ(request->map, "elsewhere");
    EXPECT_EQ(request->landmark, "gate");

    server->loadMap("course");
    console->run("kill");
    for (int press = 0;
         press < 20 && !play(0.5, {.buttons = press % 2 ? uint16_t{button::kAttack} : uint16_t{}}, asked);)
        ++press;
    ASSERT_TRUE(request);
    EXPECT_EQ(request->kind, server::Request::Kind::Reload);
}

TEST_F(HalfLife, ThePlayerWalksThroughTheFirstDoorOfC0a2) {
    constexpr float kDoorY = 230;
    server->loadMap("c0a2");
    EXPECT_EQ(player().viewAngles.y, 90);
    const Box shut = find("door_red_right_0").worldBounds;
    EXPECT_TRUE(
        play(3, walking(80), [&] { return player().origin.y > kDoorY + 100; }));  // A post stands at 90.
    EXPECT_NE(find("door_red_right_0").worldBounds.size(), shut.size());
}

TEST_F(HalfLife, AModsMapDoesNotUseTheGraphOfItsNamesake) {
    server->loadMap("c0a1");
    play(4);
    const Bytes stock = files->read("maps/graphs/c0a1.nod");
    writeFile(home / "mod/liblist.gam", asBytes("game Mod"));
    writeFile(home / "mod/maps/c0a1.bsp", files->read("maps/c0a2.bsp"));
    last_write_time(home / "mod/maps/c0a1.bsp",
                    last_write_time(home / "valve/maps/graphs/c0a1.nod") - std::chrono::hours(1));

    server.reset();
    files.emplace(goldsrcContentFolder(), home, "mod");
    models.emplace(*files);
    server = server::makeServer(*files, *models, *console);
    server->loadMap("c0a1");
    play(4);
    EXPECT_NE(files->read("maps/graphs/c0a1.nod"), stock);
}

}  // namespace
}  // namespace fl::test
