// Weapons, the suit and the long jump module: what one player finds all get, and what a map takes all lose.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// Gives `player` those that `other` has.
void catchUp(Engine& engine, Player& player, const Player& other);

// What they have now is not a find.
void noteBelongings(Engine& engine, const Player& player);

// After each frame.
void shareFinds(Engine& engine);
void shareStrip(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
