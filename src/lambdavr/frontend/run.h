// lambdavr as a whole: finds the game and a display, and runs the two.
#pragma once

#include "lambdavr/frontend/options.h"

namespace fl::frontend {

// Returns when the player, the runtime or a signal ends the program. Throws if it cannot go on.
void run(Options options);

}  // namespace fl::frontend
