// What the menu is told of playing together.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fl::menu {

struct Together {
    enum class Part { Alone, Joining, Guest, Host };
    enum class Port { Closed, Opening, Open };

    struct Player {
        std::string name;
        int slot = 0;       // 0 until they are in the level.
        uint32_t peer = 0;  // Only a host's guests have one.
        bool isSelf = false;
    };

    struct Request {
        uint32_t id = 0;
        std::string name;
    };

    struct Game {
        std::string hostName;
        std::string title;
        bool deathmatch = false;
        int players = 0;
        int maxPlayers = 0;
        std::string invitation;
    };

    Part part = Part::Alone;
    Game game;  // That is hosted or joined. Alone, the last that was joined, if any.
    std::vector<Player> players;
    std::vector<Request> requests;
    std::vector<Game> nearby;
    bool hostIsAsked = false;  // While joining.
    Port port = Port::Closed;  // On the router.
    std::string portFailure;

    bool pauses() const { return part != Part::Guest && players.size() <= 1; }
    bool allowsSaves() const { return part != Part::Guest && (part != Part::Host || !game.deathmatch); }
};

}  // namespace fl::menu
