// Who has which slot, and what they are called. See guests.h.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// For the levels that begin from now on. Throws if a guest's slot would not exist. Alone, all guests are
// dismissed.
void setHosting(Engine& engine, protocol::Hosting hosting);

int admitGuest(Engine& engine, const std::string& identity, const protocol::Profile& profile);
void dismissGuest(Engine& engine, Player& player);
void describePlayer(Engine& engine, Player& player, const protocol::Profile& profile);

// Without what could end a word or a command, part an info string, or be taken for a format, and cut to
// whole letters.
std::string plainText(std::string_view text, size_t mostBytes);

}  // namespace fl::server::inline FL_WIDTH
