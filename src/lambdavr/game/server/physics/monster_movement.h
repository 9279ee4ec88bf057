// The steps that monsters take when they think: along the ground, up and down stairs, or through air and
// water. A step happens whole or not at all.
#pragma once

#include "lambdavr/game/server/physics/contacts.h"

namespace fl::server::inline FL_WIDTH {

class MonsterMovement {
public:
    MonsterMovement(Game& game, Collision& collision, Contacts& contacts)
        : game_(game), collision_(collision), contacts_(contacts) {}

    bool walk(Edict& monster, float yaw, float distance, abi::WalkMode mode);
    void chase(Edict& monster, Vec3 goal, float distance, abi::ChaseMode mode);

    // 1 if it landed, 0 if there is no floor near, -1 if it is stuck.
    int dropToFloor(Edict& entity);

    // Whether there is ground under its middle and, within a step of that, under each corner.
    bool isSupported(Edict& entity, Obstacles obstacles = Obstacles::Brushes);

private:
    bool step(Edict& monster, Vec3 offset);
    bool stepOnGround(Edict& monster, Vec3 offset, Obstacles obstacles);
    bool stepThroughFluid(Edict& monster, Vec3 offset);
    void detour(Edict& monster, Vec3 goal, float distance);

    Game& game_;
    Collision& collision_;
    Contacts& contacts_;
};

// The four corners of the underside of its box, in the world.
std::array<Vec3, 4> lowerCornersOf(const EntityVars& vars);

// `current` turned towards `ideal` by at most `limit`, the shorter way round. All are degrees.
float turnTowards(float current, float ideal, float limit);

}  // namespace fl::server::inline FL_WIDTH
