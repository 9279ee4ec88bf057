#include "lambdavr/game/server/party/places.h"

#include <cmath>

#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {
namespace {

Hit traceBody(Engine& engine, const Box& bounds, Vec3 start, Vec3 end) {
    return engine.collision.trace({.bounds = bounds, .obstacles = Obstacles::Brushes}, start, end);
}

bool isFloor(const Hit& hit) {
    return hit.fraction < 1 && !hit.startSolid && hit.plane.normal.z >= kFloorNormalZ;
}

bool isHarmful(Engine& engine, const EntityVars& player) {
    bool harms = player.waterLevel > 0 &&
                 (player.waterType == abi::contents::kSlime || player.waterType == abi::contents::kLava);
    engine.entities.forEachIn(Layer::Trigger, player.worldBounds, [&](const Edict& trigger) {
        harms |= trigger.vars.solid == Solid::Trigger && trigger.vars.damage > 0 &&
                 isOfClass(engine, trigger, "trigger_hurt");
    });
    return harms;
}

// On the same floor, with nobody there, and with no exit, trap or item that the spot itself is clear of.
std::optional<Vec3> stepFrom(Engine& engine, const Player& player, const Spot& spot, float yaw) {
    constexpr float kStep = 44;
    constexpr float kDrop = 8;
    const Vec3 start = spot.origin();
    const Vec3 end = start + kStep * Vec3(std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)), 0);
    if (traceBody(engine, spot.bounds, start, end).fraction < 1) return std::nullopt;
    const Hit floor = traceBody(engine, spot.bounds, end, end - Vec3(0, 0, kDrop));
    if (!isFloor(floor) || floor.entity != spot.ground) return std::nullopt;

    const Box here = spot.bounds.movedBy(start);
    const Box there = spot.bounds.movedBy(floor.end);
    bool isFree = true;
    engine.entities.forEachIn(Layer::Trigger, here.joinedWith(there).grownBy(1), [&](const Edict& trigger) {
        isFree &= trigger.vars.worldBounds.overlaps(here);
    });
    engine.entities.forEachIn(Layer::Solid, there, [&](const Edict& body) {
        isFree &= &body == &player.entity || body.vars.solid == Solid::Bsp;
    });
    return isFree ? std::optional(floor.end) : std::nullopt;
}

}  // namespace

Spot spotOf(const Player& player) {
    const EntityVars& vars = player.entity.vars;
    const Edict* ground = vars.groundEntity;
    if (!hasAny(vars, flag::kOnGround) || !isLive(ground) || ground->vars.solid != Solid::Bsp)
        ground = nullptr;
    return {.ground = ground,
            .offset = vars.origin - (ground ? ground->vars.origin : Vec3(0)),
            .bounds = vars.bounds,
            .viewOffset = vars.viewOffset,
            .ducks = hasAny(vars, flag::kDucking),
            .yaw = vars.viewAngles.y};
}

void noteSpot(Engine& engine, const Player& player) {
    const EntityVars& vars = player.entity.vars;
    const bool floats = vars.waterLevel == 2;
    if ((hasAny(vars, flag::kOnGround) || floats) && !vars.inDuck && !isHarmful(engine, vars))
        watchOf(engine, player).safeSpot = spotOf(player);
}

Spot safeSpotOf(Engine& engine, const Player& player) {
    const std::optional<Spot>& safe = watchOf(engine, player).safeSpot;
    const bool holds = safe &&
                       (!safe->ground || (!safe->ground->free && safe->ground->vars.solid == Solid::Bsp)) &&
                       !traceBody(engine, safe->bounds, safe->origin(), safe->origin()).startSolid;
    return holds ? *safe : spotOf(player);
}

void land(Engine& engine, Player& player, float drop) {
    EntityVars& vars = player.entity.vars;
    const Hit floor = traceBody(engine, vars.bounds, vars.origin, vars.origin - Vec3(0, 0, drop));
    if (!isFloor(floor) || vars.moveType != MoveType::Walk) return;
    vars.origin = floor.end;
    vars.flags |= flag::kOnGround;
    vars.groundEntity = floor.entity;
    engine.contacts.link(player.entity);
}

void placeAt(Engine& engine, Player& player, const Spot& spot) {
    EntityVars& vars = player.entity.vars;
    vars.flags = (vars.flags & ~flag::kDucking) | (spot.ducks ? flag::kDucking : 0);
    vars.inDuck = vars.duckMs = 0;
    vars.viewOffset = spot.viewOffset;
    engine.contacts.resize(player.entity, spot.bounds);
    player.place(spot.origin(), Vec3(0, spot.yaw, 0));
    land(engine, player);
    watchOf(engine, player).safeSpot = spotOf(player);
}

// Behind first, where the friend can be seen and nobody is in their line of fire.
void placeBeside(Engine& engine, Player& player, const Spot& spot) {
    Spot chosen = spot;
    for (const float turn : {180.0f, 90.0f, -90.0f, 135.0f, -135.0f, 45.0f, -45.0f, 0.0f}) {
        if (const std::optional<Vec3> place = stepFrom(engine, player, spot, spot.yaw + turn)) {
            chosen.offset += *place - spot.origin();
            break;
        }
    }
    placeAt(engine, player, chosen);
}

}  // namespace fl::server::inline FL_WIDTH
