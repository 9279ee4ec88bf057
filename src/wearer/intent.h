// What the wearer wants in one frame, whichever controller they hold.
#pragma once

#include <string>

#include "protocol/player_command.h"
#include "xr/input.h"

namespace fl::vr {

// Presses count in the frame in which they begin; the arrows repeat while they are held.
struct MenuKeys {
    bool toggle = false;  // Opens the menu, from the game.
    bool confirm = false;
    bool back = false;
    bool up = false;
    bool down = false;
    bool left = false;
    bool right = false;
    bool previousTab = false;
    bool nextTab = false;
    bool clicking = false;  // Held, with the laser.
    float scroll = 0;       // From -1 to 1, upward.
};

// Each is true while its input is held.
struct HandWishes {
    bool weaponHandUses = false;
    bool otherHandUses = false;
    bool steadies = false;  // The other hand is on the gun.
    bool backpack = false;  // The weapon hand gripped behind the head.
    bool laser = false;     // A press changes the laser sight; holding steadies a scope.
};

struct Intent {
    xr::Side weaponHand = xr::Right;
    protocol::PlayerCommand command;  // The body adds the view angles, and the hands add use.
    float turnDegrees = 0;            // To the left.
    bool teleports = false;           // Held to aim, and let go to go.
    bool weaponWheel = false;         // Held.
    std::array<bool, 2> climbs{};     // By side: that hand grips a ladder.
    HandWishes hands;
    MenuKeys menu;
    std::string commands;  // For the console.
};

}  // namespace fl::vr
