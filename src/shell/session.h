// glassd from start to stop: one loop that sleeps until something happens, and never waits for the GPU.
#pragma once

#include "shell/options.h"

namespace fl::shell {

// Returns the exit code. Throws if it cannot start.
int runSession(const Options& options);

}  // namespace fl::shell
