// A console variable as a library sees it: cvar_t.
#pragma once

#include <cstdint>

#include "goldsrc/abi/width.h"

namespace fl::abi::inline FL_WIDTH {

struct Cvar {
    Pointer<const char> name;
    Pointer<const char> text;
    int32_t flags;
    float value;
    Pointer<Cvar> next;
};
static_assert(sizeof(Cvar) == byWidth(20, 32));

}  // namespace fl::abi::inline FL_WIDTH
