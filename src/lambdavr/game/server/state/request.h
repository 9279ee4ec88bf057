// What the game or the player asks for that ends the level. The host acts on it between frames.
#pragma once

#include <string>

namespace fl::server {

struct Request {
    enum class Kind {
        ChangeLevel,  // To `map`, arriving at `landmark` if it has one.
        Restart,      // This map afresh.
        Reload,       // The player has died: the latest save, or else this map afresh.
        EndGame,
        MapChanged,  // The player is to be told that it has started afresh, and not as they left it.
    };

    Kind kind = Kind::Restart;
    std::string map;  // The current one, but for ChangeLevel.
    std::string landmark;
};

}  // namespace fl::server
