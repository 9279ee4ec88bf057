// Coming into a level in co-op, dying there and coming back.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// Puts a guest who is not in the level into it. If the game refuses, this returns its reason.
std::optional<std::string> enter(Engine& engine, Player& player);

// Revives those who have been dead for long enough. When all have, it asks for the last save.
void tendTheDead(Engine& engine);

// At once, if anybody is alive.
void reviveAll(Engine& engine);

// A host who does not play has a stand-in in slot 1. It is hidden, and keeps to where a player is.
void hideStandIn(Engine& engine);

// For a save or a level change. It is then a copy of a player.
void showStandIn(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
