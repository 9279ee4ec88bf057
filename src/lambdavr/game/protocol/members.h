// Those who play together, as each of them knows the others.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/math.h"
#include "lambdavr/link/messages/player_limits.h"

namespace fl::protocol {

enum class Rules : uint8_t { Alone, Coop, Deathmatch };

// A player's slot is the index of their entity, from 1.
constexpr int kMaxSlots = link::kMaxPlayers;

struct Hosting {
    Rules rules = Rules::Alone;
    bool withOwnPlayer = true;

    // The campaign needs somebody in slot 1, so a host who does not play keeps that for a stand-in.
    int slots() const {
        if (rules == Rules::Coop) return link::kMaxCoopPlayers + (withOwnPlayer ? 0 : 1);
        return rules == Rules::Deathmatch ? kMaxSlots : 1;
    }
};

// What a player says of themself.
struct Profile {
    std::string name = "Player";
    std::string model = "gordon";  // A folder of models/player/.
    uint8_t topColour = 0;
    uint8_t bottomColour = 0;
    bool predictsWeapons = false;

    bool operator==(const Profile&) const = default;
};

// A player's head and fists, from their origin and along the map's axes. In the frame of each, x is forward,
// y left and z up.
struct Presence {
    Pose head;
    std::array<std::optional<Pose>, 2> hands;  // Left and right. A player in a window has none.
    uint8_t weaponHand = 1;
};

struct Member {
    int slot = 0;
    std::string name;
    std::string info;  // As the game's libraries read it: \name\Alyx\model\gina
    int pingMs = 0;
    int frags = 0;
    bool alive = false;
    Presence presence;
};

}  // namespace fl::protocol
