// What the controllers mean in the game.
#pragma once

#include <string>

#include "protocol/player_command.h"
#include "xr/input.h"

namespace fl::vr {

struct Intent {
    protocol::PlayerCommand command;  // All but the view angles, which are the body's.
    float turnDegrees = 0;            // To the left.
    std::string commands;             // For the console.
};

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
