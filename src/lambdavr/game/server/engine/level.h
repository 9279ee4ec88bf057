// The start and end of a level.
#pragma once

#include "goldsrc/abi/width.h"
#include "goldsrc/formats/model_cache.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

constexpr size_t kMaxMapNameBytes = 63;

struct LoadedMap {
    std::string name;                       // "c0a2"
    std::vector<goldsrc::ModelPtr> models;  // The world and its brush models.

    const goldsrc::Bsp& bsp() const { return *models[0]->bsp; }
};

// In lower case and without ".bsp". Throws unless it could name a file in maps/, or in a folder there.
std::string checkedMapName(std::string_view given);

// "maps/c0a2.bsp" for "c0a2".
std::string mapFileOf(std::string_view name);

// Leaves the running level as it is. Throws if the map is missing, damaged or past a limit.
// It is read from `file`, if that is given.
LoadedMap loadMap(Engine& engine, std::string_view name, std::string_view file = {});

// A level starts in three stages: blank, then with its entities spawned or restored, then active. The last
// lets in the players who have been restored, and a new one of the host's own if there was none.
void beginLevel(Engine& engine, const LoadedMap& map);
void spawnEntities(Engine& engine);
void activateLevel(Engine& engine);

// Whatever keys the map gave it, the world is the map, and stays where it is.
void fixWorld(Engine& engine);

// Does nothing if there is no level.
void endLevel(Engine& engine);

// If a fault has been raised, ends the level and throws it.
void throwAnyFault(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
