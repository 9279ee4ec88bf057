// Entities that move by their own velocity: things that are thrown or fly, and monsters and crates that fall,
// slide and float.
#pragma once

#include "lambdavr/game/server/physics/liquids.h"
#include "lambdavr/game/server/physics/monster_movement.h"

namespace fl::server::inline FL_WIDTH {

class FreeBodies {
public:
    FreeBodies(Game& game, Collision& collision, Contacts& contacts, Liquids& liquids,
               MonsterMovement& monsters)
        : game_(game), collision_(collision), contacts_(contacts), liquids_(liquids), monsters_(monsters) {}

    // One step of Toss, Bounce, Fly and the two missile types. They stop or bounce at the first thing hit.
    void moveProjectile(Edict& entity);

    // One step of Step and PushStep. They slide along what they hit.
    void moveSlider(Edict& entity);

    // Where the entity would land if it were tossed now.
    Hit predictToss(Edict& entity, Edict* ignored);

private:
    void limitVelocity(EntityVars& vars) const;
    void fall(EntityVars& vars) const;
    void rebound(Edict& entity, const Hit& hit);
    void feelGravityAndWater(EntityVars& vars);
    void feelFriction(EntityVars& vars) const;
    void slide(Edict& entity);
    void findFooting(Edict& entity);

    Game& game_;
    Collision& collision_;
    Contacts& contacts_;
    Liquids& liquids_;
    MonsterMovement& monsters_;
};

}  // namespace fl::server::inline FL_WIDTH
