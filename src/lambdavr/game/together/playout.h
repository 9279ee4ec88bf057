// A guest's commands arrive in bursts. This lets them out at an even pace, so that others see that player
// move smoothly, and never faster than time passes.
#pragma once

#include <deque>
#include <functional>

#include "lambdavr/game/protocol/numbered_command.h"
#include "lambdavr/game/together/pacing.h"

namespace fl::together {

class Playout {
public:
    std::deque<protocol::NumberedCommand> queue;

    // Hands over those that are due after so much more time.
    void release(double seconds, const std::function<void(const protocol::NumberedCommand&)>& run);

private:
    Budget realMs_{1010, 1000};  // Two machines' clocks differ a little.
    double dueMs_ = 0;
};

}  // namespace fl::together
