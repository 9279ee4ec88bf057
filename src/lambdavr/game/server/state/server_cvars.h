// The server's console variables.
#pragma once

#include <map>

#include "goldsrc/abi/player_move.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::console {
struct Cvar;
class Cvars;
}  // namespace fl::console

namespace fl::server::inline FL_WIDTH {

class ServerCvars {
public:
    // Also defines those that only the libraries read, some of them without checking that they exist.
    explicit ServerCvars(console::Cvars& cvars);

    // Forgets what the last map set, and how a deathmatch that has ended had players move.
    void resetForNewLevel(protocol::Rules rules);

    // Reads the variables into the members below. Once a step is enough.
    void refresh();

    // What the map has set while spawning, and would not set again when it is restored.
    std::map<std::string, std::string> savedVariables() const;
    void restoreVariables(const std::map<std::string, std::string>& saved);

    int developerLevel() const;

    abi::MoveSettings movement{};
    protocol::Sky sky;
    bool friendlyFire = false;

private:
    struct Binding {
        const console::Cvar* variable;
        float* field;
    };

    console::Cvars& cvars_;
    std::vector<Binding> bindings_;
    std::map<std::string, std::string> beforeDeathmatch_;
    const console::Cvar& developer_;
    const console::Cvar& footsteps_;
    const console::Cvar& friendlyFire_;
    const console::Cvar& skyName_;
};

}  // namespace fl::server::inline FL_WIDTH
