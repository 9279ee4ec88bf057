#include "lambdavr/game/server/physics/collision.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr float kMissileHalfWidth = 15;

bool isOfKind(const EntityVars& obstacle, const Mover& mover) {
    if (obstacle.solid == Solid::Not || obstacle.solid == Solid::Trigger) return false;
    if (obstacle.solid != Solid::Bsp) {
        if (mover.obstacles == Obstacles::Brushes) return obstacle.moveType == MoveType::PushStep;
        return mover.obstacles != Obstacles::Permanent;
    }
    if (hasAny(obstacle, flag::kMonsterClip) && !mover.stoppedByMonsterClip) return false;
    if (hasAny(obstacle, flag::kWorldBrush)) return true;
    if (mover.throughGlass && obstacle.renderMode != abi::RenderMode::Normal) return false;
    return mover.obstacles != Obstacles::Permanent;
}

}  // namespace

Hit Collision::trace(const Mover& mover, Vec3 start, Vec3 end) {
    Hit nearest{shapes_.trace(entities_.world(), mover.bounds, start, end)};
    if (nearest.fraction < 1 || nearest.startSolid) nearest.entity = &entities_.world();

    if (nearest.fraction > 0 && !nearest.allSolid) {
        // Entities are tried only as far as the world lets the mover go.
        const float worldFraction = std::exchange(nearest.fraction, 1.0f);
        const Vec3 reach = nearest.end;
        const Box forMonsters =
            mover.obstacles == Obstacles::AllForMissile ? Box{}.grownBy(kMissileHalfWidth) : mover.bounds;

        const Box swept = sweptBounds(mover.bounds.joinedWith(forMonsters), start, reach);
        entities_.forEachIn(Layer::Solid, swept, [&](Edict& obstacle) {
            if (nearest.allSolid || !stops(obstacle, mover)) return;
            const Box& bounds = hasAny(obstacle.vars, flag::kMonster) ? forMonsters : mover.bounds;
            const world::Trace trace = shapes_.trace(obstacle, bounds, start, reach);
            if (!trace.startSolid && trace.fraction >= nearest.fraction) return;
            const bool startSolid = nearest.startSolid || trace.startSolid;
            nearest = {trace, &obstacle};
            nearest.startSolid = startSolid;
        });
        nearest.fraction *= worldFraction;
    }
    game_.globals.traceEntity = nearest.entity;  // How a monster learns what its step ran into.
    return nearest;
}

bool Collision::isInside(const Mover& mover, Vec3 point, Edict& obstacle) {
    return stops(obstacle, mover) && shapes_.contains(obstacle, mover.bounds, point);
}

bool Collision::stops(Edict& obstacle, const Mover& mover) const {
    if (!isOfKind(obstacle.vars, mover)) return false;
    Edict* self = mover.ignored;
    if (!isLive(self)) return true;

    if (&obstacle == self || obstacle.vars.owner == self || self->vars.owner == &obstacle) return false;
    if (isZero(obstacle.vars.size) && !isZero(self->vars.size)) return false;

    // An item that is given to the player starts inside them, and must still find the floor.
    if (self->vars.solid == Solid::Trigger && hasAny(obstacle.vars, flag::kClient)) return false;

    // Friends would be stuck in each other wherever a map places them.
    if (game_.rules == protocol::Rules::Coop && hasAny(self->vars, flag::kClient) &&
        hasAny(obstacle.vars, flag::kClient) && !(game_.cvars.friendlyFire && isZero(mover.bounds.size())))
        return false;
    if (game_.optional.shouldCollide && !game_.isReplica && !game_.optional.shouldCollide(&obstacle, self))
        return false;
    return groupsMeet(obstacle, *self);
}

int Collision::contentsWithCurrents(Vec3 point) {
    int contents = shapes_.worldContentsAt(point);
    if (contents == abi::contents::kSolid) return contents;

    entities_.forEachIn(Layer::Volume, {point, point}, [&](const Edict& volume) {
        const int filling = volume.vars.skin;
        if (volume.vars.solid != Solid::Not || filling >= abi::contents::kEmpty) return;
        if (filling <= abi::contents::kLadder) return;  // These do not displace the water round them.
        const auto brushes = shapes_.brushesOf(volume);
        if (brushes && world::contentsAt(*brushes, point) != world::Contents::Empty) contents = filling;
    });
    return contents;
}

bool Collision::groupsMeet(const Edict& one, const Edict& other) const {
    if (one.vars.groupInfo == 0 || other.vars.groupInfo == 0) return true;
    return ((one.vars.groupInfo & other.vars.groupInfo) == 0) == groupsMeetWhenDisjoint_;
}

void Collision::publish(const Hit& hit) {
    abi::Globals& globals = game_.globals;
    globals.traceAllSolid = hit.allSolid;
    globals.traceStartSolid = hit.startSolid;
    globals.traceFraction = hit.fraction;
    globals.traceEnd = hit.end;
    globals.traceNormal = hit.plane.normal;
    globals.tracePlaneDistance = hit.plane.distance;
    globals.traceEntity = hit.entity ? hit.entity : &entities_.world();
    globals.traceInOpen = hit.inOpen;
    globals.traceInWater = hit.inWater;
    globals.traceHitGroup = hit.hitGroup;
    globals.traceFlags = 0;
}

}  // namespace fl::server::inline FL_WIDTH
