// Conveyors, currents and trigger_push carry an entity without changing its own velocity. They must renew
// that in every step. When they stop, the entity keeps the momentum.
#pragma once

#include "lambdavr/game/server/state/game.h"

namespace fl::server::inline FL_WIDTH {

inline void addBaseVelocity(EntityVars& vars, Vec3 velocity) {
    vars.baseVelocity = hasAny(vars, flag::kBaseVelocity) ? vars.baseVelocity + velocity : velocity;
    vars.flags |= flag::kBaseVelocity;
}

// At the start of the entity's step.
inline void renewBaseVelocity(EntityVars& vars, float step) {
    const Edict* ground = vars.groundEntity;
    if (hasAny(vars, flag::kOnGround) && isLive(ground) && hasAny(ground->vars, flag::kConveyor))
        addBaseVelocity(vars, ground->vars.moveDirection * ground->vars.speed);

    if (!hasAny(vars, flag::kBaseVelocity)) {
        vars.velocity += vars.baseVelocity * (1 + step / 2);
        vars.baseVelocity = Vec3(0);
    }
    vars.flags &= ~flag::kBaseVelocity;
}

}  // namespace fl::server::inline FL_WIDTH
