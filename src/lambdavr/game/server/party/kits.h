// A kit is the library's own save of a player and what they carry. It can be restored in any level and slot.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// Keeps their kit as it is now, unless they are in a state that would not suit another place.
void keepKit(Engine& engine, const Player& player);

// The last that was kept. Null if there is none. Valid until another is kept.
const saves::Kit* kitOf(const Engine& engine, std::string_view identity);

// Makes a new player in the slot, where the kit was taken. With no kit the slot is left blank.
void renew(Engine& engine, Player& player, const saves::Kit* kit);

// Takes away what they carry.
void disarm(Engine& engine, Player& player);

// Those of a save that this library can restore.
std::vector<saves::Kit> usableKitsIn(const Engine& engine, const saves::Sections& sections);

}  // namespace fl::server::inline FL_WIDTH
