// Stands in for a game library that is looked at but never loaded.
#pragma once

#include <cstring>

#include <elf.h>

#include "core/base/files.h"

namespace fl::test {

// That of this very program, and so for this CPU, without the sections that it describes.
inline Bytes libraryHeader() {
    Bytes header = readFile("/proc/self/exe", SIZE_MAX);
    header.resize(sizeof(Elf64_Ehdr));
    std::memset(&header[offsetof(Elf64_Ehdr, e_shoff)], 0,
                sizeof(Elf64_Ehdr) - offsetof(Elf64_Ehdr, e_shoff));
    return header;
}

}  // namespace fl::test
