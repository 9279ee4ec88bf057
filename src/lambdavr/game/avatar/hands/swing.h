// A melee weapon strikes what it is swung into. The game is asked to attack only on contact, because after a
// miss it tries again with a box that would hit things far from the weapon.
#pragma once

#include "lambdavr/game/avatar/hands/tracked_hand.h"
#include "lambdavr/game/server/arms.h"

namespace fl::hands {

class Swing {
public:
    struct Step {
        bool began = false;
        std::optional<server::Aim> blow;  // At what was struck, from just short of it.
    };

    // `tip` is in the fist's frame.
    Step follow(const TrackedHand& hand, const scene::Rig& rig, Vec3 tip, const server::Arms& arms);

private:
    std::optional<Vec3> direction_;  // While it is swung.
    bool struck_ = false;
};

}  // namespace fl::hands
