// The server's console commands.
#pragma once

#include <cstdint>

#include "core/console/syntax.h"
#include "goldsrc/abi/width.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

void addCommands(Engine& engine);

// Runs it for the acting player, if it is one of those that act on a player alone.
bool runPlayersCommand(Engine& engine, const console::Command& command);

// The number in an `impulse` command.
uint8_t impulseOf(const console::Command& command);

}  // namespace fl::server::inline FL_WIDTH
