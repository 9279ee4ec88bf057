// Angles, and the bones that they turn.
#include "goldsrc/world/skeleton.h"

#include <random>

#include "goldsrc/formats/studio_writer.h"
#include "near.h"

namespace fl::world {
namespace {

using test::near;

TEST(Angles, FollowGoldSrcsConventions) {
    EXPECT_TRUE(near(directionsOf({}).right, {0, -1, 0}));
    EXPECT_TRUE(near(directionsOf({90, 0, 0}).forward, {0, 0, -1}));
    EXPECT_TRUE(near(directionsOf({0, 90, 0}).forward, {0, 1, 0}));
    EXPECT_TRUE(near(directionsOf({0, 0, 90}).right, {0, 0, -1}));
    EXPECT_TRUE(near(anglesOf({0, -1, 1}), {45, 270, 0}));
    EXPECT_TRUE(near(anglesOf({0, 0, -1}), {270, 0, 0}));
    EXPECT_EQ(wrapAngle(-90), 270);
    EXPECT_EQ(wrapAngle(720.001f), 0);
    EXPECT_EQ(angleBetween(350, 10), 20);
}

TEST(Angles, MatricesAndQuaternionsAgree) {
    std::mt19937 random(1);
    const auto degrees = [&](int most) {
        return static_cast<float>(static_cast<int>(random() % (2 * most + 1)) - most);
    };
    for (int i = 0; i < 500; ++i) {
        const Vec3 angles{degrees(90), degrees(179), degrees(179)};
        const Vec3 point(1, 2, 3);
        const Vec3 turned = matrixOf(angles) * point;
        ASSERT_TRUE(near(orientationOf(angles) * point, turned));
        ASSERT_TRUE(near(matrixOf(viewAnglesOf(orientationOf(angles))) * point, turned));
        ASSERT_TRUE(near(Placement{point, angles}.toLocal(turned + point), point));
    }
}

// A post with an arm, 20 long and 10 up, whose tip is an attachment.
class Skeleton : public testing::Test {
protected:
    enum SequenceIndex { Swing, Blended, Walk };

    static goldsrc::Keyframe animate(const goldsrc::KeyframeId& id) {
        const auto frame = static_cast<float>(id.frame);
        if (id.sequence == Swing && id.bone == 1) return {0, 0, 0, 0, 0, frame * kPi / 2};
        if (id.sequence == Blended && id.bone == 0)
            return {id.blend % 2 == 1 ? 8.0f : 0, id.blend >= 2 ? 4.0f : 0};
        if (id.sequence == Walk && id.bone == 0) return {frame * 10, 0, frame};
        return {};
    }

    static goldsrc::StudioModel make() {
        goldsrc::StudioModel post = goldsrc::boxModel({{-1, -1, 0}, {1, 1, 10}}, goldsrc::chequeredImage());
        post.bones.push_back(
            {.name = "arm", .parent = 0, .rest = {0, 0, 10}, .controllers = {-1, -1, 1, -1, 2, 0}});
        post.controllers = {{.input = 0, .turns = true, .start = 0, .end = 90},
                            {.input = goldsrc::kMouthInput, .start = 0, .end = -2},
                            {.input = 1, .turns = true, .wraps = true}};
        post.hitboxes.push_back({1, 5, {{2, -1, -1}, {20, 1, 1}}});
        post.attachments = {{1, {20, 0, 0}}};
        post.sequences = {
            {.framesPerSecond = 2, .frameCount = 3},
            {.blendCount = 4},
            {.framesPerSecond = 2, .frameCount = 5, .loops = true, .motionAxes = {true, false, false}}};
        return goldsrc::parseStudioModel(writeStudioModel(post, animate), "post.mdl", {});
    }

    Vec3 tip(const Animation& animation, const Placement& placement = {}) {
        poseBones(model, animation, studioPose(placement), bones);
        return positionOf(model.attachments[0], bones);
    }

    const goldsrc::StudioModel model = make();
    Bones bones;
};

TEST_F(Skeleton, TurnsBetweenFrames) {
    EXPECT_TRUE(near(tip({Swing, 0}), {20, 0, 10}));
    EXPECT_TRUE(near(tip({Swing, 1 / 3.0f}), {17.3205f, 10, 10}));
    EXPECT_TRUE(near(tip({Swing, 2}), {-20, 0, 10}));
}

TEST_F(Skeleton, AnyAnimationIsSafe) {
    EXPECT_TRUE(near(tip({Swing, 1e9f}), {-20, 0, 10}));
    EXPECT_TRUE(near(tip({-7, NAN, {NAN, NAN}, {NAN}, NAN}), {20, 0, 10}));
}

TEST_F(Skeleton, FollowsControllersAndTheMouth) {
    EXPECT_TRUE(near(tip({.controllers = {255}}), {0, 20, 10}));
    EXPECT_TRUE(near(tip({.controllers = {0, 192}}), {0, 0, 30}));
    EXPECT_TRUE(near(tip({.mouth = 32}), {20, 0, 9}));
    EXPECT_TRUE(near(tip({.mouth = 200}), {20, 0, 8}));
}

TEST_F(Skeleton, BlendsWithinAndBetweenSequences) {
    EXPECT_TRUE(near(tip({.sequence = Blended, .blending = {127.5f, 255}}), {24, 4, 10}));

    Bones other;
    sampleBones(model, {Swing, 0}, bones);
    sampleBones(model, {Swing, 1}, other);
    blendBones(model, bones, other, 0.5f);
    chainBones(model, {}, bones);
    EXPECT_TRUE(near(positionOf(model.attachments[0], bones), {14.142f, 14.142f, 10}));
}

TEST_F(Skeleton, LeavesWalkingToTheEntity) {
    EXPECT_TRUE(near(tip({Walk, 2.5f}), {20, 0, 12.5f}));
}

TEST_F(Skeleton, PositivePitchPointsAModelUp) {
    EXPECT_TRUE(near(tip({}, {{100, 0, 0}, {90, 0, 0}}), {90, 0, 20}));
}

TEST_F(Skeleton, LoopsWrapAndOtherSequencesHold) {
    EXPECT_EQ(frameOf(model.sequences[Walk], 128), 2);
    EXPECT_EQ(frameOf(model.sequences[Walk], 128, 1.5f), 1);
    EXPECT_EQ(frameOf(model.sequences[Walk], 0, -0.5f), 3);
    EXPECT_EQ(frameOf(model.sequences[Swing], 128, 9), 2);
}

TEST_F(Skeleton, HitboxesMoveWithIt) {
    tip({Swing, 0});
    EXPECT_EQ(traceHitboxes(model, bones, {}, {50, 15, 10}, {-50, 15, 10}).fraction, 1);

    tip({Swing, 1});
    const Trace arm = traceHitboxes(model, bones, {}, {50, 15, 10}, {-50, 15, 10});
    EXPECT_EQ(arm.hitGroup, 5);
    EXPECT_TRUE(near(arm.end, {1 + kTraceGap, 15, 10}));
    EXPECT_TRUE(near(arm.plane.normal, {1, 0, 0}));
    EXPECT_TRUE(near(traceHitboxes(model, bones, {{-3, -1, -1}, {3, 1, 1}}, {50, 15, 10}, {-50, 15, 10}).end,
                     {4 + kTraceGap, 15, 10}));
    EXPECT_EQ(traceHitboxes(model, bones, {}, {0, -50, 9.5f}, {0, 50, 9.5f}).hitGroup, 0)
        << "the nearer of two";
}

}  // namespace
}  // namespace fl::world
