// The chapters and maps that a new game can start on.
#pragma once

#include <string>
#include <vector>

#include "goldsrc/files/sources.h"

namespace fl::menu {

struct MapList {
    struct Map {
        std::string name;
        std::string title;  // May be empty.
    };

    std::vector<Map> chapters;  // In the order in which the game leads to them.
    std::vector<Map> maps;      // The game's own, and the player's for it.
};

// It reads the entities of every map, and passes over those that are damaged.
MapList listMaps(goldsrc::Sources sources);

}  // namespace fl::menu
