// The body with Half-Life's own game library, on the server tests' maps.
#include <algorithm>

#include "wearer.h"

namespace fl::test {
namespace {

using input::Button;

class InHalfLife : public Wearer {
protected:
    void SetUp() override { wear(Game::HalfLife); }

    void loadCourseWith(std::string_view entities) {
        addCourseWith("extra", entities);
        server->loadMap("extra");
        live(0.3);
    }

    // The ladder is on the west face of a tower whose top is at 192.
    void startUpLadder() {
        standAt({-1340, -128, 0});
        moveStick() = {0, 1};
        ASSERT_TRUE(live(1, [&] { return feet().z > 40; }));
    }

    bool landed() const { return player().groundEntity >= 0; }
};

TEST_F(InHalfLife, ARailCartShiftsGearWhereverTheWearerLooksAndHoweverCrookedThePush) {
    addEditedMap("cart", "movers", R"("spawnflags" "2")", R"("spawnflags" "0")");
    server->loadMap("cart");
    standAt({200, -920, 26}, 140);
    live(0.5);
    press(Button::X);
    ASSERT_NE(player().clientData.flags & abi::flag::kOnTrain, 0);

    const auto speedAfter = [&](std::initializer_list<Vec2> pushes) {
        for (const Vec2& push : pushes) {
            moveStick() = push;
            live(0.05);
        }
        moveStick() = {};
        live(0.1);
        const float before = find("tram").origin.x;
        live(0.2);
        return (find("tram").origin.x - before) / 0.2f;
    };
    const float first = speedAfter({{0.65f, 0.75f}, {0.1f, 0.45f}, {0, 1}});
    EXPECT_NEAR(first, 37, 5) << "one push is one gear of four";
    moveBy({0.3f, 0, 0});
    EXPECT_NEAR(speedAfter({{-0.7f, 0.7f}}), 2 * first, 5);
    EXPECT_NEAR(speedAfter({{0, -1}, {}, {0, -1}}), 0, 0.1f);
    EXPECT_NE(player().clientData.flags & abi::flag::kOnTrain, 0);
}

TEST_F(InHalfLife, AJumpGoesTheWayOfTheStickEvenWhileLookingAtTheFeet) {
    standAt({0, 0, 0});
    input.head = poseAt(input.head.position, 0, -85);
    moveStick() = {-1, 0};
    live(0.3);
    const Vec3 takeOff = feet();
    press(Button::A);
    ASSERT_TRUE(live(1, [&] { return landed(); }));
    EXPECT_TRUE(near(feet() - takeOff, {0, 215, 0}, 10));
}

TEST_F(InHalfLife, ReallyDuckingAndJumpingMakesTheLongJumpAtItsFullLength) {
    console->run("sv_cheats 1; give item_suit; give item_longjump");
    standAt({0, -200, 0});
    input.head = poseAt(input.head.position, 0, -60);
    moveStick() = {-1, 0};
    moveBy({0, -0.35f, 0});
    const Vec3 takeOff = feet();
    press(Button::A);
    ASSERT_TRUE(live(1, [&] { return landed(); }));
    EXPECT_GT(feet().y - takeOff.y, 400);
    EXPECT_NEAR(feet().x, 0, 1);
}

TEST_F(InHalfLife, ALadderHoldsWhileHeadAndHandPointAnywhere) {
    for (const char* guide : {"vr_walkdirection 1", "vr_walkdirection 0"}) {
        SCOPED_TRACE(guide);
        console->run(guide);
        input.head = poseAt(input.head.position);
        placeHand(input::Left, poseAt({-0.3f, 1.3f, -0.3f}));
        startUpLadder();
        input.head = poseAt(input.head.position, 100, -50);
        placeHand(input::Left, poseAt({-0.3f, 1.3f, -0.3f}, -120, -70));
        ASSERT_TRUE(live(1, [&] { return feet().z > 120; }));

        moveStick() = {};
        frame();
        const Vec3 hanging = feet();
        moveBy({0, 0, 0.4f});
        EXPECT_TRUE(near(feet(), hanging)) << "leaning back";
        moveBy({0, 0, -0.4f});
        moveStick() = {0.3f, -0.9f};
        live(0.2);
        EXPECT_TRUE(near(feet(), hanging - Vec3(0, 0, 40), 1));

        moveStick() = {0, 1};
        ASSERT_TRUE(live(2, [&] { return landed(); }));
        EXPECT_NEAR(feet().z, 192, 0.1f);
        EXPECT_NEAR(feet().y, -128, 1);
        moveStick() = {};
    }
}

TEST_F(InHalfLife, WalkingOffTheTopOntoALadderGoesDownIt) {
    standAt({-1280, -128, 192}, 180);
    input.head = poseAt(input.head.position, 0, -40);
    moveStick() = {0, 0.55f};
    ASSERT_TRUE(live(6, [&] { return landed() && feet().z < 1; }));
    EXPECT_GT(feet().x, -1322);
    EXPECT_EQ(player().clientData.health, 100);
}

TEST_F(InHalfLife, ASaveOnALadderKeepsTheWayThatTheHeadFaced) {
    startUpLadder();
    input.head = poseAt(input.head.position, 90);
    frame();
    const Vec3 where = eye();
    const saves::SavedGame saved = server->save();
    moveStick() = {};
    input.head = poseAt({-1, 1.6f, 1}, -30);
    standAt({0, 0, 0});
    server->load(saved);
    live(0.3);
    EXPECT_TRUE(near(gaze(), {0, 1, 0}, 0.001f));
    EXPECT_TRUE(near(eye(), where, 0.5f));
}

TEST_F(InHalfLife, AHandPullsThePlayerUpALadder) {
    console->run("vr_controller_ladders 1");
    standAt({-1330, -128, 0});
    for (int pull = 0; pull < 12 && feet().z < 191; ++pull) {
        input.buttons.hold(Button::RightGrip);
        for (int step = 0; step <= 50; ++step) {
            placeHand(input::Right, poseAt({0, 1.7f - static_cast<float>(step) / 100, -0.65f}));
            frame();
        }
        if (pull < 4) {
            EXPECT_NEAR(feet().z, static_cast<float>(pull + 1) * 20, 1);
        }
        input.buttons = {};
        live(0.2);
    }
    live(1);
    EXPECT_NEAR(feet().z, 192, 0.1f);
}

TEST_F(InHalfLife, ASwimmerGoesWhereTheHeadOrTheHandPoints) {
    server->loadMap("course");
    standAt({-64, 60, 0}, 90);
    moveStick() = {0, 1};
    input.head = poseAt(input.head.position, 0, 70);
    live(0.4);
    const float risen = feet().z;
    EXPECT_GT(risen, 40);
    console->run("vr_walkdirection 0");
    placeHand(input::Left, poseAt({-0.3f, 1.3f, -0.3f}, 0, -70));
    live(0.8);
    EXPECT_LT(feet().z, risen - 30);
}

TEST_F(InHalfLife, UnderALowRoofTheViewComesDownAndStaysClear) {
    standAt({-1340, -512, 0});
    moveBy({0, -0.3f, 0});  // The eyes are at 52, and the roof at 48.
    moveStick() = {0, 1};
    live(1.2, [&] {
        EXPECT_EQ(scene->clearDegrees, 180) << feet().x;
        return HasFailure();
    });
    ASSERT_GT(feet().x, -1280);
    moveStick() = {};
    moveBy({0, 0.3f, 0});
    live(0.5);
    EXPECT_NEAR(eye().z, 42, 0.1f);
}

TEST_F(InHalfLife, ACrateIsPushedByTheStickAndByWalkingIntoIt) {
    standAt({970, -656, 0});
    moveBy({0, 0, -1});
    const float byFoot = find("func_pushable").origin.x;
    EXPECT_GT(byFoot, 15);
    moveStick() = {0, 1};
    live(1);
    EXPECT_GT(find("func_pushable").origin.x, byFoot + 50);
}

TEST_F(InHalfLife, MovingAboutTheRoomDoesNotDismountAFixedGun) {
    // Both borrow the brushes of the plate under the crusher, which has been moved out of the way.
    loadCourseWith(R"({ "classname" "func_tank" "targetname" "gun" "model" "*7" "origin" "-300 -500 200"
                        "spawnflags" "32" "yawrange" "180" "yawrate" "180" "firerate" "1" }
                      { "classname" "func_tankcontrols" "target" "gun" "model" "*7" "origin" "-300 -600 44" })");
    console->run("sv_cheats 1; give item_suit; give weapon_crowbar");
    standAt({0, -280, 0});
    live(1.5);
    press(Button::X, 0.2);
    ASSERT_EQ(server->playerWeapon(), "");
    moveBy({0, 0, 1.2f});
    EXPECT_EQ(server->playerWeapon(), "");
    EXPECT_TRUE(near(feet(), {0, -280, 0}));
}

TEST_F(InHalfLife, AScriptedCameraKeepsHeadTracking) {
    input.head = poseAt({1, 1.5f, 1}, 50);
    loadCourseWith(R"({ "classname" "trigger_auto" "target" "camera" "triggerstate" "1" "spawnflags" "1" }
        { "classname" "info_target" "targetname" "star" "origin" "0 400 100" }
        { "classname" "trigger_camera" "targetname" "camera" "target" "star" "origin" "0 -100 200"
          "angles" "30 90 0" "wait" "3" "spawnflags" "4" })");
    ASSERT_NE(player().viewEntity, protocol::kPlayerIndex);
    const Vec3 body = feet();
    EXPECT_TRUE(near(eye(), {0, -100, 200}));
    EXPECT_TRUE(near(gaze(), {0, 1, 0}, 0.01f));

    moveBy(input.head.orientation * Vec3(0.25f, 0.1f, 0));
    input.head = poseAt(input.head.position, 140);
    frame();
    EXPECT_TRUE(near(eye(), {10, -100, 204}));
    EXPECT_TRUE(near(gaze(), {-1, 0, 0}, 0.01f));
    EXPECT_TRUE(near(feet(), body));

    live(4);
    EXPECT_TRUE(near(eye(), feet() + Vec3(0, 0, 64)));
}

TEST_F(InHalfLife, DeathLeavesTheViewAloneAndTheTriggerStartsAgainEvenWhileCrouched) {
    standAt({0, 0, 0});
    press(Button::LeftStickClick);
    live(1);
    const Vec3 before = eye();
    const uint32_t level = server->snapshot().level->serial;
    console->run("kill");
    live(1);
    EXPECT_TRUE(near(eye(), before));
    for (int count = 0; count < 20 && server->snapshot().level->serial == level; ++count) {
        live(0.3);
        press(Button::RightTrigger);
    }
    EXPECT_NE(server->snapshot().level->serial, level);
}

TEST_F(InHalfLife, ATeleportSetsOffATriggerThatItsArcFliesOver) {
    server->loadMap("course");
    standAt({-100, -400, 0});
    teleport(0, 30);
    EXPECT_GT(feet().x, 100);
    live(0.5);
    EXPECT_TRUE(has("monster_zombie"));
}

TEST_F(InHalfLife, JumpingWhileAimingRunsToTheEdgeAndLeaps) {
    standAt({-1200, -850, 64}, 90);  // A gap of 64 lies between the stairs and the ledge.
    aimTeleport(0, -15);
    input.buttons.hold(Button::A);
    live(0.1);
    input.buttons = {};
    moveStick() = {};
    ASSERT_TRUE(live(1, [&] { return landed(); }));
    EXPECT_NEAR(feet().y, -739, 12);
    EXPECT_NEAR(feet().z, 56, 0.1f);
}

TEST_F(InHalfLife, OnALiftNeitherItNorTheShaftJitters) {
    for (const int rate : {72, 90, 120, 144}) {
        hertz = rate;
        server->loadMap("movers");
        standAt({-576, 512, 16});
        expectSteadyRide(0.5);
    }
}

}  // namespace
}  // namespace fl::test
