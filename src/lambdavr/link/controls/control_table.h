// What every input of every controller means, until the player rebinds it. The game, its help picture and
// docs/manual/controls.md all read this.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/input/input.h"

namespace fl::console {
class Cvars;
}

namespace fl::controls {

// An input by its role. Triggers and grips go with the weapon hand; sticks with the choice of movement stick.
enum class Control {
    WeaponTrigger,
    OtherTrigger,
    WeaponGrip,
    OtherGrip,
    MoveClick,
    TurnClick,
    A,
    B,
    X,
    Y,
    Menu,
    View,
    LeftBumper,
    RightBumper,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    MoveUp,
    MoveDown,
    MoveLeft,
    MoveRight,
    TurnUp,
    TurnDown,
    TurnLeft,
    TurnRight,
};

constexpr size_t kControlCount = static_cast<size_t>(Control::TurnRight) + 1;

enum class Gesture {
    Press,  // From the moment that it is down.
    Tap,    // Let go before any hold of the same control has begun.
    HoldBriefly,
    HoldHalfSecond,
    HoldOneSecond,
    HoldThreeSeconds,
};

// Zero for a press or a tap.
float holdSecondsOf(Gesture gesture);

// Those after Game replace a row of Game's with the same control and gesture. They are judged at the press.
enum class Context {
    Menu,
    Game,
    WeaponHandBehindHead,
    WeaponHandOnLadder,
    OtherHandBehindHead,  // Never in multiplayer.
    OtherHandOnLadder,
    OtherHandNearWeapon,
    Teleporting,
    Multiplayer,
};

constexpr size_t kContextCount = static_cast<size_t>(Context::Multiplayer) + 1;

enum class Action {
    MoveForward,
    MoveBack,
    MoveLeft,
    MoveRight,
    TurnLeft,
    TurnRight,
    Teleport,
    Jump,
    Crouch,
    ToggleCrouch,
    ClimbWithWeaponHand,
    ClimbWithOtherHand,
    Use,
    UseWithOtherHand,
    Fire,
    AltFire,
    Reload,
    Steady,
    Laser,
    Flashlight,
    PreviousWeapon,
    NextWeapon,
    LastWeapon,
    WeaponWheel,
    Backpack,
    Pause,
    QuickSave,
    QuickLoad,
    Scoreboard,
    Recentre,
    SetHeight,
    MenuClick,
    MenuConfirm,
    MenuBack,
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    MenuPreviousTab,
    MenuNextTab,
    MenuScrollUp,
    MenuScrollDown,
};

constexpr size_t kActionCount = static_cast<size_t>(Action::MenuScrollDown) + 1;

constexpr uint8_t bitOf(input::Controller controller) {
    return static_cast<uint8_t>(1U << static_cast<unsigned>(controller));
}

struct ControlRow {
    uint8_t controllers = 0;  // By bitOf.
    Context context = Context::Game;
    Control control = Control::A;
    Gesture gesture = Gesture::Press;
    Action action = Action::Jump;
    bool alias = false;  // A second way to its action, on purpose.

    bool operator==(const ControlRow&) const = default;
    bool isFor(input::Controller controller) const { return (controllers & bitOf(controller)) != 0; }
};

std::span<const ControlRow> controlTable();

// What the wearer holds, and how.
struct Layout {
    input::Controller controller = input::Controller::Frame;
    input::Side weaponHand = input::Right;
    input::Side moveStick = input::Left;
    std::span<const ControlRow> rows = controlTable();
};

// With the default rows. The sides are by the player's settings, which mean nothing to a keyboard.
Layout layoutOf(input::Controller controller, const console::Cvars& cvars);

constexpr input::Side opposite(input::Side side) {
    return side == input::Left ? input::Right : input::Left;
}

// Where a control is in xr::Input: a button, or else a push on a stick.
struct Source {
    std::optional<input::Button> button{};
    input::Side stick = input::Left;
    Vec2 direction{};
};

Source sourceOf(Control control, Layout layout);

}  // namespace fl::controls
