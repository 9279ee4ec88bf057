// The library moves a player in whole milliseconds. Everything else keeps to the same steps, so that a lift
// and its rider agree, and the fraction is carried: at 120 Hz the steps are 8, 8 and 9.
#pragma once

#include <algorithm>
#include <cmath>

#include "lambdavr/game/protocol/numbered_command.h"

namespace fl::protocol {

// Calls `step` with the milliseconds of each that `seconds` make up.
void forEachStep(double& unsimulatedMs, double seconds, const auto& step) {
    constexpr double kMaxFrameSeconds = 0.25;  // After a longer stall the game has simply been paused.
    constexpr double kRounding = 1e-6;
    unsimulatedMs += seconds > 0 ? std::min(seconds, kMaxFrameSeconds) * 1000 : 0;
    int remainingMs = static_cast<int>(std::floor(unsimulatedMs + kRounding));
    unsimulatedMs = std::max(unsimulatedMs - remainingMs, 0.0);
    for (int steps = (remainingMs + kLongestCommandMs - 1) / kLongestCommandMs; steps > 0; --steps) {
        const int stepMs = remainingMs / steps;
        remainingMs -= stepMs;
        step(stepMs);
    }
}

}  // namespace fl::protocol
