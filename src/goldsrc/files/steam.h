// Finds the player's copy of Half-Life.
#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"

namespace fl::goldsrc {

// The folder that holds valve/, in any library of a native, Flatpak or Snap Steam. `userHome` is $HOME.
std::optional<Path> findSteamHalfLife(const Path& userHome);

// The name of the one that Steam has installed in that folder, or empty.
std::string steamLanguageOf(const Path& halfLife);

}  // namespace fl::goldsrc
