#include "lambdavr/frontend/frames/stage_motion.h"

#include <gtest/gtest.h>

namespace fl::frontend {
namespace {

const Pose kHead{.position = {0.5f, 1.6f, 0}};
const scene::Rig kNorth{{100, 200, 0}, 90};

TEST(StageMotion, IsInMetresAndInTheStagesAxes) {
    const Pose onALift = stageMotion(kNorth, {{100, 204, 2}, 90}, kHead);
    EXPECT_LT(glm::distance(onALift.position, Vec3(0, 0.05f, -0.1f)), 1e-5f);
}

TEST(StageMotion, TakesAPointOfThisStageToTheSamePlaceOnTheLast) {
    const scene::Rig turned{{103, 201, 0}, 86};
    const Pose motion = stageMotion(kNorth, turned, kHead);
    EXPECT_LT(motion.orientation.y, 0);  // To the right.
    EXPECT_LT(glm::distance(kNorth.toMap(motion * kHead).position, turned.toMap(kHead).position), 1e-3f);
}

TEST(StageMotion, IsNoneAcrossATeleportOrASnapTurn) {
    for (const scene::Rig& after : {scene::Rig{{100, 260, 0}, 90}, scene::Rig{{100, 200, 0}, 105}}) {
        const Pose motion = stageMotion(kNorth, after, kHead);
        EXPECT_TRUE(motion.position == Vec3(0) && motion.orientation == Quat());
    }
}

}  // namespace
}  // namespace fl::frontend
