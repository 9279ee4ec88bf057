// The server's console variables.
#pragma once

#include <map>

#include "abi/player_move.h"
#include "protocol/snapshot.h"

namespace fl::abi {
struct Cvar;
}

namespace fl::console {
class Cvars;
}

namespace fl::server {

class Settings {
public:
    // Also defines those that only the libraries read, some of them without checking that they exist.
    explicit Settings(console::Cvars& cvars);

    // Forgets what the last map set.
    void resetForNewLevel();

    // Reads the variables into `movement` and `sky`. Once a step is enough.
    void refresh();

    // What the map has set while spawning, and would not set again when it is restored.
    std::map<std::string, std::string> savedVariables() const;
    void restoreVariables(const std::map<std::string, std::string>& saved);

    int developerLevel() const;

    abi::MoveSettings movement{};
    protocol::Sky sky;

private:
    struct Binding {
        const abi::Cvar* variable;
        float* field;
    };

    console::Cvars& cvars_;
    std::vector<Binding> bindings_;
    const abi::Cvar& developer_;
    const abi::Cvar& footsteps_;
    const abi::Cvar& skyName_;
};

}  // namespace fl::server
