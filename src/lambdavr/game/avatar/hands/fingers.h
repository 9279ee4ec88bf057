// A glove's fingers, which follow the wearer's as far as a controller can tell.
#pragma once

#include "core/input/input.h"
#include "lambdavr/game/avatar/hands/glove.h"

namespace fl::hands {

class Fingers {
public:
    void track(const input::Input& input, input::Side side, float seconds);

    // With something in the hand, `round` says where they touch it.
    Curls curls(const std::optional<Curls>& round) const;

private:
    // From 0 to 1.
    float trigger_ = 0;
    float squeeze_ = 0;
    float indexLift_ = 0;
    float thumbLift_ = 0;
};

}  // namespace fl::hands
