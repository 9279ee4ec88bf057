// What the player wants in one frame: all that goes from the client to the server.
#pragma once

#include <cstdint>

#include "core/base/math.h"

namespace fl::protocol {

struct PlayerCommand {
    Vec3 viewAngles;  // Pitch (down is positive), yaw and roll, in degrees.

    // Map units a second, relative to the view. The game caps the total, at 320 unless it is told otherwise.
    float forwardMove = 0;
    float rightMove = 0;
    float upMove = 0;

    // Bits of abi::button. Ladders and trains read the direction bits, not the moves above.
    uint16_t buttons = 0;
    uint8_t impulse = 0;
};

}  // namespace fl::protocol
