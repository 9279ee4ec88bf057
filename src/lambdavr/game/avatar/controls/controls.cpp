#include "lambdavr/game/avatar/controls/controls.h"

#include <algorithm>
#include <cmath>

#include "core/base/log.h"
#include "goldsrc/abi/constants.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::avatar {
namespace {

constexpr auto kButtonBits = std::to_array<std::pair<controls::Action, uint16_t>>({
    {controls::Action::Fire, abi::button::kAttack},
    {controls::Action::AltFire, abi::button::kAttack2},
    {controls::Action::Jump, abi::button::kJump},
    {controls::Action::Crouch, abi::button::kDuck},
    {controls::Action::Reload, abi::button::kReload},
});

constexpr auto kCommands = std::to_array<std::pair<controls::Action, std::string_view>>({
    {controls::Action::PreviousWeapon, "invprev\n"},
    {controls::Action::NextWeapon, "invnext\n"},
    {controls::Action::LastWeapon, "lastinv\n"},
    {controls::Action::Flashlight, "impulse 100\n"},
    {controls::Action::Recentre, "vr_recentre\n"},
});

float turnOf(const controls::Deeds& deeds, const Preferences& preferences, float seconds) {
    if (preferences.snapDegrees == 0)
        return axisOf(deeds, controls::Action::TurnLeft, controls::Action::TurnRight, 1.5f) *
               preferences.turnDegreesPerSecond * seconds;
    if (deeds.began(controls::Action::TurnLeft)) return preferences.snapDegrees;
    return deeds.began(controls::Action::TurnRight) ? -preferences.snapDegrees : 0;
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

Intent Controls::read(const input::Input& input, const Preferences& preferences, const Situation& situation,
                      double seconds) {
    const float step = controls::gestureSecondsOf(seconds);
    const input::Side weaponHand = preferences.weaponHand;
    const controls::Layout layout{input.controller, weaponHand, preferences.moveStick, preferences.bindings};
    const controls::Contexts contexts = contextsOf(input, weaponHand, situation);
    const controls::Deeds deeds = gestures_.read(input, layout, contexts, step);
    reachedBackpack_ = !atBackpack_ && contexts.has(controls::Context::WeaponHandBehindHead);
    atBackpack_ = contexts.has(controls::Context::WeaponHandBehindHead);
    if (preferences.logsInput) {
        for (const controls::ControlRow* row : deeds.begun)
            logInfo("[vr] {} -> {}{}", controls::inputNameOf(*row, layout), situation.inMenu ? "menu " : "",
                    controls::labelOf(row->action));
    }

    Intent intent;
    intent.weaponHand = weaponHand;
    if (situation.inMenu) return intent;

    intent.command = commandOf(deeds);
    intent.turnDegrees = turnOf(deeds, preferences, step);
    intent.teleports = deeds.held(controls::Action::Teleport);
    intent.weaponWheel = deeds.held(controls::Action::WeaponWheel);
    intent.climbs[weaponHand] = deeds.held(controls::Action::ClimbWithWeaponHand);
    intent.climbs[controls::opposite(weaponHand)] = deeds.held(controls::Action::ClimbWithOtherHand);
    intent.hands = {.weaponHandUses = deeds.held(controls::Action::Use),
                    .otherHandUses = deeds.held(controls::Action::UseWithOtherHand),
                    .steadies = deeds.held(controls::Action::Steady),
                    .backpack = deeds.held(controls::Action::Backpack),
                    .laser = deeds.held(controls::Action::Laser)};
    for (const auto& [action, text] : kCommands) {
        if (deeds.began(action)) intent.commands += text;
    }
    return intent;
}

controls::Contexts Controls::contextsOf(const input::Input& input, input::Side weaponHand,
                                        const Situation& situation) {
    constexpr float kTogetherMetres = 0.35f;
    constexpr float kApartMetres = 0.55f;
    controls::Contexts contexts;
    contexts.set(situation.inMenu ? controls::Context::Menu : controls::Context::Game);
    if (situation.inMenu) return contexts;

    const input::Hand& weapon = input.hands[weaponHand];
    const input::Hand& other = input.hands[controls::opposite(weaponHand)];
    handsTogether_ = weapon.grip && other.grip &&
                     glm::distance(weapon.grip->position, other.grip->position) <
                         (handsTogether_ ? kApartMetres : kTogetherMetres);

    if (situation.handOnLadder[weaponHand]) {
        contexts.set(controls::Context::WeaponHandOnLadder);
    } else if (controls::isBehindHead(weapon, input.head)) {
        contexts.set(controls::Context::WeaponHandBehindHead);
    }
    if (situation.handOnLadder[controls::opposite(weaponHand)]) {
        contexts.set(controls::Context::OtherHandOnLadder);
    } else if (controls::isBehindHead(other, input.head) && !situation.multiplayer) {
        contexts.set(controls::Context::OtherHandBehindHead);
    } else if (handsTogether_) {
        contexts.set(controls::Context::OtherHandNearWeapon);
    }
    contexts.set(controls::Context::Teleporting, situation.mayTeleport);
    contexts.set(controls::Context::Multiplayer, situation.multiplayer);
    return contexts;
}

protocol::PlayerCommand Controls::commandOf(const controls::Deeds& deeds) {
    constexpr float kCurve = 2.2f;
    const Vec2 stick(deeds.amount(controls::Action::MoveRight) - deeds.amount(controls::Action::MoveLeft),
                     deeds.amount(controls::Action::MoveForward) - deeds.amount(controls::Action::MoveBack));
    const Vec2 move = deeds.held(controls::Action::Teleport) ? Vec2(0) : controls::shaped(stick, kCurve);
    protocol::PlayerCommand command{.forwardMove = move.y * kRunUnitsPerSecond,
                                    .rightMove = move.x * kRunUnitsPerSecond,
                                    .buttons = directionBits(move)};
    for (const auto& [action, bit] : kButtonBits) {
        if (deeds.held(action)) command.buttons |= bit;
    }
    if (deeds.began(controls::Action::ToggleCrouch)) crouching_ = !crouching_;
    if (deeds.began(controls::Action::Crouch)) crouching_ = false;
    if (crouching_) command.buttons |= abi::button::kDuck;
    if (deeds.began(controls::Action::Scoreboard)) showingScores_ = !showingScores_;
    if (showingScores_) command.buttons |= abi::button::kScore;
    return command;
}

}  // namespace fl::avatar
