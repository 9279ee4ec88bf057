// A grip behind the head draws the melee weapon, for as long as it is held.
#pragma once

#include "lambdavr/game/avatar/hands/armoury.h"

namespace fl::hands {

// By its class name, which a game takes as a command.
void selectWeapon(console::Console& console, std::string_view className);

class Backpack {
public:
    // True if it has drawn the weapon.
    bool follow(bool gripped, const Armoury& armoury, const server::Arms& arms, console::Console& console);

private:
    bool gripped_ = false;
    bool drawn_ = false;
};

}  // namespace fl::hands
