// glassd over a test backdrop: a fixed room, head and geometry, with no SteamVR and no camera.
#pragma once

#include "shell/options.h"

namespace fl::shell {

// Draws the spec as it stands after the warm-up, which takes no real time, and writes what was asked for.
// With `bench` it first times frames, until the time-out or a signal to stop.
void runOffline(const Options& options);

}  // namespace fl::shell
