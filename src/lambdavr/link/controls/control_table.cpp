#include "lambdavr/link/controls/control_table.h"

#include <array>

#include "core/console/cvars.h"

namespace fl::controls {
namespace {

constexpr uint8_t kFrame = bitOf(input::Controller::Frame);
constexpr uint8_t kIndex = bitOf(input::Controller::Index);
constexpr uint8_t kTouch = bitOf(input::Controller::Touch);
constexpr uint8_t kSimple = bitOf(input::Controller::Simple);
constexpr uint8_t kKeys = bitOf(input::Controller::Keyboard);
constexpr uint8_t kNoDpad = kIndex | kTouch;
constexpr uint8_t kSticks = kFrame | kNoDpad;

constexpr bool kAlias = true;

using enum Context;
using enum Gesture;
using C = Control;
using A = Action;

// The Frame's layout is Half-Life's own for gamepads, with grips for hands. Its turn stick has nothing on up
// or down, so that turning cannot set anything off. Controllers with fewer buttons do not have that luxury.
constexpr auto kRows = std::to_array<ControlRow>({
    {kSticks | kKeys, Game, C::MoveUp, Press, A::MoveForward},
    {kSticks | kKeys, Game, C::MoveDown, Press, A::MoveBack},
    {kSticks | kKeys, Game, C::MoveLeft, Press, A::MoveLeft},
    {kSticks | kKeys, Game, C::MoveRight, Press, A::MoveRight},
    {kSticks, Teleporting, C::MoveUp, Press, A::Teleport},
    {kSticks, Game, C::TurnLeft, Press, A::TurnLeft},
    {kSticks, Game, C::TurnRight, Press, A::TurnRight},

    {kSticks | kKeys | kSimple, Game, C::WeaponTrigger, Press, A::Fire},
    {kSticks | kKeys, Game, C::OtherTrigger, Press, A::AltFire},
    {kSticks | kKeys, Game, C::A, Press, A::Jump},
    {kSticks | kKeys, Game, C::B, Press, A::Crouch},
    {kSticks | kKeys, Game, C::X, Press, A::Use},
    {kSticks | kKeys, Game, C::Y, Press, A::Reload},

    {kSticks, Game, C::WeaponGrip, Press, A::Use, kAlias},
    {kSticks, WeaponHandBehindHead, C::WeaponGrip, Press, A::Backpack},
    {kSticks, WeaponHandOnLadder, C::WeaponGrip, Press, A::ClimbWithWeaponHand},
    {kSticks, Game, C::OtherGrip, Press, A::UseWithOtherHand},
    {kSticks, OtherHandNearWeapon, C::OtherGrip, Press, A::Steady},
    {kSticks, OtherHandOnLadder, C::OtherGrip, Press, A::ClimbWithOtherHand},

    {kFrame | kKeys, Game, C::LeftBumper, Press, A::PreviousWeapon},
    {kFrame | kKeys, Game, C::RightBumper, Press, A::NextWeapon},
    {kFrame | kKeys, Game, C::DpadLeft, Press, A::PreviousWeapon, kAlias},
    {kFrame | kKeys, Game, C::DpadRight, Press, A::NextWeapon, kAlias},
    {kFrame, Game, C::DpadUp, Tap, A::LastWeapon},
    {kFrame, Game, C::DpadUp, HoldBriefly, A::WeaponWheel},
    {kFrame | kKeys, Game, C::DpadDown, Press, A::Laser},

    {kNoDpad, Game, C::TurnDown, Tap, A::PreviousWeapon},
    {kNoDpad, Game, C::TurnUp, Tap, A::NextWeapon},
    {kNoDpad, Game, C::TurnUp, HoldBriefly, A::WeaponWheel},
    {kNoDpad, Game, C::TurnDown, HoldBriefly, A::Laser},
    {kNoDpad, OtherHandBehindHead, C::Y, Press, A::LastWeapon},

    {kSticks | kSimple, Game, C::Menu, Tap, A::Pause},
    {kSticks | kSimple, Game, C::Menu, HoldHalfSecond, A::QuickSave},
    {kTouch, OtherHandBehindHead, C::Menu, Tap, A::QuickLoad},
    {kTouch, Multiplayer, C::Menu, Tap, A::Scoreboard},

    {kSticks, Game, C::TurnClick, Tap, A::Flashlight},
    {kSticks, OtherHandBehindHead, C::TurnClick, Tap, A::QuickSave, kAlias},
    {kFrame | kIndex, Game, C::View, Tap, A::Flashlight, kAlias},
    {kFrame | kIndex, OtherHandBehindHead, C::View, Tap, A::QuickLoad},
    {kFrame | kIndex, Multiplayer, C::View, Tap, A::Scoreboard},
    {kFrame | kIndex, Game, C::View, HoldOneSecond, A::Recentre},
    {kFrame | kIndex, Game, C::View, HoldThreeSeconds, A::SetHeight},

    // Some runtimes keep Menu and View to themselves, so the stick clicks can do their work.
    {kSticks, Game, C::MoveClick, Tap, A::ToggleCrouch},
    {kSticks, Game, C::MoveClick, HoldHalfSecond, A::Pause, kAlias},
    {kFrame | kIndex, Game, C::TurnClick, HoldOneSecond, A::Recentre, kAlias},
    {kFrame | kIndex, Game, C::TurnClick, HoldThreeSeconds, A::SetHeight, kAlias},
    {kTouch, Game, C::TurnClick, HoldOneSecond, A::Recentre},
    {kTouch, Game, C::TurnClick, HoldThreeSeconds, A::SetHeight},

    {kSimple, Game, C::OtherTrigger, Press, A::MoveForward},
    {kSimple, Teleporting, C::OtherTrigger, Press, A::Teleport},
    {kSimple, Game, C::View, Press, A::Use},

    {kKeys, Game, C::MoveClick, Press, A::ToggleCrouch},
    {kKeys, Game, C::TurnClick, Press, A::Flashlight},
    {kKeys, Game, C::View, Press, A::LastWeapon},
    {kKeys, Game, C::Menu, Press, A::Pause},
    {kKeys, Multiplayer, C::WeaponGrip, Press, A::Scoreboard},

    {kSticks | kKeys | kSimple, Menu, C::WeaponTrigger, Press, A::MenuClick},
    {kSticks | kKeys, Menu, C::A, Press, A::MenuConfirm},
    {kSticks, Menu, C::B, Press, A::MenuBack},
    {kSticks, Menu, C::Menu, Tap, A::MenuBack, kAlias},
    {kFrame | kIndex, Menu, C::View, Tap, A::MenuBack, kAlias},
    {kKeys | kSimple, Menu, C::Menu, Press, A::MenuBack},

    {kFrame | kKeys, Menu, C::DpadUp, Press, A::MenuUp},
    {kFrame | kKeys, Menu, C::DpadDown, Press, A::MenuDown},
    {kFrame | kKeys, Menu, C::DpadLeft, Press, A::MenuLeft},
    {kFrame | kKeys, Menu, C::DpadRight, Press, A::MenuRight},
    {kFrame, Menu, C::MoveUp, Press, A::MenuUp, kAlias},
    {kFrame, Menu, C::MoveDown, Press, A::MenuDown, kAlias},
    {kFrame, Menu, C::MoveLeft, Press, A::MenuLeft, kAlias},
    {kFrame, Menu, C::MoveRight, Press, A::MenuRight, kAlias},
    {kNoDpad, Menu, C::MoveUp, Press, A::MenuUp},
    {kNoDpad, Menu, C::MoveDown, Press, A::MenuDown},
    {kNoDpad, Menu, C::MoveLeft, Press, A::MenuLeft},
    {kNoDpad, Menu, C::MoveRight, Press, A::MenuRight},

    {kFrame, Menu, C::LeftBumper, Press, A::MenuPreviousTab},
    {kFrame, Menu, C::RightBumper, Press, A::MenuNextTab},
    {kNoDpad | kKeys, Menu, C::OtherGrip, Press, A::MenuPreviousTab},
    {kNoDpad | kKeys, Menu, C::WeaponGrip, Press, A::MenuNextTab},
    {kSticks, Menu, C::TurnUp, Press, A::MenuScrollUp},
    {kSticks, Menu, C::TurnDown, Press, A::MenuScrollDown},
    {kKeys, Menu, C::LeftBumper, Press, A::MenuScrollUp},
    {kKeys, Menu, C::RightBumper, Press, A::MenuScrollDown},
});

}  // namespace

std::span<const ControlRow> controlTable() {
    return kRows;
}

float holdSecondsOf(Gesture gesture) {
    switch (gesture) {
        case HoldBriefly: return 0.3f;
        case HoldHalfSecond: return 0.5f;
        case HoldOneSecond: return 1;
        case HoldThreeSeconds: return 3;
        default: return 0;
    }
}

Source sourceOf(Control control, Layout layout) {
    using input::Button;
    if (layout.controller == input::Controller::Keyboard) layout = {};  // Keys do not change sides.
    const input::Side weapon = layout.weaponHand;
    const input::Side move = layout.moveStick;
    const auto on = [](input::Side side, Button left, Button right) -> Source {
        return {side == input::Left ? left : right};
    };
    switch (control) {
        case C::WeaponTrigger: return on(weapon, Button::LeftTrigger, Button::RightTrigger);
        case C::OtherTrigger: return on(opposite(weapon), Button::LeftTrigger, Button::RightTrigger);
        case C::WeaponGrip: return on(weapon, Button::LeftGrip, Button::RightGrip);
        case C::OtherGrip: return on(opposite(weapon), Button::LeftGrip, Button::RightGrip);
        case C::MoveClick: return on(move, Button::LeftStickClick, Button::RightStickClick);
        case C::TurnClick: return on(opposite(move), Button::LeftStickClick, Button::RightStickClick);
        case C::A: return {Button::A};
        case C::B: return {Button::B};
        case C::X: return {Button::X};
        case C::Y: return {Button::Y};
        case C::Menu: return {Button::Menu};
        case C::View: return {Button::View};
        case C::LeftBumper: return {Button::LeftBumper};
        case C::RightBumper: return {Button::RightBumper};
        case C::DpadUp: return {Button::DpadUp};
        case C::DpadDown: return {Button::DpadDown};
        case C::DpadLeft: return {Button::DpadLeft};
        case C::DpadRight: return {Button::DpadRight};
        case C::MoveUp: return {{}, move, {0, 1}};
        case C::MoveDown: return {{}, move, {0, -1}};
        case C::MoveLeft: return {{}, move, {-1, 0}};
        case C::MoveRight: return {{}, move, {1, 0}};
        case C::TurnUp: return {{}, opposite(move), {0, 1}};
        case C::TurnDown: return {{}, opposite(move), {0, -1}};
        case C::TurnLeft: return {{}, opposite(move), {-1, 0}};
        case C::TurnRight: return {{}, opposite(move), {1, 0}};
    }
    return {};
}

Layout layoutOf(input::Controller controller, const console::Cvars& cvars) {
    if (controller == input::Controller::Keyboard) return {controller};
    return {controller, cvars.value("vr_weapon_hand") != 0 ? input::Left : input::Right,
            cvars.value("vr_move_stick") != 0 ? input::Right : input::Left};
}

}  // namespace fl::controls
