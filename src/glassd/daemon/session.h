// glassd from start to stop: one loop that sleeps until something happens, and never waits for the GPU.
#pragma once

#include "glassd/daemon/options.h"

namespace fl::glassd {

// Returns the exit code. Throws if it cannot start.
int runSession(const Options& options);

}  // namespace fl::glassd
