// Doors, lifts and trains. A pusher goes through the world, carries what stands on it and shoves what is in
// its way. If something cannot give way, the whole move is undone and the game is told.
#pragma once

#include "lambdavr/game/server/physics/contacts.h"

namespace fl::server::inline FL_WIDTH {

class Pushers {
public:
    Pushers(Game& game, Entities& entities, Collision& collision, Contacts& contacts)
        : game_(game), entities_(entities), collision_(collision), contacts_(contacts) {}

    void beginLevel() { nextBlockedReport_.clear(); }

    // One step, with its think.
    void run(Edict& pusher);

    // For a replica. The pusher goes there whatever is in its way, and only `rider` is carried or shoved.
    void place(Edict& pusher, const world::Placement& to, Edict& rider);

private:
    struct Moved {
        Edict* entity;
        Vec3 from;
        bool rides;
        float turn;  // Degrees of yaw, applied once the move has succeeded.
    };

    // These return what blocked the move, or null.
    Edict* advance(Edict& pusher, float seconds);
    Edict* moveTo(Edict& pusher, const world::Placement& to);

    bool displace(Edict& pusher, Edict& entity, const world::Placement& from);
    void raiseLoadOf(const Edict& bearer, float height);
    void reportBlocked(Edict& pusher, Edict& obstacle);

    Game& game_;
    Entities& entities_;
    Collision& collision_;
    Contacts& contacts_;
    std::vector<Moved> moved_;
    std::unordered_map<const Edict*, double> nextBlockedReport_;
};

}  // namespace fl::server::inline FL_WIDTH
