// lambdavr as a whole: finds the game and a display, and runs the two.
#pragma once

#include <vector>

#include "goldsrc/files/file_system.h"
#include "lambdavr/audio/output.h"
#include "lambdavr/frontend/diagnostics/diagnostics.h"
#include "lambdavr/frontend/display/display_choice.h"

namespace fl::frontend {

struct Options {
    Path data;         // Empty if there is only the built-in game.
    std::string game;  // Empty for the data's own.
    Path home;
    std::string map;                    // Empty for the game's first.
    std::vector<std::string> commands;  // The words of "+command argument...", as they were typed.
    DisplayChoice display = DisplayChoice::Best;
    Diagnostics diagnostics;

    // `run` fills these in.
    audio::Output sound = audio::Output::None;
    bool attended = false;  // Somebody can work the menu.
    std::string advice;     // Why the game that was asked for has given way to the built-in one.
};

// $XDG_DATA_HOME/lambdavr.
Path defaultHome();

// Steam's Half-Life, or empty.
Path defaultData();

// The folder that holds range/.
Path builtInData();

// The built-in game if neither a game nor data is named. Throws, with the cure, if the game is missing.
goldsrc::FileSystem mountGame(const Options& options);

// Returns when the player, the runtime or a signal ends the program, with the name of the game that the
// player wants next, if any. That takes a new process, as game libraries keep global state. Throws if it
// cannot go on.
std::string run(Options options);

}  // namespace fl::frontend
