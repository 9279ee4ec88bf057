#include "vr/controls.h"

#include <cmath>

#include "abi/constants.h"

namespace fl::vr {
namespace {

using xr::Button;

struct HeldButton {
    Button button;
    uint16_t bit;
};

// The layout of Half-Life's own gamepad configuration, with the weapon hand's grip as a second use button.
constexpr std::array<HeldButton, 7> kHeldButtons{{
    {Button::RightTrigger, abi::button::kAttack},
    {Button::LeftTrigger, abi::button::kAttack2},
    {Button::A, abi::button::kJump},
    {Button::B, abi::button::kDuck},
    {Button::X, abi::button::kUse},
    {Button::RightGrip, abi::button::kUse},
    {Button::Y, abi::button::kReload},
}};

struct PressedButton {
    Button button;
    const char* command;
};

constexpr std::array<PressedButton, 6> kPressedButtons{{
    {Button::LeftBumper, "invprev\n"},
    {Button::RightBumper, "invnext\n"},
    {Button::DpadLeft, "invprev\n"},
    {Button::DpadRight, "invnext\n"},
    {Button::DpadUp, "lastinv\n"},
    {Button::RightStickClick, "impulse 100\n"},  // The flashlight.
}};

constexpr float kRunUnitsPerSecond = 320;
constexpr float kSnapDegrees = 45;

// Nothing inside the dead zone, and a curve that leaves most of the travel to walking pace.
Vec2 shapeMove(Vec2 stick) {
    constexpr float kDeadZone = 0.2f;
    constexpr float kCurve = 2.2f;
    const float reach = glm::length(stick);
    if (reach <= kDeadZone) return {};
    return stick / reach * std::pow((std::min(reach, 1.0f) - kDeadZone) / (1 - kDeadZone), kCurve);
}

// Ladders and trains read these instead of the analog move. Each covers 135 degrees of the stick's circle,
// so a push that is roughly forward does not also climb sideways.
uint16_t directionBits(Vec2 move) {
    const float threshold = glm::length(move) * std::sin(kPi / 8);
    uint16_t bits = 0;
    if (move.y > threshold) bits |= abi::button::kForward;
    if (move.y < -threshold) bits |= abi::button::kBack;
    if (move.x > threshold) bits |= abi::button::kMoveRight;
    if (move.x < -threshold) bits |= abi::button::kMoveLeft;
    return bits;
}

}  // namespace

Intent Controls::read(const xr::Input& input) {
    const Vec2 move = shapeMove(input.hands[xr::Left].stick);
    protocol::PlayerCommand command{.forwardMove = move.y * kRunUnitsPerSecond,
                                    .rightMove = move.x * kRunUnitsPerSecond,
                                    .buttons = directionBits(move)};
    for (const auto& [button, bit] : kHeldButtons) {
        if (input.buttons.held(button)) command.buttons |= bit;
    }

    const auto pressed = [&](Button button) { return input.buttons.held(button) && !before_.held(button); };
    std::string commands;
    for (const auto& [button, text] : kPressedButtons) {
        if (pressed(button)) commands += text;
    }
    if (pressed(Button::LeftStickClick)) crouching_ = !crouching_;
    if (crouching_) command.buttons |= abi::button::kDuck;
    before_ = input.buttons;

    return {.command = command,
            .turnDegrees = snapTurn(input.hands[xr::Right].stick.x),
            .commands = std::move(commands)};
}

float Controls::snapTurn(float stick) {
    constexpr float kFires = 0.7f;
    constexpr float kRearms = 0.1f;
    if (std::abs(stick) < kRearms) turnArmed_ = true;
    if (!turnArmed_ || std::abs(stick) < kFires) return 0;
    turnArmed_ = false;
    return stick > 0 ? -kSnapDegrees : kSnapDegrees;
}

}  // namespace fl::vr
