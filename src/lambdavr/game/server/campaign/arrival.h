// Makes up for maps that disagree where they join.
#pragma once

#include <string_view>

#include "goldsrc/abi/width.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

// To the nearest free place, if there is one within a body's width.
void movePlayerOutOfWalls(Engine& engine);

// Those that lead to `map`. They would send the player to and fro for ever.
void muteExitsUnderPlayer(Engine& engine, std::string_view map);

}  // namespace fl::server::inline FL_WIDTH
