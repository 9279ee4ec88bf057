#include "lambdavr/frontend/frames/stage_motion.h"

#include <gtest/gtest.h>

namespace fl::frontend {
namespace {

struct StageMotion : testing::Test {
    const Pose head{.position = {0.5f, 1.6f, 0}};
    const scene::Rig north{{100, 200, 0}, 90};
};

TEST_F(StageMotion, IsInMetresAndInTheStagesAxes) {
    const Pose onALift = stageMotion(north, {{100, 204, 2}, 90}, head);
    EXPECT_LT(glm::distance(onALift.position, Vec3(0, 0.05f, -0.1f)), 1e-5f);
}

TEST_F(StageMotion, TakesAPointOfThisStageToTheSamePlaceOnTheLast) {
    const scene::Rig turned{{103, 201, 0}, 86};
    const Pose motion = stageMotion(north, turned, head);
    EXPECT_LT(motion.orientation.y, 0);  // To the right.
    EXPECT_LT(glm::distance(north.toMap(motion * head).position, turned.toMap(head).position), 1e-3f);
}

TEST_F(StageMotion, IsNoneAcrossATeleportOrASnapTurn) {
    for (const scene::Rig& after : {scene::Rig{{100, 260, 0}, 90}, scene::Rig{{100, 200, 0}, 105}}) {
        const Pose motion = stageMotion(north, after, head);
        EXPECT_TRUE(motion.position == Vec3(0) && motion.orientation == Quat());
    }
}

}  // namespace
}  // namespace fl::frontend
