#include "lambdavr/frontend/display/steady_view.h"

#include <random>

#include <gtest/gtest.h>

#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"

namespace fl::frontend {
namespace {

TEST(SteadyView, ItIsLevelAndLosesATremor) {
    SteadyView steady;
    float widest = 0;
    for (int frame = 0; frame < 360; ++frame) {
        const float tremor = std::sin(static_cast<float>(frame) / 90 * 2 * kPi * 3);
        steady.follow(eyesOf(standingHead(90 + 2 * tremor, 0, 4))[0], 1.0 / 90);
        const Vec3 right = steady.view().pose.orientation * Vec3(1, 0, 0);
        if (frame > 180) widest = std::max(widest, glm::degrees(glm::distance(right, Vec3(0, 0, -1))));
    }
    EXPECT_LT(widest, 0.5f);
}

TEST(SteadyView, ItNeverLeavesTheEyesPicture) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> degrees(-90, 90);
    SteadyView steady;
    for (int frame = 0; frame < 1000; ++frame) {
        steady.follow(eyesOf(standingHead(2 * degrees(random), degrees(random), degrees(random)))[0], 0.01);
        const input::View view = steady.view();
        const Layer picture = steady.eyeLayer();
        const Vec3 eye = picture.pose.inverse() * view.pose.position;
        for (const float x : {view.fov.left, view.fov.right}) {
            for (const float y : {view.fov.down, view.fov.up}) {
                const Vec3 ray =
                    picture.pose.inverse() * (view.pose * Vec3(std::tan(x), std::tan(y), -1)) - eye;
                const Vec2 hit = eye - ray * eye.z / ray.z;
                ASSERT_TRUE(glm::all(glm::lessThan(glm::abs(hit), picture.metres / 2.0f))) << frame;
            }
        }
    }
}

}  // namespace
}  // namespace fl::frontend
