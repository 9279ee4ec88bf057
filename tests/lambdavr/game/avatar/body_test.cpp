// The body in the built-in game. The stage's -z is the map's +x until something turns it.
#include <algorithm>

#include "wearer.h"

namespace fl::test {
namespace {

using input::Button;

// The back wall of range's first corridor.
constexpr float kWallX = -256;

class InRange : public Wearer {
protected:
    void SetUp() override { wear(Game::Range); }

    // At the foot of the ladder that leads out of the dry basin, facing it.
    void standAtLadder() {
        server->loadMap("yard");
        standAt({-128, 490, -192}, -90);
    }
};

TEST_F(InRange, TheHullFollowsTheHeadRoundTheRoom) {
    standAt({-100, 0, 0});
    moveBy({0.5f, 0.15f, -2});
    EXPECT_TRUE(near(feet(), {-20, -20, 0}));
    EXPECT_TRUE(near(eye(), {-20, -20, 70}));
    EXPECT_EQ(player().clientData.velocity, Vec3(0));
    EXPECT_EQ(scene->clearDegrees, 180);
}

TEST_F(InRange, WalkingInTheRoomClimbsStairsSmoothly) {
    standAt({590, 270, 0});
    float steepest = 0;
    for (int step = 0; step < 200; ++step) {
        const float before = eye().z;
        moveBy({0, 0, -0.01f});
        steepest = std::max(steepest, eye().z - before);
    }
    EXPECT_NEAR(feet().z, 32, 0.1f);
    EXPECT_LT(steepest, 3);
}

TEST_F(InRange, AHeadInAWallSeesNothingAndComesBackToWhereItWas) {
    standAt({kWallX + 30, 0, 0}, 180);
    moveBy({0, 0, -0.6f});
    EXPECT_NEAR(feet().x, kWallX + 16, 0.1f);
    EXPECT_NEAR(eye().x, kWallX + 6, 0.1f);
    EXPECT_EQ(scene->clearDegrees, 180);
    moveBy({0, 0, -0.25f});
    EXPECT_EQ(scene->clearDegrees, 0);
    moveBy({0, 0, 0.85f});
    EXPECT_TRUE(near(eye(), {kWallX + 30, 0, 64}));
    EXPECT_EQ(scene->clearDegrees, 180);
}

TEST_F(InRange, NothingIsSeenThroughThinBoards) {
    server->loadMap("yard");
    standAt({0, 120, 0}, 90);
    moveStick() = {0, 1};
    live(1);
    moveStick() = {};
    moveBy({0, 0, -2});
    EXPECT_GT(eye().y, 211);
    EXPECT_LT(feet().y, 190);
    EXPECT_EQ(scene->clearDegrees, 0);
}

TEST_F(InRange, WhileTheGameIsPausedAWallHoldsTheHeadBack) {
    standAt({kWallX + 20, 0, 0}, 180);
    for (int tick = 0; tick < 100; ++tick) {
        input.head.position.z -= 0.01f;
        avatar->read(input, 0.01, true);
    }
    EXPECT_NEAR(eye().x, kWallX + 5, 0.1f);
}

TEST_F(InRange, LeaningOverALedgeIsNotFallingOffIt) {
    standAt({900, 0, 128}, 180);
    moveBy({0, 0, -1.8f});
    live(0.5);
    EXPECT_NEAR(feet().z, 128, 0.1f);
    EXPECT_NEAR(eye().x, 828, 0.1f);
}

TEST_F(InRange, SnapTurnsBesideAWallMoveNeitherHeadNorHull) {
    moveBy({1.5f, 0, 1});  // Far from the middle of the stage, about which a careless turn would swing.
    standAt({kWallX + 17, 0, 0}, 180);
    moveBy({0, 0, -0.2f});
    const Vec3 head = eye();
    const Vec3 hull = feet();
    for (int turn = 1; turn <= 8; ++turn) {
        turnStick() = {1, 0};
        frame();
        turnStick() = {};
        frame();
        const float yaw = glm::radians(180 - 45.0f * static_cast<float>(turn));
        EXPECT_TRUE(near(gaze(), {std::cos(yaw), std::sin(yaw), 0}, 0.001f));
        EXPECT_TRUE(near(eye(), head, 0.01f));
        EXPECT_TRUE(near(feet(), hull));
    }
}

TEST_F(InRange, TheGameTurnsTheWearerButNeverTiltsTheWorld) {
    input.head = poseAt({0, 1.6f, 0}, 30, 20);
    server->placePlayer({0, 0, 37}, Vec3(50, 90, 10));
    live(0.1);
    EXPECT_TRUE(near(player().viewAngles, {-20, 90, 0}));
    EXPECT_TRUE(near(avatar->rig().toMap({}).orientation * Vec3(0, 1, 0), {0, 0, 1}, 0.001f));
}

TEST_F(InRange, ALoadPutsTheWearerBackWhereverTheyAreInTheRoomByThen) {
    standAt({-100, 50, 0}, 90);
    const saves::SavedGame saved = server->save();
    standAt({kWallX + 17, 0, 0}, 180);
    moveBy({0, 0, -0.5f});
    input.head = poseAt({1, 1.6f, 2}, 140);
    server->load(saved);
    for (const double seconds : {1 / hertz, 0.5}) {
        live(seconds);
        EXPECT_TRUE(near(eye(), {-100, 50, 64}));
        EXPECT_TRUE(near(gaze(), {0, 1, 0}, 0.001f));
    }
}

TEST_F(InRange, ALevelChangeMovesNothingButTheMap) {
    standAt({1880, -536, 112});
    input.head = poseAt(input.head.position, 70);
    frame();
    const Vec3 looking = gaze();
    moveBy({0, 0, -1.5f});
    ASSERT_EQ(mapName(), "yard");
    EXPECT_TRUE(near(gaze(), looking, 0.001f));
    EXPECT_TRUE(near(eye(), Vec3(1940, -536, 176) - Vec3(2752, -536, 128)));
}

TEST_F(InRange, ReallyDuckingDucksAndTheViewStaysWithTheHead) {
    standAt({0, 0, 0});
    moveBy({0, -0.2f, 0});
    EXPECT_FALSE(ducked());
    moveBy({0, -0.3f, 0});
    EXPECT_TRUE(ducked());
    EXPECT_NEAR(eye().z, 44, 0.1f);
    moveBy({0, 0.27f, 0});
    EXPECT_TRUE(ducked()) << "it does not flutter at the threshold";
    moveBy({0, 0.05f, 0});
    EXPECT_FALSE(ducked());

    console->run("vr_enable_crouching 0");
    moveBy({0, -0.5f, 0});
    EXPECT_FALSE(ducked());
}

TEST_F(InRange, TheCrouchButtonLowersTheViewAndTheHeadStillMovesIt) {
    standAt({0, 0, 0});
    input.buttons.hold(Button::B);
    live(0.6);
    EXPECT_NEAR(eye().z, 30, 0.1f);
    moveBy({0, -0.1f, 0});
    EXPECT_NEAR(eye().z, 26, 0.1f);
}

TEST_F(InRange, SettingTheHeightMendsAWrongFloor) {
    standAt({0, 0, 0});
    input.head.position.y = 0.3f;
    console->run("vr_height 0.3; vr_recentre");  // As vr_set_height does.
    live(0.5);
    EXPECT_NEAR(eye().z, 64, 0.1f);
    EXPECT_FALSE(ducked());
    moveBy({0, -0.4f, 0});
    EXPECT_TRUE(ducked());
}

TEST_F(InRange, SeatedTheEyesAreAtStandingHeightAndBendingDoesNotDuck) {
    standAt({0, 0, 0});
    moveBy({0, -0.5f, 0});
    console->run("vr_seated 1");
    live(0.5);
    EXPECT_NEAR(eye().z, 64, 0.1f);
    moveBy({0, -0.4f, 0});
    EXPECT_FALSE(ducked());
    console->run("vr_recentre");
    frame();
    EXPECT_NEAR(eye().z, 64, 0.1f);
}

TEST_F(InRange, TheStickCanFollowTheOtherHand) {
    standAt({0, -100, 0});
    console->run("vr_walkdirection 0");
    placeHand(input::Left, poseAt({-0.3f, 1.3f, -0.3f}, 90, -30));
    moveStick() = {0, 1};
    live(0.5);
    EXPECT_NEAR(feet().x, 0, 0.1f);
    EXPECT_GT(feet().y, 20);
}

TEST_F(InRange, ARunningJumpGoesForward) {
    standAt({-200, 0, 0});
    moveStick() = {0, 1};
    live(0.3);
    const float takeOff = feet().x;
    press(Button::A);
    ASSERT_TRUE(live(1, [&] { return player().groundEntity >= 0; }));
    EXPECT_GT(feet().x - takeOff, 200);
}

TEST_F(InRange, LookingRoundOnALadderDoesNotTakeThePlayerOffIt) {
    standAtLadder();
    moveStick() = {0, 1};
    ASSERT_TRUE(live(1, [&] { return feet().z > -170; }));
    input.head = poseAt(input.head.position, 150, -60);
    EXPECT_TRUE(live(2, [&] { return player().groundEntity >= 0; }));
    EXPECT_NEAR(feet().x, -128, 1);
    EXPECT_NEAR(feet().z, 0, 0.1f);
}

TEST_F(InRange, HandOverHandClimbsALadderAndGetsOntoTheLedge) {
    standAtLadder();
    console->run("vr_controller_ladders 1");
    for (int pull = 0; pull < 12 && feet().z < -1; ++pull) {
        const input::Side side = pull % 2 == 0 ? input::Left : input::Right;
        const float before = feet().z;
        input.buttons.hold(side == input::Left ? Button::LeftGrip : Button::RightGrip);
        for (int step = 0; step <= 50; ++step) {
            placeHand(side, poseAt({0, 1.7f - static_cast<float>(step) / 100, -0.9f}));
            frame();
        }
        if (before < -100) {
            EXPECT_NEAR(feet().z - before, 20, 0.5f);
        }
        input.buttons = {};
        live(0.2);
    }
    live(1);
    EXPECT_NEAR(feet().z, 0, 0.1f);
}

TEST_F(InRange, TheVignetteClosesOnlyWhileTheStickMovesTheView) {
    standAt({-200, 0, 0});
    console->run("vr_comfort_mask 1; vr_snapturn_angle 0");
    moveBy({0, 0, -0.5f});
    EXPECT_EQ(scene->clearDegrees, 180);
    for (Vec2* stick : {&moveStick(), &turnStick()}) {
        *stick = {1, 0};
        live(0.3);
        EXPECT_NEAR(scene->clearDegrees, 20, 1);
        *stick = {};
        live(1.2);
        EXPECT_EQ(scene->clearDegrees, 180);
    }
}

TEST_F(InRange, ATeleportGoesWhereItsRingIsUnderABlink) {
    standAt({-200, 0, 0});
    aimTeleport(0, 30);
    const auto& ring = scene->effects.back().corners;
    const Vec3 shown = ring[0].position;
    EXPECT_TRUE(near(feet(), {-200, 0, 0}));

    const double before = server->snapshot().time;
    moveStick() = {};
    frame();
    EXPECT_GT(feet().x, 40);
    EXPECT_NEAR(glm::distance(shown, feet()), 12, 4);
    EXPECT_GT(server->snapshot().time - before, 0.75) << "the game's clock pays for the distance";
    EXPECT_EQ(scene->clearDegrees, 0);

    const Vec3 arrived = feet();
    live(0.3);
    EXPECT_TRUE(near(feet(), arrived));
    EXPECT_EQ(scene->clearDegrees, 180);
}

TEST_F(InRange, ATeleportCannotPassALevelChange) {
    standAt({1800, -536, 112});
    teleport(0, 30);
    frame();
    EXPECT_EQ(mapName(), "yard");
}

TEST_F(InRange, ATeleportReachesNothingThatWalkingCannot) {
    standAt({700, -272, 0});
    teleport(0, 78);  // Onto a crate that is too high for a step.
    EXPECT_TRUE(near(feet(), {700, -272, 0}));

    standAt({560, 270, 0});
    teleport(0, 45);
    EXPECT_GT(feet().z, 40) << "stairs can be walked";
}

TEST_F(InRange, ATeleportOnTheMovingTramStaysAboard) {
    standAt({930, -536, 128});
    live(2);
    const auto aboard = [&] { return feet() - find("func_train").origin; };
    ASSERT_GT(find("func_train").origin.x, 1100);
    const Vec3 before = aboard();
    teleport(0, -40);
    EXPECT_NEAR(aboard().x - before.x, 50, 6);
}

class InRangeAtEachRate : public InRange, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Hertz, InRangeAtEachRate, testing::Values(72, 90, 120, 144),
                         testing::PrintToStringParamName());

TEST_P(InRangeAtEachRate, OnALiftNeitherItNorTheShaftJitters) {
    hertz = GetParam();
    standAt({816, 0, 8});
    ASSERT_TRUE(live(3, [&] { return feet().z > 20; }));
    expectSteadyRide(0.5);
}

}  // namespace
}  // namespace fl::test
