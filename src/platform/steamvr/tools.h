// Programs that talk to SteamVR on a game's behalf.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace fl::steamvr {

bool isInstalled();
bool isRunning();

// Waits for it, for ten seconds at most, and returns its exit code. It gets none of Steam's variables: with
// them it would count as the game, and quitting from Steam would no longer reach us. Throws if it does not
// start or exit.
int runApartFromGame(const Path& program, std::vector<std::string> words);

// SteamVR's own vrcmd. Unlike a copy of this program, it is not mistaken for a game that has a session.
class Vrcmd {
public:
    // In the background, after the earlier ones. Does nothing unless SteamVR is running, and only logs a
    // failure.
    void run(std::vector<std::string> arguments);

private:
    std::future<void> last_;
};

}  // namespace fl::steamvr
