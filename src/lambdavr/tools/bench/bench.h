// `lambdavr bench`: plays fixed routes off screen and prints what they cost. docs/developers/performance.md
// has results.
#pragma once

#include <array>

#include "lambdavr/frontend/options.h"

namespace fl::bench {

// The last listens on a port, and so runs only if it is named.
constexpr std::array<std::string_view, 8> kParts{"tours", "maps",   "crowd", "fight",
                                                 "loads", "memory", "sound", "together"};

struct Options {
    std::vector<std::string> parts;  // Among kParts. Empty for all but the last.
    int framesPerSpot = 180;
    int levelChanges = 100;
    Path pictures;  // A folder for the left eye's view at each spot, or empty.
};

// Of `game` it takes the folders and the eye size. It works in a home of its own, and touches no save or
// setting.
void run(frontend::Options game, const Options& options);

}  // namespace fl::bench
