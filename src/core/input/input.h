// What the wearer does, as plain data. A headset, the keyboard and scripts all produce it.
// Poses are in stage space: metres, x right, y up from the floor, -z forward.
#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "core/base/math.h"

namespace fl::input {

enum Side { Left, Right };

// The Steam Frame's buttons. Other controllers bind those that they have.
enum class Button {
    A,
    B,
    X,
    Y,
    Menu,
    View,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    LeftTrigger,
    RightTrigger,
    LeftGrip,
    RightGrip,
    LeftBumper,
    RightBumper,
    LeftStickClick,
    RightStickClick,
};

constexpr size_t kButtonCount = static_cast<size_t>(Button::RightStickClick) + 1;

class Buttons {
public:
    bool held(Button button) const { return bits_[static_cast<size_t>(button)]; }
    void hold(Button button) { bits_.set(static_cast<size_t>(button)); }
    void hold(const Buttons& others) { bits_ |= others.bits_; }

private:
    std::bitset<kButtonCount> bits_;
};

struct Hand {
    std::optional<Pose> grip;  // Empty while the controller is not tracked.
    std::optional<Pose> aim;
    Vec2 stick;  // x right, y forward, within the unit circle.

    // For the glove's fingers alone.
    float trigger = 0;  // How far each is pulled, up to 1.
    float squeeze = 0;
    bool liftsIndex = false;  // The controller senses touch, and that finger touches nothing.
    bool liftsThumb = false;
};

enum class Controller { Frame, Index, Touch, Simple, Keyboard };

struct Input {
    Pose head;
    std::array<Hand, 2> hands;
    Buttons buttons;
    Controller controller = Controller::Frame;
};

// A vibration of one controller.
struct Pulse {
    Side side = Right;
    float seconds = 0;
    float strength = 0;  // Up to 1.
};

struct View {
    Pose pose;
    Fov fov;
};

using Views = std::array<View, 2>;

// The head's height when nothing measures it.
constexpr float kStandingHeightMetres = 1.6f;

}  // namespace fl::input
