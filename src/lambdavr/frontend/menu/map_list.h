// The chapters and maps that a new game can start on.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "goldsrc/files/sources.h"

namespace fl::menu {

struct MapList {
    struct Map {
        std::string name;
        std::string title;     // May be empty.
        bool isArena = false;  // It has places for a deathmatch's players to start at.
    };

    std::vector<Map> chapters;  // In the order in which the game leads to them.
    std::vector<Map> maps;      // The game's own, and the player's for it.
};

// It reads the entities of every map, and passes over those that are damaged.
MapList listMaps(goldsrc::Sources sources);

struct Context;

// Does that on a thread of its own.
class MapListing {
public:
    void start(const goldsrc::Sources& sources);

    // Once a frame. It shows a failure.
    void update(Context& context);

    // The last that was finished.
    const MapList& list() const { return list_; }

private:
    std::future<MapList> listing_;
    MapList list_;
};

}  // namespace fl::menu
