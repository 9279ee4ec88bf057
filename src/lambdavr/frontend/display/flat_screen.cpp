#include "lambdavr/frontend/display/flat_screen.h"

#include <cmath>

#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/laser.h"

namespace fl::frontend {
namespace {

// 67 degrees wide: all of it is seen without turning the head.
constexpr float kDistanceMetres = 3;
constexpr float kWidthMetres = 4;

}  // namespace

Fov screenFov(IVec2 size) {
    constexpr float kTanUp = 0.75f;
    const float side = std::atan(kTanUp * static_cast<float>(size.x) / static_cast<float>(size.y));
    return {-side, side, std::atan(kTanUp), -std::atan(kTanUp)};
}

FlatScreen::FlatScreen(const Pose& head)
    : pose_(screenBefore(head, kDistanceMetres)), heightMetres_(head.position.y) {
    const Vec3 back = pose_.orientation * Vec3(0, 0, 1);
    degrees_.x = glm::degrees(std::atan2(back.x, back.z));
}

void FlatScreen::hangBefore(const Pose& head) {
    pose_ = screenBefore(head, kDistanceMetres);
}

input::Input FlatScreen::steer(input::Input input, input::Side turnStick, double seconds) {
    constexpr float kDegreesPerSecond = 180;
    constexpr float kDeadZone = 0.15f;
    if (outOfSight(pose_, input.head)) hangBefore(input.head);

    const Vec2 push = std::exchange(input.hands[turnStick].stick, {});
    if (const float reach = glm::length(push); reach > kDeadZone)
        degrees_ += Vec2(-push.x, push.y) * (reach * kDegreesPerSecond * static_cast<float>(seconds));
    degrees_ = {glm::mod(degrees_.x, 360.0f), glm::clamp(degrees_.y, -89.0f, 89.0f)};

    heightMetres_ = input.head.position.y;
    input.head = view().pose;
    for (input::Hand& hand : input.hands) hand = {.stick = hand.stick};
    return input;
}

input::View FlatScreen::view() const {
    return {{standingHead(degrees_.x, degrees_.y).orientation, {0, heightMetres_, 0}}, window().fov};
}

scene::Window FlatScreen::window() {
    const IVec2 size(1280, 720);
    return {size, screenFov(size)};
}

Layer FlatScreen::layer() const {
    const Vec2 size = window().size;
    return {Layer::Game, pose_, size * (kWidthMetres / size.x)};
}

}  // namespace fl::frontend
