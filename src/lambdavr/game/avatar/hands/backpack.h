// A grip behind the head draws the melee weapon, for as long as it is held.
#pragma once

#include "lambdavr/game/avatar/hands/armoury.h"

namespace fl::hands {

class Backpack {
public:
    // True if it has drawn the weapon.
    bool follow(bool gripped, const Armoury& armoury, const avatar::Surroundings& around);

private:
    bool gripped_ = false;
    bool drawn_ = false;
};

}  // namespace fl::hands
