// Whose map a name means.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/packages/package.h"

namespace fl::packages {

// The game's own packs and then those of the games that it falls back on, each with the newest first.
std::vector<Package> packsFor(const goldsrc::FileSystem& files);

struct FoundMap {
    std::string name;
    std::optional<Package> pack;
};

// "PACK:MAP" is that pack's and ":MAP" the game's. "MAP" is the game's if it has one, or else that of the
// mounted pack, or of the first pack that has it. Throws only if a pack is named that does not exist.
FoundMap findMap(const goldsrc::FileSystem& files, std::string_view name);

}  // namespace fl::packages
