// Walking, jumping, ducking, swimming and climbing, with the traces that the engine lends for it.
#pragma once

#include "goldsrc/abi/player_move.h"

namespace fl::range {

// Above the centre of the hull.
constexpr float kStandingEyeHeight = 28;
constexpr float kDuckedEyeHeight = 12;

Box boxOf(abi::PlayerHull hull);

// Runs move.command.
void movePlayer(abi::PlayerMove& move);

}  // namespace fl::range
