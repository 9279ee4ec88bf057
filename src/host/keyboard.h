// Keyboard and mouse, as a head and two controllers.
#pragma once

#include "xr/input.h"

union SDL_Event;

namespace fl::host {

class Keyboard {
public:
    void handle(const SDL_Event& event);

    // What is held now, and what was tapped since the last call.
    xr::Input read();

private:
    float yawDegrees_ = 0;
    float pitchDegrees_ = 0;
    xr::Buttons tapped_;
};

}  // namespace fl::host
