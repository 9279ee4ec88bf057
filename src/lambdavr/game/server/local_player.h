// The level, as the player at this machine has it: their own server, or a guest's picture of a host's.
#pragma once

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::server {

class Arms;
class Walker;

struct EntitySummary {
    int index = 0;
    std::string className;
    std::string targetName;
    Vec3 origin;  // A brush entity's is often zero, or how far it has moved.
    Box worldBounds;
    float health = 0;
};

class LocalPlayer {
public:
    virtual ~LocalPlayer() = default;

    // Advances the game by `seconds`, at most a quarter, and makes a snapshot. Does nothing without a level.
    // If the level passes a limit, this unloads it and throws.
    virtual void runFrame(const protocol::PlayerCommand& command, double seconds) = 0;

    // Valid as soon as there is a level, but what happened while loading, and the turn to the starting
    // direction, come with the first frame.
    virtual const protocol::Snapshot& snapshot() const = 0;

    // By rising index. A server knows all, and a guest those that it has been told of.
    virtual std::vector<EntitySummary> entities() const = 0;

    // The view model in the player's hand, such as "models/v_crowbar.mdl", or empty.
    virtual std::string playerWeapon() const = 0;

    virtual Arms& arms() = 0;
    virtual Walker& walker() = 0;
};

}  // namespace fl::server
