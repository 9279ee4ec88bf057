// What compilers put into every function, however small. In a debug build it is most of the work.
#pragma once

#include <optional>

#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

// Several instructions as one Op. Reads at most `size` bytes.
std::optional<Decoded> decodeIdiom(Address address, uint32_t size);

// What can stand for a call of the function, if it only tells a debugger something or gives its return
// address.
std::optional<Decoded> replaceCall(Address function, uint32_t size, Address next);

}  // namespace fl::x86
