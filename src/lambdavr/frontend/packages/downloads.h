// The archives that the player has downloaded.
#pragma once

#include "core/base/files.h"

namespace fl::packages {

// The one that the desktop names, or ~/Downloads.
Path downloadsFolder();

// The newest first.
std::vector<Path> archivesIn(const Path& folder);

}  // namespace fl::packages
