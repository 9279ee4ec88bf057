// Keyboard and mouse, as a head and two controllers.
#pragma once

#include <string>

#include "xr/input.h"

union SDL_Event;

namespace fl::host {

class Keyboard {
public:
    void handle(const SDL_Event& event);

    // What is held now, and what was tapped since the last call.
    xr::Input read();

    // The console commands of the keys pressed since the last call.
    std::string takeCommands();

private:
    float yawDegrees_ = 0;
    float pitchDegrees_ = 0;
    xr::Buttons tapped_;
    std::string commands_;
};

}  // namespace fl::host
