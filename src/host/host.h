// lambdavr as a whole: finds the game and a display, and runs the two.
#pragma once

#include <vector>

#include "audio/output.h"
#include "host/diagnostics.h"

namespace fl::host {

enum class DisplayChoice {
    Best,  // The headset, else a window, else one stereo picture off screen.
    Flat,
    Headless,
};

struct Options {
    Path data;         // Empty for Steam's Half-Life, else the built-in game.
    std::string game;  // Empty for the data's own.
    Path home;
    std::string map;                    // Empty for the game's first.
    std::vector<std::string> commands;  // The words of "+command argument...", as they were typed.
    DisplayChoice display = DisplayChoice::Best;
    audio::Output sound = audio::Output::None;  // `run` chooses it to suit the display.
    Diagnostics diagnostics;
};

// $XDG_DATA_HOME/lambdavr.
Path defaultHome();

// Returns when the player, the runtime or a signal ends the program. Throws if it cannot go on.
void run(Options options);

}  // namespace fl::host
