#include "lambdavr/frontend/display/floor_check.h"

#include <gtest/gtest.h>

namespace fl::frontend {
namespace {

class Floor : public testing::Test {
protected:
    // Holds the head that high above the runtime's floor, and returns how high it is above the one in use.
    float hold(float metres, int frames = 200) {
        for (int frame = 0; frame < frames; ++frame)
            floor_ = check_.follow(metres - floor_, 1.6f, 0.01).value_or(floor_);
        return metres - floor_;
    }

    FloorCheck check_;
    float floor_ = 0;
};

TEST_F(Floor, AWearerMaySitStandJumpAndLieDown) {
    for (const float metres : {1.0f, 1.95f, 0.15f}) EXPECT_EQ(hold(metres), metres);
    EXPECT_EQ(hold(2.5f, 30), 2.5f);
}

TEST_F(Floor, OneAtTheChinOrFarBelowIsCorrected) {
    EXPECT_NEAR(hold(0.3f), 1.6f, 1e-5);
    EXPECT_NEAR(hold(-0.7f), 0.6f, 1e-5);
    EXPECT_NEAR(hold(3), 1.6f, 1e-5);
    EXPECT_NEAR(hold(2), 0.6f, 1e-5);
}

TEST_F(Floor, AHeadsetThatStartedOnADeskGetsTheRuntimesFloorBack) {
    hold(0.7f);
    EXPECT_EQ(hold(1.2f), 1.2f);
}

TEST_F(Floor, ItIsJudgedAgainWhenTheHeadsetIsPutBackOn) {
    hold(1.7f);
    check_.expectUpright();
    EXPECT_NEAR(hold(0.3f), 1.6f, 1e-5);
}

}  // namespace
}  // namespace fl::frontend
