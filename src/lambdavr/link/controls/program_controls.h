// The controls that act on the program and not on the game: the menu's, and those that save, load or change a
// setting. The front end reads them for itself, so a game can neither fake nor swallow them.
#pragma once

#include <string>

#include "lambdavr/link/controls/gestures.h"
#include "lambdavr/link/controls/menu_keys.h"

namespace fl::controls {

class ProgramControls {
public:
    struct Wishes {
        MenuKeys menu;
        std::string commands;  // For the console.
    };

    // Call once a frame: taps and holds act on changes.
    Wishes read(const input::Input& input, const Layout& layout, bool inMenu, double seconds,
                bool multiplayer = false);

private:
    MenuKeys menuKeysOf(const Deeds& deeds, float seconds);

    Gestures gestures_;
    float secondsToRepeat_ = 0;
};

}  // namespace fl::controls
