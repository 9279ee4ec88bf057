// Putting one player where another is.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

Spot spotOf(const Player& player);

// Remembers where they are, if they stand or swim there unharmed.
void noteSpot(Engine& engine, const Player& player);

// Where they last did so, if that place is still free. Otherwise where they are.
Spot safeSpotOf(Engine& engine, const Player& player);

// Sets the player on any floor within `drop`. A train then carries them before their first command.
void land(Engine& engine, Player& player, float drop = 4);

// Both turn them to face the same way. The second takes a free place a step away, if there is one.
void placeAt(Engine& engine, Player& player, const Spot& spot);
void placeBeside(Engine& engine, Player& player, const Spot& spot);

}  // namespace fl::server::inline FL_WIDTH
