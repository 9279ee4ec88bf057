// Makes up for maps that disagree where they join.
#pragma once

#include <string_view>

#include "goldsrc/abi/width.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

// To the nearest free place, if there is one within a body's width.
void movePlayersOutOfWalls(Engine& engine);

// Those that lead to `map`. They would send the players to and fro for ever.
void muteExitsUnderPlayers(Engine& engine, std::string_view map);

}  // namespace fl::server::inline FL_WIDTH
