#include "render/head.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fl::render {
namespace {

struct Spread {
    float least = kPi;
    float most = -kPi;
};

// The angles from `forward` towards `across` that the corner rays of the eyes reach. Eyes may be canted.
Spread spreadOf(std::span<const Eye> eyes, Vec3 forward, Vec3 across) {
    Spread spread;
    for (const Eye& eye : eyes) {
        for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
            const Vec3 ray = rayThrough(eye, {1, 1}, corner);
            const float angle = std::atan2(glm::dot(ray, across), glm::dot(ray, forward));
            spread = {std::min(spread.least, angle), std::max(spread.most, angle)};
        }
    }
    return spread;
}

Vec4 planeBehindEyes(std::span<const Eye> eyes, Vec3 inward) {
    float distance = std::numeric_limits<float>::max();
    for (const Eye& eye : eyes) distance = std::min(distance, glm::dot(inward, eye.pose.position));
    return {inward, distance};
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

    size_t side = 0;
    for (const Vec3& across : {right_, orientation_ * Vec3(0, 1, 0)}) {
        const auto [least, most] = spreadOf(eyes, forward_, across);
        if (most - least >= kPi) continue;  // No pair of planes holds so wide a view.
        planes_[side++] = planeBehindEyes(eyes, across * std::cos(least) - forward_ * std::sin(least));
        planes_[side++] = planeBehindEyes(eyes, forward_ * std::sin(most) - across * std::cos(most));
    }
}

}  // namespace fl::render
