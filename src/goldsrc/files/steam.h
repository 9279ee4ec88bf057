// Finds the player's copy of Half-Life.
#pragma once

#include <optional>

#include "core/base/files.h"

namespace fl::goldsrc {

// The folder that holds valve/, in any library of a native, Flatpak or Snap Steam. `userHome` is $HOME.
std::optional<Path> findSteamHalfLife(const Path& userHome);

}  // namespace fl::goldsrc
