#include "lambdavr/frontend/render/head.h"

#include <algorithm>
#include <cmath>

namespace fl::render {
namespace {

struct Spread {
    float least = kPi;
    float most = -kPi;
};

std::array<Vec3, 4> cornerRaysOf(const Eye& eye) {
    const Vec4 side = glm::tan(Vec4(eye.fov.left, eye.fov.right, eye.fov.up, eye.fov.down));
    const auto ray = [&](float x, float y) { return eye.pose.orientation * Vec3(x, y, -1); };
    return {ray(side.x, side.z), ray(side.y, side.z), ray(side.x, side.w), ray(side.y, side.w)};
}

// The angles from `forward` towards `across` that the rays reach.
Spread spreadOf(std::span<const Vec3> rays, Vec3 forward, Vec3 across) {
    Spread spread;
    for (const Vec3& ray : rays) {
        const float angle = std::atan2(glm::dot(ray, across), glm::dot(ray, forward));
        spread = {std::min(spread.least, angle), std::max(spread.most, angle)};
    }
    return spread;
}

}  // namespace

Head::Head(std::span<const Eye> eyes) {
    const Pose& first = eyes.front().pose;
    const Pose& last = eyes.back().pose;
    position_ = (first.position + last.position) * 0.5f;
    radius_ = glm::distance(first.position, last.position) * 0.5f;

    orientation_ = glm::slerp(first.orientation, last.orientation, 0.5f);
    forward_ = orientation_ * Vec3(0, 0, -1);
    right_ = orientation_ * Vec3(1, 0, 0);

    // Eyes may be canted.
    std::array<Vec3, 8> corners;
    std::ranges::copy(cornerRaysOf(eyes.front()), corners.begin());
    std::ranges::copy(cornerRaysOf(eyes.back()), corners.begin() + 4);

    int side = 0;
    const auto addSide = [&](Vec3 inward) {
        for (int axis = 0; axis < 3; ++axis) {
            inward_[axis][side] = inward[axis];
            magnitude_[axis][side] = std::abs(inward[axis]);
        }
        distance_[side++] = std::min(glm::dot(inward, first.position), glm::dot(inward, last.position));
    };
    for (const Vec3& across : {right_, orientation_ * Vec3(0, 1, 0)}) {
        const auto [least, most] = spreadOf(corners, forward_, across);
        if (most - least >= kPi) continue;  // No pair of planes holds so wide a view.
        addSide(across * std::cos(least) - forward_ * std::sin(least));
        addSide(forward_ * std::sin(most) - across * std::cos(most));
    }
}

}  // namespace fl::render
