// Play on a screen in the headset, as with a gamepad: the turn stick looks about, and the view aims.
#pragma once

#include "client/view.h"
#include "host/layer.h"
#include "xr/input.h"

namespace fl::host {

// Half-Life's 90 degrees across a 4:3 screen. A wider one sees more to the sides.
Fov screenFov(IVec2 size);

class FlatScreen {
public:
    // It hangs before `head`, and the view starts in that direction.
    explicit FlatScreen(const Pose& head);

    // Turns the wearer's input into a desk player's: a head that the stick turns, and no hands.
    xr::Input steer(xr::Input input, xr::Side turnStick, double seconds);

    xr::View view() const;
    static client::Window window();
    Layer layer() const;

private:
    Pose pose_;
    float heightMetres_;  // The wearer's own, by which the body ducks.
    Vec2 degrees_;        // Yaw to the left, and pitch upward.
};

}  // namespace fl::host
