// What the wearer wants in one frame, whichever controller they hold.
#pragma once

#include <string>

#include "core/input/input.h"
#include "lambdavr/game/protocol/player_command.h"

namespace fl::avatar {

// Each is true while its input is held.
struct HandWishes {
    bool weaponHandUses = false;
    bool otherHandUses = false;
    bool steadies = false;  // The other hand is on the gun.
    bool backpack = false;  // The weapon hand gripped behind the head.
    bool laser = false;     // A press changes the laser sight; holding steadies a scope.
};

struct Intent {
    input::Side weaponHand = input::Right;
    protocol::PlayerCommand command;  // The body adds the view angles, and the hands add use.
    float turnDegrees = 0;            // To the left.
    bool teleports = false;           // Held to aim, and let go to go.
    bool weaponWheel = false;         // Held.
    std::array<bool, 2> climbs{};     // By side: that hand grips a ladder.
    HandWishes hands;
    std::string commands;  // For the console.
};

}  // namespace fl::avatar
