// What kind of game library a file is, by its first headers alone. The system's loader gives no reason when
// one is for another CPU, and crashes on one that is cut short.
#pragma once

#include "core/base/files.h"

namespace fl::goldsrc {

constexpr std::string_view kElfMagic = "\177ELF";

// True for an i386 library, of Windows or Linux, and false for one of this CPU. Throws for any other file.
bool isInterpreted(const Path& library);

}  // namespace fl::goldsrc
