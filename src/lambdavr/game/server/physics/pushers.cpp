#include "lambdavr/game/server/physics/pushers.h"

#include <algorithm>
#include <cmath>

namespace fl::server::inline FL_WIDTH {
namespace {

// A blocked pusher does its damage once per report, so reports keep to the rate that games were made at.
constexpr double kBlockedReportSeconds = 1.0 / 60;

// A monster can count as standing on something from a step above it.
constexpr float kRiderReach = 32;

// Whole turns are dropped beyond this, or a fan would lose precision as it spins.
constexpr float kMaxDegrees = 3600;

world::Placement placementOf(const EntityVars& vars) {
    return {vars.origin, vars.angles};
}

bool canBeMoved(const EntityVars& vars) {
    using enum MoveType;
    return vars.moveType != None && vars.moveType != Push && vars.moveType != Follow &&
           vars.moveType != Noclip;
}

// How far a point that is fixed to the pusher goes.
Vec3 travelOf(Vec3 point, const world::Placement& from, const world::Placement& to) {
    if (from.angles == to.angles) return to.origin - from.origin;
    return world::matrixOf(to.angles) * from.toLocal(point) + to.origin - point;
}

void turnRider(EntityVars& rider, float degrees) {
    if (!hasAny(rider, flag::kClient)) {
        if (rider.moveType != MoveType::PushStep) rider.angles.y += degrees;  // A crate's box cannot turn.
    } else if (rider.fixAngle != abi::FixAngle::Set) {
        rider.fixAngle = abi::FixAngle::AddYaw;
        rider.angularVelocity.y += degrees;
    }
}

// Points and corpses are run over. A corpse shrinks to a point, so that it is left alone from then on.
bool yieldsWhenCrushed(EntityVars& vars) {
    if (vars.bounds.min.x == vars.bounds.max.x) return true;
    if (vars.solid != Solid::Not && vars.solid != Solid::Trigger) return false;
    vars.bounds.min = vars.bounds.max = {0, 0, vars.bounds.min.z};
    return true;
}

}  // namespace

void Pushers::run(Edict& pusher) {
    EntityVars& vars = pusher.vars;
    const float start = vars.localTime;
    const float due = vars.nextThink;

    // The game gives a move a velocity and a time to think again, so stopping then is stopping on the spot.
    const bool arrives = due < start + game_.step;
    if (due > start) {
        if (Edict* obstacle = advance(pusher, arrives ? due - start : game_.step)) {
            reportBlocked(pusher, *obstacle);
        } else {
            vars.localTime = arrives ? due : start + game_.step;
        }
    }

    if (!pusher.free && due > start && (due <= vars.localTime || hasAny(vars, flag::kAlwaysThink))) {
        vars.nextThink = 0;
        game_.setGlobalTime(game_.time);
        game_.think(pusher);
    }
}

void Pushers::place(Edict& pusher, const world::Placement& to, Edict& rider) {
    EntityVars& vars = pusher.vars;
    moved_.clear();
    for (const world::Placement& next : {world::Placement{vars.origin, to.angles}, to}) {
        const world::Placement from = placementOf(vars);
        if (next.origin == from.origin && next.angles == from.angles) continue;
        vars.origin = next.origin;
        vars.angles = next.angles;
        contacts_.link(pusher);
        if (vars.solid == Solid::Bsp && canBeMoved(rider.vars)) displace(pusher, rider, from);
    }
    for (const Moved& moved : moved_)
        if (moved.turn != 0) turnRider(rider.vars, world::angleBetween(0, moved.turn));
}

Edict* Pushers::advance(Edict& pusher, float seconds) {
    EntityVars& vars = pusher.vars;
    if (isZero(vars.velocity) && isZero(vars.angularVelocity)) return nullptr;

    const world::Placement from = placementOf(vars);
    const world::Placement to{from.origin + vars.velocity * seconds,
                              from.angles + vars.angularVelocity * seconds};
    moved_.clear();
    Edict* obstacle = nullptr;
    if (to.angles != from.angles) obstacle = moveTo(pusher, {from.origin, to.angles});
    if (to.origin != from.origin && !obstacle) obstacle = moveTo(pusher, to);

    if (!obstacle) {
        for (const Moved& moved : moved_)
            if (moved.turn != 0) turnRider(moved.entity->vars, moved.turn);
        for (int axis = 0; axis < 3; ++axis)
            if (std::abs(vars.angles[axis]) > kMaxDegrees)
                vars.angles[axis] = std::fmod(vars.angles[axis], 360.0f);
        return nullptr;
    }

    vars.origin = from.origin;
    vars.angles = from.angles;
    contacts_.link(pusher);
    for (; !moved_.empty(); moved_.pop_back()) {
        moved_.back().entity->vars.origin = moved_.back().from;
        contacts_.link(*moved_.back().entity);
    }
    return obstacle;
}

Edict* Pushers::moveTo(Edict& pusher, const world::Placement& to) {
    EntityVars& vars = pusher.vars;
    const world::Placement from = placementOf(vars);
    const Box before = vars.worldBounds;
    vars.origin = to.origin;
    vars.angles = to.angles;
    contacts_.link(pusher);
    if (vars.solid == Solid::Not || vars.solid == Solid::Trigger) return nullptr;

    Edict* obstacle = nullptr;
    entities_.forEachIn(Layer::Any, before.joinedWith(vars.worldBounds).grownBy(kRiderReach),
                        [&](Edict& entity) {
                            if (!obstacle && canBeMoved(entity.vars) && !displace(pusher, entity, from))
                                obstacle = &entity;
                        });
    return obstacle;
}

// The pusher is already in its new place. False if the entity blocks it.
bool Pushers::displace(Edict& pusher, Edict& entity, const world::Placement& from) {
    EntityVars& vars = entity.vars;
    const auto isInTheWay = [&] {
        return vars.worldBounds.overlaps(pusher.vars.worldBounds) &&
               collision_.isInside(Mover::of(entity), vars.origin, pusher);
    };
    // A rider that lost its footing as the pusher tilted must still go along as that shifts.
    const bool rides = (hasAny(vars, flag::kOnGround) && vars.groundEntity == &pusher) ||
                       std::ranges::any_of(moved_, [&](const Moved& moved) {
                           return moved.entity == &entity && moved.rides;
                       });
    if (!rides && !isInTheWay()) return true;

    const world::Placement to = placementOf(pusher.vars);
    const Vec3 travel = travelOf(vars.origin + vars.bounds.centre(), from, to);
    if (travel.z > 0) raiseLoadOf(entity, travel.z);
    if (entity.free) return true;

    const Vec3 turn = to.angles - from.angles;
    moved_.push_back({&entity, vars.origin, rides, rides ? turn.y : 0});

    const Solid solid = std::exchange(pusher.vars.solid, Solid::Not);
    const Hit hit = contacts_.shove(entity, travel);
    pusher.vars.solid = solid;
    if (entity.free) return true;

    // What was carried whole still stands there, unless that tips too far. The rest must find their footing.
    const bool wentAllTheWay = hit.fraction == 1 && !hit.allSolid;
    const bool tips = (turn.x != 0 || turn.z != 0) && world::matrixOf(to.angles)[2].z < kFloorNormalZ;
    const bool stillStands = rides && wentAllTheWay && !tips;
    if (!stillStands && vars.moveType != MoveType::Walk) vars.flags &= ~flag::kOnGround;

    return wentAllTheWay || !isInTheWay() || yieldsWhenCrushed(vars);
}

// What stands on a rider goes up first, or it would block the lift. Each is higher than the last, so this
// ends.
void Pushers::raiseLoadOf(const Edict& bearer, float height) {
    const Box bounds = bearer.vars.worldBounds;
    entities_.forEachIn(Layer::Solid, bounds.grownBy(kRiderReach), [&](Edict& load) {
        const EntityVars& vars = load.vars;
        if (!canBeMoved(vars) || !hasAny(vars, flag::kOnGround) || vars.groundEntity != &bearer) return;
        if (!(vars.worldBounds.min.z > bounds.min.z)) return;
        raiseLoadOf(load, height);
        moved_.push_back({&load, vars.origin});
        contacts_.shove(load, {0, 0, height});
    });
}

void Pushers::reportBlocked(Edict& pusher, Edict& obstacle) {
    double& next = nextBlockedReport_[&pusher];
    if (game_.time < next || pusher.free) return;
    const bool continues = game_.time < next + kBlockedReportSeconds;
    next = (continues ? next : game_.time) + kBlockedReportSeconds;
    game_.setGlobalTime(game_.time);
    game_.call.blocked(&pusher, &obstacle);
}

}  // namespace fl::server::inline FL_WIDTH
