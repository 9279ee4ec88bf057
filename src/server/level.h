// The start and end of a level.
#pragma once

#include <string>
#include <string_view>

namespace fl::server {

struct Engine;

constexpr size_t kMaxMapNameBytes = 63;

// "maps/c0a2.bsp" for "c0a2".
std::string mapFileOf(std::string_view name);

// Ends the current level, spawns the map's entities and lets the player in. See Server::loadMap.
void startNewGame(Engine& engine, std::string_view mapName);

// Does nothing if there is no level.
void endLevel(Engine& engine);

// If a fault has been raised, ends the level and throws it.
void throwAnyFault(Engine& engine);

}  // namespace fl::server
