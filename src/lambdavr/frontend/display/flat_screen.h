// Play on a screen in the headset, as with a gamepad: the turn stick looks about, and the view aims.
#pragma once

#include "core/input/input.h"
#include "lambdavr/frontend/display/layer.h"
#include "lambdavr/link/scene/window.h"

namespace fl::frontend {

// Half-Life's 90 degrees across a 4:3 screen. A wider one sees more to the sides.
Fov screenFov(IVec2 size);

class FlatScreen {
public:
    // It hangs before `head`, and the view starts in that direction.
    explicit FlatScreen(const Pose& head);

    void hangBefore(const Pose& head);

    // Turns the wearer's input into a desk player's: a head that the stick turns, and no hands.
    input::Input steer(input::Input input, input::Side turnStick, double seconds);

    input::View view() const;
    static scene::Window window();
    Layer layer() const;

private:
    Pose pose_;
    float heightMetres_;  // The wearer's own, by which the body ducks.
    Vec2 degrees_;        // Yaw to the left, and pitch upward.
};

}  // namespace fl::frontend
