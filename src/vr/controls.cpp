#include "vr/controls.h"

#include <algorithm>
#include <cmath>

#include "abi/constants.h"
#include "base/log.h"
#include "wearer/control_help.h"

namespace fl::vr {
namespace {

constexpr auto kButtonBits = std::to_array<std::pair<Action, uint16_t>>({
    {Action::Fire, abi::button::kAttack},
    {Action::AltFire, abi::button::kAttack2},
    {Action::Jump, abi::button::kJump},
    {Action::Crouch, abi::button::kDuck},
    {Action::Reload, abi::button::kReload},
});

constexpr auto kCommands = std::to_array<std::pair<Action, std::string_view>>({
    {Action::PreviousWeapon, "invprev\n"},
    {Action::NextWeapon, "invnext\n"},
    {Action::LastWeapon, "lastinv\n"},
    {Action::Flashlight, "impulse 100\n"},
    {Action::QuickSave, "savequick\n"},
    {Action::QuickLoad, "loadquick\n"},
    {Action::Recentre, "vr_recentre\n"},
    {Action::SetHeight, "vr_set_height\n"},
});

// Nothing inside the dead zone, and a curve that leaves most of the travel to a slow pace.
Vec2 shaped(Vec2 stick, float curve) {
    const float reach = glm::length(stick);
    if (reach <= kDeadZone) return {};
    return stick / reach * std::pow((std::min(reach, 1.0f) - kDeadZone) / (1 - kDeadZone), curve);
}

float axisOf(const Deeds& deeds, Action positive, Action negative, float curve) {
    return shaped({deeds.amount(positive) - deeds.amount(negative), 0}, curve).x;
}

float turnOf(const Deeds& deeds, const Settings& settings, float seconds) {
    if (settings.snapDegrees == 0)
        return axisOf(deeds, Action::TurnLeft, Action::TurnRight, 1.5f) * settings.turnDegreesPerSecond *
               seconds;
    if (deeds.began(Action::TurnLeft)) return settings.snapDegrees;
    return deeds.began(Action::TurnRight) ? -settings.snapDegrees : 0;
}

// Forward is taken level, so that looking at the floor does not put the chest behind the head.
bool isBehindHead(const xr::Hand& hand, const Pose& head) {
    constexpr float kReachMetres = 0.4f;
    constexpr float kCosineOf120 = -0.5f;
    if (!hand.grip) return false;
    const Vec3 offset = hand.grip->position - head.position;
    const Vec3 forward = glm::cross(Vec3(0, 1, 0), head.orientation * Vec3(1, 0, 0));
    const Vec3 level(offset.x, 0, offset.z);
    return glm::length(offset) < kReachMetres &&
           glm::dot(level, forward) < kCosineOf120 * glm::length(level) * glm::length(forward);
}

}  // namespace

// Each bit covers 135 degrees of the stick's circle, so a push that is roughly forward is only forward.
uint16_t directionBits(Vec2 move) {
    const float threshold = glm::length(move) * std::sin(kPi / 8);
    uint16_t bits = 0;
    if (move.y > threshold) bits |= abi::button::kForward;
    if (move.y < -threshold) bits |= abi::button::kBack;
    if (move.x > threshold) bits |= abi::button::kMoveRight;
    if (move.x < -threshold) bits |= abi::button::kMoveLeft;
    return bits;
}

Intent Controls::read(const xr::Input& input, const Settings& settings, const Situation& situation,
                      double seconds) {
    // A stall, such as a load, must not turn a tap into a hold.
    const float step = std::min(static_cast<float>(seconds), 0.1f);
    const xr::Side weaponHand = settings.weaponHand;
    const Layout layout{input.controller, weaponHand, settings.moveStick};
    const Contexts contexts = contextsOf(input, weaponHand, situation);
    const Deeds deeds = gestures_.read(input, layout, contexts, step);
    reachedBackpack_ = !atBackpack_ && contexts.has(Context::WeaponHandBehindHead);
    atBackpack_ = contexts.has(Context::WeaponHandBehindHead);
    if (settings.logsInput) {
        for (const ControlRow* row : deeds.begun)
            logInfo("[vr] {} -> {}{}", inputNameOf(*row, layout), situation.inMenu ? "menu " : "",
                    labelOf(row->action));
    }

    Intent intent;
    intent.weaponHand = weaponHand;
    intent.menu = menuKeysOf(deeds, step);
    if (situation.inMenu) return intent;

    intent.command = commandOf(deeds);
    intent.turnDegrees = turnOf(deeds, settings, step);
    intent.teleports = deeds.held(Action::Teleport);
    intent.weaponWheel = deeds.held(Action::WeaponWheel);
    intent.climbs[weaponHand] = deeds.held(Action::ClimbWithWeaponHand);
    intent.climbs[opposite(weaponHand)] = deeds.held(Action::ClimbWithOtherHand);
    intent.hands = {.weaponHandUses = deeds.held(Action::Use),
                    .otherHandUses = deeds.held(Action::UseWithOtherHand),
                    .steadies = deeds.held(Action::Steady),
                    .backpack = deeds.held(Action::Backpack),
                    .laser = deeds.held(Action::Laser)};
    for (const auto& [action, text] : kCommands) {
        if (deeds.began(action)) intent.commands += text;
    }
    return intent;
}

Contexts Controls::contextsOf(const xr::Input& input, xr::Side weaponHand, const Situation& situation) {
    constexpr float kTogetherMetres = 0.35f;
    constexpr float kApartMetres = 0.55f;
    Contexts contexts;
    contexts.set(situation.inMenu ? Context::Menu : Context::Game);
    if (situation.inMenu) return contexts;

    const xr::Hand& weapon = input.hands[weaponHand];
    const xr::Hand& other = input.hands[opposite(weaponHand)];
    handsTogether_ = weapon.grip && other.grip &&
                     glm::distance(weapon.grip->position, other.grip->position) <
                         (handsTogether_ ? kApartMetres : kTogetherMetres);

    if (situation.handOnLadder[weaponHand]) {
        contexts.set(Context::WeaponHandOnLadder);
    } else if (isBehindHead(weapon, input.head)) {
        contexts.set(Context::WeaponHandBehindHead);
    }
    if (situation.handOnLadder[opposite(weaponHand)]) {
        contexts.set(Context::OtherHandOnLadder);
    } else if (isBehindHead(other, input.head) && !situation.multiplayer) {
        contexts.set(Context::OtherHandBehindHead);
    } else if (handsTogether_) {
        contexts.set(Context::OtherHandNearWeapon);
    }
    contexts.set(Context::Teleporting, situation.mayTeleport);
    contexts.set(Context::Multiplayer, situation.multiplayer);
    return contexts;
}

MenuKeys Controls::menuKeysOf(const Deeds& deeds, float seconds) {
    constexpr float kFirstRepeatSeconds = 0.4f;
    constexpr float kRepeatSeconds = 0.1f;
    secondsToRepeat_ = deeds.begun.empty() ? secondsToRepeat_ - seconds : kFirstRepeatSeconds;
    const bool repeats = secondsToRepeat_ <= 0;
    if (repeats) secondsToRepeat_ = kRepeatSeconds;
    const auto arrow = [&](Action action) { return deeds.began(action) || (repeats && deeds.held(action)); };
    return {.toggle = deeds.began(Action::Pause),
            .confirm = deeds.began(Action::MenuConfirm),
            .back = deeds.began(Action::MenuBack),
            .up = arrow(Action::MenuUp),
            .down = arrow(Action::MenuDown),
            .left = arrow(Action::MenuLeft),
            .right = arrow(Action::MenuRight),
            .previousTab = deeds.began(Action::MenuPreviousTab),
            .nextTab = deeds.began(Action::MenuNextTab),
            .clicking = deeds.held(Action::MenuClick),
            .scroll = axisOf(deeds, Action::MenuScrollUp, Action::MenuScrollDown, 1)};
}

protocol::PlayerCommand Controls::commandOf(const Deeds& deeds) {
    constexpr float kCurve = 2.2f;
    const Vec2 stick(deeds.amount(Action::MoveRight) - deeds.amount(Action::MoveLeft),
                     deeds.amount(Action::MoveForward) - deeds.amount(Action::MoveBack));
    const Vec2 move = deeds.held(Action::Teleport) ? Vec2(0) : shaped(stick, kCurve);
    protocol::PlayerCommand command{.forwardMove = move.y * kRunUnitsPerSecond,
                                    .rightMove = move.x * kRunUnitsPerSecond,
                                    .buttons = directionBits(move)};
    for (const auto& [action, bit] : kButtonBits) {
        if (deeds.held(action)) command.buttons |= bit;
    }
    if (deeds.began(Action::ToggleCrouch)) crouching_ = !crouching_;
    if (deeds.began(Action::Crouch)) crouching_ = false;
    if (crouching_) command.buttons |= abi::button::kDuck;
    if (deeds.began(Action::Scoreboard)) showingScores_ = !showingScores_;
    if (showingScores_) command.buttons |= abi::button::kScore;
    return command;
}

}  // namespace fl::vr
