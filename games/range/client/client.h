// What the parts of the client's library share.
#pragma once

#include "../shared.h"
#include "goldsrc/abi/client_functions.h"

namespace fl::range {

constexpr abi::Colour kAmber{255, 176, 64};
constexpr abi::Colour kWhite{235, 235, 225};

// The interface passes no context to its callbacks, so these are global.
inline abi::ClientEngineFunctions engine;
inline Status status;

}  // namespace fl::range
