// PAK, the archive that the game's discs keep their files in. Only the parts asked for are read.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/files.h"

namespace fl::goldsrc {

struct PakEntry {
    std::string name;  // As written: it may be anything.
    uint32_t offset = 0;
    uint32_t size = 0;
};

std::vector<PakEntry> readPakDirectory(const Path& pak);
Bytes readPakBytes(const Path& pak, uint32_t offset, uint32_t size);

}  // namespace fl::goldsrc
