// All that a guest does in one frame. It runs the command at once and its host runs it later, and so both
// must read the very same numbers.
#pragma once

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/protocol/posture.h"

namespace fl::protocol {

// Longer ones would let the player pass through thin triggers.
constexpr int kLongestCommandMs = 50;

// See server::Walker::fastForwardTo.
struct Dash {
    Vec2 way;  // From the player's origin.
    bool ducks = false;
    bool keepsRunning = false;
};

// Its parts are carried out in this order.
struct NumberedCommand {
    uint32_t number = 0;  // From 1 on each level. It seeds the spread of bullets.
    int ms = 0;
    int64_t viewMs = 0;  // The level's time at which the guest saw all but itself.

    Vec2 step;  // In the room.
    Vec2 pace;  // Of that step, if it met something.
    std::optional<Vec3> haul;
    std::optional<Dash> dash;
    std::vector<EntityHandle> collected;

    std::optional<Posture> posture;  // Its points are relative to the player's origin.
    PlayerCommand input;
};

}  // namespace fl::protocol
