// Archives for tests to install.
#pragma once

#include <string>

#include "core/base/files.h"

namespace fl::test {

struct ArchiveEntry {
    enum class Kind { File, Link, HardLink, Pipe };

    std::string name;
    std::string contents;  // Or a link's target.
    Kind kind = Kind::File;
};

// A .zip, .7z or .tar.gz file, by its name. Returns `path`.
Path writeArchive(const Path& path, const std::vector<ArchiveEntry>& entries);

std::string contentsOf(const Path& file);

}  // namespace fl::test
