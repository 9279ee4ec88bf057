// Half-Life's own game library, unmodified, on the test content and on maps/course.map.
#include <algorithm>

#include "rig.h"
#include "support/places.h"

namespace fl::test {
namespace {

namespace button = abi::button;

bool libraryWasLoaded = false;

protocol::PlayerCommand walking(float yaw, float pitch = 0) {
    return {.viewAngles = {pitch, yaw, 0}, .forwardMove = 320, .buttons = button::kForward};
}

class HalfLife : public Rig {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        Rig::SetUp();
        libraryWasLoaded = true;
        const Path library = goldsrc::parseGameInfo("valve", "gamedll_linux dlls/hl.so").serverLibrary;
        start(gameLibraryFolder() / "valve" / library, goldsrcContentFolder());
    }

    void startCourseAt(Vec3 origin) {
        server->loadMap("course");
        server->placePlayer(origin);
    }

    server::EntitySummary find(std::string_view name) const {
        for (const server::EntitySummary& entity : server->entities())
            if (entity.className == name || entity.targetName == name) return entity;
        return {};
    }

    // The player walks in circles, jumping, using and firing.
    void playEveryMap(double seconds) {
        const std::vector<std::string> maps = files->list("maps", ".bsp");
        ASSERT_GT(maps.size(), 30u);
        console->run("sv_cheats 1");
        for (const std::string& map : maps) {
            SCOPED_TRACE(map);
            server->loadMap(Path(map).stem().string());
            console->run("god; impulse 101");
            for (int half = 0; half < seconds * 2; ++half) {
                protocol::PlayerCommand command = walking(static_cast<float>(half * 50 % 360));
                command.buttons |= half % 2 == 0 ? button::kAttack | button::kUse : button::kJump;
                play(0.5, command);
            }
            EXPECT_NEAR(server->snapshot().time, 1.2 + seconds, 0.01);
            EXPECT_EQ(server->snapshot().entities.at(0).index, protocol::kPlayerIndex);
        }
        EXPECT_EQ(server->unfilledSlotsReached(), std::vector<std::string>{});
    }
};

using FullHalfLife = HalfLife;

TEST_F(HalfLife, EveryMapRuns) {
    playEveryMap(3);
}

TEST_F(FullHalfLife, EveryMapRunsForAMinute) {
    playEveryMap(60);
}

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

TEST_F(HalfLife, TheNodeGraphIsWrittenOnceAndReadBack) {
    const Path graph = home / "valve/maps/graphs/course.nod";
    server->loadMap("course");
    play(3);
    ASSERT_TRUE(exists(graph));
    const auto written = last_write_time(graph);

    server->loadMap("course");
    EXPECT_EQ(find("testhull").index, 0);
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

}  // namespace
}  // namespace fl::test

// Half-Life's library never frees its node graph, and once it is unloaded no suppression can name it.
// So leaks are counted only in runs without it.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer looks for this name.
extern "C" int __lsan_is_turned_off() {
    return fl::test::libraryWasLoaded;
}
