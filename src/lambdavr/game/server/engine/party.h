// What the rules for several players remember. The rules themselves are in party/.
#pragma once

#include "lambdavr/game/server/state/game.h"
#include "lambdavr/link/saves/party.h"

namespace fl::server::inline FL_WIDTH {

// Where and how a player stands.
struct Spot {
    const Edict* ground = nullptr;
    Vec3 offset;  // From the ground's origin, if there is one.
    Box bounds;
    Vec3 viewOffset;
    bool ducks = false;
    float yaw = 0;

    Vec3 origin() const { return ground ? ground->vars.origin + offset : offset; }
};

struct Party {
    // What has been seen of one player.
    struct Watch {
        std::optional<double> diedAt;  // Until they are revived.
        std::optional<Spot> safeSpot;
        double kitDue = 0;
        int weapons = 0;
        bool longJump = false;
    };

    struct Level {
        std::array<Watch, protocol::kMaxSlots + 1> watches{};  // By slot.
        const Edict* lastFound = nullptr;  // By its name, which is how a map sets one off.
        Edict* strip = nullptr;            // A player_weaponstrip that has been found in this frame.
        Edict* camera = nullptr;           // That all look through.
        bool cameraFreezes = false;
        const Edict* atExit = nullptr;  // What last touched an exit.
    };

    std::array<std::string, protocol::kMaxSlots + 1> identities;  // By slot. Empty but for guests.
    std::vector<saves::Kit> kits;                                 // The newest last.
    Level level;
};

}  // namespace fl::server::inline FL_WIDTH
