// An i386 library in memory: laid out and relocated, but with its imports unbound and none of its code run.
#pragma once

#include <map>
#include <string>

#include "core/base/files.h"
#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::x86 {

enum class Platform { Windows, Linux };

struct Image {
    struct Range {
        Address start = 0;
        uint32_t size = 0;
    };

    struct Import {
        std::string library;  // In lower case. Empty on Linux, where any library may have it.
        std::string name;     // "#9" for an ordinal.
        Address slot = 0;     // Binding adds the function's address to the word here.
        bool optional = false;
    };

    struct ThreadData {
        Range initial;
        uint32_t size = 0;
        Address indexSlot = 0;  // On Windows.
    };

    std::string name;
    Platform platform;
    Pages pages;
    std::vector<Range> code;
    std::vector<std::string> needs;
    std::vector<Import> imports;
    std::map<std::string, Address, std::less<>> exports;
    std::vector<Address> initialisers;  // In order. On Windows they take DllMain's arguments.
    ThreadData threadData;              // On Linux it ends where the thread pointer points.
    Range unwindIndex;                  // .eh_frame_hdr
};

// Both throw an Error that names the file and its fault.
Image loadImage(ByteSpan file, const std::string& name);
Image loadImage(const Path& file);

}  // namespace fl::x86
