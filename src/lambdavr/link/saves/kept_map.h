// The front end keeps a copy of each map that a save has visited, and the game loads it if the map has
// changed.
#pragma once

#include <cstdint>

#include "core/base/text.h"

namespace fl::saves {

// In the game's folder under the home folder.
constexpr std::string_view kKeptMapsFolder = "kept-maps";

inline std::string keptMapFile(uint32_t checksum) {
    return fl::format("{}/{:08x}.bsp", kKeptMapsFolder, checksum);
}

}  // namespace fl::saves
