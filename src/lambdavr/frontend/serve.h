// `lambdavr serve`: a host with no player, GPU, display or sound.
#pragma once

#include "lambdavr/frontend/options.h"

namespace fl::frontend {

// Returns when `quit`, a signal or the game's end stops it. Throws if it cannot go on.
void serve(Options options);

}  // namespace fl::frontend
