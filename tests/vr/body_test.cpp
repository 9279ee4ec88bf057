#include "vr/body.h"

#include <gtest/gtest.h>

#include "abi/constants.h"

namespace fl::vr {
namespace {

constexpr double kFrameSeconds = 1.0 / 90;

Pose headAt(Vec3 position, float yawDegrees = 0, float pitchDegrees = 0) {
    return {glm::angleAxis(glm::radians(yawDegrees), Vec3(0, 1, 0)) *
                glm::angleAxis(glm::radians(pitchDegrees), Vec3(1, 0, 0)),
            position};
}

protocol::PlayerState standingOn(Vec3 floor) {
    return {.origin = floor + Vec3(0, 0, 36), .viewOffset = {0, 0, 28}, .groundEntity = 0};
}

testing::AssertionResult near(Vec3 actual, Vec3 expected) {
    if (glm::distance(actual, expected) < 0.01f) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.x << " " << actual.y << " " << actual.z;
}

TEST(Body, TheHeadIsOverThePlayerAtItsRealHeightWhereverItStandsInTheRoom) {
    const Pose head = headAt({2, 1.75f, -3});
    Body body;
    body.track(head);
    body.follow(standingOn({100, 200, 10}), kFrameSeconds);

    const Pose inMap = body.rig().toMap(head);
    EXPECT_TRUE(near(inMap.position, {100, 200, 80}));
    EXPECT_TRUE(near(inMap.orientation * Vec3(0, 0, -1), {1, 0, 0}));
    EXPECT_TRUE(near(inMap.orientation * Vec3(1, 0, 0), {0, -1, 0}));
}

TEST(Body, ASpawnTurnsTheWearerButNeverTiltsTheWorld) {
    const Pose head = headAt({0, 1.6f, 0}, 30, 20);
    protocol::PlayerState player = standingOn({});
    player.forcedTurn = {.angles = {50, 135, 10}};
    Body body;
    body.track(head);
    body.follow(player, kFrameSeconds);

    EXPECT_TRUE(near(body.viewAngles(), {-20, 135, 0}));
    EXPECT_TRUE(near(body.rig().toMap({}).orientation * Vec3(0, 1, 0), {0, 0, 1}));
}

TEST(Body, TurningLeavesALeaningHeadWhereItIs) {
    const Pose leaning = headAt({0.2f, 1.6f, 0});
    Body body;
    body.track(headAt({0, 1.6f, 0}));
    body.track(leaning);
    body.follow(standingOn({}), kFrameSeconds);
    EXPECT_TRUE(near(body.rig().toMap(leaning).position, {0, -8, 64}));

    body.turn(45);
    EXPECT_TRUE(near(body.rig().toMap(leaning).position, {0, -8, 64}));
    EXPECT_NEAR(body.viewAngles().y, 45, 0.01f);
}

TEST(Body, TheHeadCannotLeaveTheHull) {
    const Pose far = headAt({0, 1.6f, -2});
    Body body;
    body.track(headAt({0, 1.6f, 0}));
    body.track(far);
    body.follow(standingOn({}), kFrameSeconds);
    EXPECT_TRUE(near(body.rig().toMap(far).position, {12, 0, 64}));
}

TEST(Body, AStairIsSmoothedAndALiftIsNot) {
    const Pose head = headAt({0, 1.6f, 0});
    Body body;
    body.track(head);
    const auto eyeHeightOn = [&](float floor) {
        body.follow(standingOn({0, 0, floor}), kFrameSeconds);
        return body.rig().toMap(head).position.z - 64;
    };
    eyeHeightOn(0);
    EXPECT_FLOAT_EQ(eyeHeightOn(2), 2);
    EXPECT_FLOAT_EQ(eyeHeightOn(4), 4);

    EXPECT_LT(eyeHeightOn(20), 8);
    for (int frame = 0; frame < 45; ++frame) eyeHeightOn(20);
    EXPECT_NEAR(eyeHeightOn(20), 20, 0.01f);
}

}  // namespace
}  // namespace fl::vr
