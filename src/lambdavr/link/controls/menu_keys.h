// What the controllers ask of the menu in one frame.
#pragma once

namespace fl::controls {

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

}  // namespace fl::controls
