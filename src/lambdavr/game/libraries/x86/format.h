// printf and scanf, with their arguments on a library's stack.
#pragma once

#include <string>

#include "lambdavr/game/libraries/x86/call.h"

namespace fl::x86 {

// Knows both glibc's and Microsoft's conversions, but for %n.
std::string formatText(const char* pattern, Arguments& arguments);

struct Scanned {
    int fields = 0;     // Or EOF.
    size_t length = 0;  // Of the text that was read.
};

// With `sized`, each text's pointer is followed by its room, as for sscanf_s.
Scanned scanText(const char* text, const char* pattern, Arguments& arguments, bool sized = false);

}  // namespace fl::x86
