#include "lambdavr/frontend/display/steady_view.h"

#include <algorithm>
#include <cmath>

namespace fl::frontend {
namespace {

constexpr float kMostLagRadians = glm::radians(6.0f);
constexpr float kSettlingSeconds = 0.25f;

Quat withoutRoll(Quat orientation) {
    const Vec3 forward = orientation * Vec3(0, 0, -1);
    const float level = std::hypot(forward.x, forward.z);
    if (level < 0.2f) return orientation;
    return glm::angleAxis(std::atan2(-forward.x, -forward.z), Vec3(0, 1, 0)) *
           glm::angleAxis(std::atan2(forward.y, level), Vec3(1, 0, 0));
}

}  // namespace

void SteadyView::follow(const input::View& eye, double seconds) {
    eye_ = eye;
    const Quat head = eye.pose.orientation;
    const float share = 1 - std::exp(-static_cast<float>(seconds) / kSettlingSeconds);
    orientation_ = glm::normalize(glm::slerp(orientation_, withoutRoll(head), share));
    const float lag = 2 * std::acos(std::min(std::abs(glm::dot(head, orientation_)), 1.0f));
    if (lag > kMostLagRadians) orientation_ = glm::slerp(head, orientation_, kMostLagRadians / lag);
}

input::View SteadyView::view() const {
    constexpr float kAspect = 16.0f / 9;
    constexpr float kMargin = 1.4f * kMostLagRadians;  // The corners swing farther than the middle.
    const Fov& fov = eye_.fov;
    const float across = std::min(std::tan(std::min(-fov.left, fov.right) - kMargin),
                                  std::tan(std::min(-fov.down, fov.up) - kMargin) * kAspect);
    const Vec2 half = glm::atan(Vec2(across, across / kAspect));
    return {{orientation_, eye_.pose.position}, {-half.x, half.x, half.y, -half.y}};
}

Layer SteadyView::eyeLayer() const {
    const Vec2 min = glm::tan(Vec2(eye_.fov.left, eye_.fov.down));
    const Vec2 max = glm::tan(Vec2(eye_.fov.right, eye_.fov.up));
    return {Layer::Game, eye_.pose * Pose{.position = Vec3((min + max) / 2.0f, -1)}, max - min};
}

}  // namespace fl::frontend
