// Deathmatch: where players start, their scores, and the end of a round.
#pragma once

#include "player.h"

namespace fl::range {

void registerLimits();

// Where nobody stands, near a starting place or a waypoint chosen by chance.
Vec3 findArenaStart(const Player& player);

void sendScore(const Player& player);
void scoreKill(Player& killer, const Player& victim);

// Starts the map afresh at `mp_timelimit` minutes, or when somebody has `mp_fraglimit` frags.
void endRoundAtLimit();

}  // namespace fl::range
