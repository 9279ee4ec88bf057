// Unpacks a ZIP, 7z, RAR or tar archive, or takes one map as it is.
#pragma once

#include <functional>
#include <string>

#include "core/base/files.h"

namespace fl::packages {

struct UnpackedFile {
    std::string name;  // Canonical.
    Path path;
    uint64_t bytes = 0;
};

struct Unpacked {
    std::vector<UnpackedFile> files;
    std::vector<std::string> leftOut;  // Links, and names that no game could ask for.
};

// Told the share that is done, from 0 to 1. It may throw, to stop the work.
using Progress = std::function<void(float)>;

// By its name.
bool looksLikeArchive(const Path& file);

// Each file gets a number for its name in `folder`, so that the archive chooses no path. Throws at damage,
// past a limit, and at any entry that is a device or leads out of the archive.
Unpacked unpack(const Path& archive, const Path& folder, const Progress& progress);

}  // namespace fl::packages
