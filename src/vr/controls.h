// What the controllers mean in the game.
#pragma once

#include "wearer/intent.h"

namespace fl::vr {

class Controls {
public:
    // Call once a frame: snap turns and toggles act on changes.
    Intent read(const xr::Input& input);

private:
    float snapTurn(float stick);

    xr::Buttons before_;
    bool turnArmed_ = true;
    bool crouching_ = false;
};

}  // namespace fl::vr
