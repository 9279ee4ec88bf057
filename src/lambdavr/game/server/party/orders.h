// The command `goto`, and what a guest's console may have the host do.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

void addPartyCommands(Engine& engine);

// A refusal is printed for the guest.
void obeyGuest(Engine& engine, Player& player, const console::Command& command);

// Half-Life's cheats need the host's `sv_cheats`. Not every library asks.
bool guestMaySend(Engine& engine, int impulse);

}  // namespace fl::server::inline FL_WIDTH
