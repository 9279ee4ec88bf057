// How deep an entity is in water, slime or lava, and what follows from that: splashes, currents, buoyancy.
// The player is not concerned: the game's own movement code does all this.
#pragma once

#include "lambdavr/game/server/physics/collision.h"
#include "lambdavr/game/server/state/outbox.h"

namespace fl::server::inline FL_WIDTH {

class Liquids {
public:
    Liquids(Collision& collision, Outbox& outbox) : collision_(collision), outbox_(outbox) {}

    // After it has moved: sets its water level and type.
    void update(Edict& entity);

    // From its underside to the surface, or its whole height.
    float depthOf(const EntityVars& vars);

private:
    bool isWet(Vec3 point);
    int levelOf(const EntityVars& vars);
    void crossSurface(Edict& entity, bool entering);

    Collision& collision_;
    Outbox& outbox_;
};

}  // namespace fl::server::inline FL_WIDTH
