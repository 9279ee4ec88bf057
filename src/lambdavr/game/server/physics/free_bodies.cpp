#include "lambdavr/game/server/physics/free_bodies.h"

#include <algorithm>
#include <cmath>

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr float kRestingSpeed = 30;  // A bouncing thing that is slower than this on a floor stops.
constexpr float kWaterDragPerLevel = 0.8f;
constexpr int kMaxSlides = 4;

float gravityFactorOf(const EntityVars& vars) {
    return vars.gravity != 0 ? vars.gravity : 1;
}

// A `restitution` of 0 slides along the surface and 1 reflects fully.
Vec3 deflect(Vec3 velocity, Vec3 normal, float restitution = 0) {
    constexpr float kCreep = 0.1f;
    const Vec3 result = velocity - normal * (glm::dot(velocity, normal) * (1 + restitution));
    return glm::mix(result, Vec3(0), glm::lessThan(glm::abs(result), Vec3(kCreep)));
}

// What is left of a velocity that may enter none of the surfaces.
Vec3 deflectByAll(Vec3 velocity, std::span<const Vec3> normals) {
    for (const Vec3& normal : normals) {
        const Vec3 along = deflect(velocity, normal);
        const auto clears = [&](const Vec3& other) {
            return &other == &normal || glm::dot(along, other) >= 0;
        };
        if (std::ranges::all_of(normals, clears)) return along;
    }
    if (normals.size() != 2) return Vec3(0);
    const Vec3 crease = glm::cross(normals[0], normals[1]);
    return crease * glm::dot(crease, velocity);
}

void standOn(EntityVars& vars, Edict* ground) {
    vars.flags |= flag::kOnGround;
    vars.groundEntity = ground;
}

void halt(EntityVars& vars) {
    vars.velocity = vars.angularVelocity = Vec3(0);
}

bool canBeStoodOn(const EntityVars& vars) {
    return vars.solid == Solid::Bsp || vars.solid == Solid::SlideBox || vars.moveType == MoveType::PushStep;
}

}  // namespace

void FreeBodies::limitVelocity(EntityVars& vars) const {
    const float limit = game_.cvars.movement.maxVelocity;
    vars.origin = tamed(vars.origin);
    vars.velocity = glm::clamp(tamed(vars.velocity), -limit, limit);
}

// An upward base velocity, such as a fan's, acts as an acceleration.
void FreeBodies::fall(EntityVars& vars) const {
    const float lift = std::exchange(vars.baseVelocity.z, 0.0f);
    vars.velocity.z += (lift - gravityFactorOf(vars) * game_.cvars.movement.gravity) * game_.step;
}

void FreeBodies::moveProjectile(Edict& entity) {
    EntityVars& vars = entity.vars;
    const Edict* ground = vars.groundEntity;
    if (vars.velocity.z > 0 || !isLive(ground) || hasAny(ground->vars, flag::kMonster | flag::kClient))
        vars.flags &= ~flag::kOnGround;
    if (hasAny(vars, flag::kOnGround) && isZero(vars.velocity)) {
        halt(vars);
        if (isZero(vars.baseVelocity)) return;
    }

    if (vars.moveType == MoveType::Toss || vars.moveType == MoveType::Bounce) fall(vars);
    limitVelocity(vars);
    vars.angles += vars.angularVelocity * game_.step;

    const Hit hit = contacts_.shove(entity, (vars.velocity + vars.baseVelocity) * game_.step);
    if (entity.free) return;
    if (hit.allSolid) {
        halt(vars);
    } else if (hit.fraction < 1) {
        rebound(entity, hit);
    }
}

void FreeBodies::rebound(Edict& entity, const Hit& hit) {
    EntityVars& vars = entity.vars;
    const bool bounces = vars.moveType == MoveType::Bounce || vars.moveType == MoveType::BounceMissile;
    const float restitution = vars.moveType == MoveType::Bounce ? 1 - vars.friction : bounces ? 1 : 0;
    vars.velocity = deflect(vars.velocity, hit.plane.normal, restitution);
    if (hit.plane.normal.z <= kFloorNormalZ) return;

    if (!bounces || glm::length(vars.velocity + vars.baseVelocity) < kRestingSpeed) {
        standOn(vars, hit.entity);
        halt(vars);
        return;
    }
    const bool rolls = vars.velocity.z < game_.cvars.movement.gravity * game_.step;
    if (rolls) {
        standOn(vars, hit.entity);
        vars.velocity.z = 0;
    }
    constexpr float kRollingShare = 0.9f;  // Of the rest of the step.
    contacts_.shove(entity,
                    (vars.velocity + vars.baseVelocity) * ((1 - hit.fraction) * game_.step * kRollingShare));
}

void FreeBodies::moveSlider(Edict& entity) {
    EntityVars& vars = entity.vars;
    if (vars.groundEntity && vars.groundEntity->free) vars.flags &= ~flag::kOnGround;
    feelGravityAndWater(vars);

    if (isZero(vars.velocity) && isZero(vars.baseVelocity)) {
        if (game_.globals.forceRetouch == 0) return;
        // How a tentacle, whose hitboxes move while it stands still, strikes what is in reach.
        const Hit hit = collision_.trace(Mover::of(entity), vars.origin, vars.origin);
        if (hit.entity) contacts_.collide(entity, *hit.entity, hit);
        return;
    }

    // A corpse that hangs over an edge slides off it.
    if (hasAny(vars, flag::kOnGround) && (vars.health > 0 || monsters_.isSupported(entity)))
        feelFriction(vars);
    vars.flags &= ~flag::kOnGround;

    vars.velocity += vars.baseVelocity;
    limitVelocity(vars);
    slide(entity);
    if (entity.free) return;
    vars.velocity -= vars.baseVelocity;

    if (!hasAny(vars, flag::kOnGround)) findFooting(entity);
    contacts_.linkAndTouchTriggers(entity);
}

void FreeBodies::feelGravityAndWater(EntityVars& vars) {
    const bool wet = vars.waterLevel > 0;
    const bool isCorpse = hasAny(vars, flag::kMonster) && vars.health <= 0;
    if (wet && !isCorpse)
        vars.velocity *= 1 - kWaterDragPerLevel * static_cast<float>(vars.waterLevel) * game_.step;

    if (wet && hasAny(vars, flag::kFloat)) {
        fall(vars);
        vars.velocity.z += liquids_.depthOf(vars) * static_cast<float>(vars.skin) * game_.step;
    }
    const bool heldUp =
        hasAny(vars, flag::kOnGround | flag::kFly) || vars.waterLevel > (hasAny(vars, flag::kSwim) ? 0 : 1);
    if (!heldUp) fall(vars);
}

void FreeBodies::feelFriction(EntityVars& vars) const {
    const float speed = glm::length(Vec2(vars.velocity));
    if (speed == 0) return;

    // An entity's own factor lasts for one step: slippery areas and pushing set it anew.
    const abi::MoveSettings& settings = game_.cvars.movement;
    const float friction = settings.friction * std::exchange(vars.friction, 1.0f);
    const float loss = std::max(speed, settings.stopSpeed) * friction * game_.step;
    const float kept = std::max(speed - loss, 0.0f) / speed;
    vars.velocity *= Vec3(kept, kept, 1);
}

void FreeBodies::slide(Edict& entity) {
    EntityVars& vars = entity.vars;
    const Vec3 intended = vars.velocity;
    std::array<Vec3, kMaxSlides> normals;  // Of what it has met since it last made headway.
    size_t normalCount = 0;
    Vec3 undeflected = intended;
    float seconds = game_.step;
    bool moved = false;

    for (int attempt = 0; attempt < kMaxSlides && !isZero(vars.velocity); ++attempt) {
        const Hit hit =
            collision_.trace(Mover::of(entity), vars.origin, vars.origin + vars.velocity * seconds);
        if (hit.allSolid) break;
        if (hit.fraction > 0) {
            moved = true;
            vars.origin = hit.end;
            undeflected = vars.velocity;
            normalCount = 0;
        }
        if (hit.fraction == 1 || !hit.entity) break;

        if (hit.plane.normal.z > kFloorNormalZ && canBeStoodOn(hit.entity->vars)) standOn(vars, hit.entity);
        contacts_.collide(entity, *hit.entity, hit);
        if (entity.free) return;

        seconds *= 1 - hit.fraction;
        normals[normalCount++] = hit.plane.normal;
        vars.velocity = deflectByAll(undeflected, std::span(normals).first(normalCount));
        if (glm::dot(vars.velocity, intended) <= 0)
            vars.velocity = Vec3(0);  // Or it would shiver in a corner.
    }
    if (!moved) vars.velocity = Vec3(0);
}

void FreeBodies::findFooting(Edict& entity) {
    for (const Vec3& corner : lowerCornersOf(entity.vars)) {
        const Vec3 below = corner - Vec3(0, 0, 1);
        const Hit hit = collision_.trace({.ignored = &entity}, below, below);
        if (hit.startSolid) return standOn(entity.vars, hit.entity);
    }
}

Hit FreeBodies::predictToss(Edict& entity, Edict* ignored) {
    constexpr float kStep = 0.05f;
    constexpr int kMaxSteps = 200;
    const float gravity = gravityFactorOf(entity.vars) * game_.cvars.movement.gravity;
    Vec3 velocity = entity.vars.velocity;
    Hit hit;
    hit.end = entity.vars.origin;
    for (int i = 0; i < kMaxSteps && (!hit.entity || hit.entity == ignored); ++i) {
        velocity.z -= gravity * kStep;
        const Vec3 target = hit.end + velocity * kStep;
        hit = collision_.trace(Mover::of(entity), hit.end, target);
        if (hit.entity == ignored) hit.end = target;
    }
    return hit;
}

}  // namespace fl::server::inline FL_WIDTH
