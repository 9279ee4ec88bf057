// Whether a file is a whole library for this CPU. The system's loader gives no reason when it is for another,
// and crashes on one that is cut short.
#pragma once

#include "core/base/files.h"

namespace fl::goldsrc {

constexpr std::string_view kElfMagic = "\177ELF";

// Where players get game libraries, as the end of a message.
constexpr std::string_view kLibraryCure =
    "download the game's Linux "
#ifdef __aarch64__
    "arm64"
#else
    "amd64"
#endif
    " ZIP from github.com/FWGS/hlsdk-mega-build/releases and run \"lambdavr add FILE\"";

// Throws, with the cause and the cure, if it is not.
void checkLibraryFile(const Path& path);

}  // namespace fl::goldsrc
