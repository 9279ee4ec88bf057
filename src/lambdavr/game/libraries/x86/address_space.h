// Where low memory may be.
#pragma once

#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::x86 {

// Small numbers stay clear of it, and so do addresses that look negative.
constexpr Address kStartOfMemory = 0x01000000;
constexpr Address kEndOfMemory = 0x7f000000;

inline bool endsInMemory(Address start, uint64_t size) {
    return start + size <= kEndOfMemory;
}

}  // namespace fl::x86
