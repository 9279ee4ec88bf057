// Calls that compilers put into every function, however small.
#pragma once

#include <optional>

#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

// What can stand for a call of the function, if it only tells a debugger something or gives its return
// address.
std::optional<Decoded> replaceCall(Address function, uint32_t size, Address next);

}  // namespace fl::x86
