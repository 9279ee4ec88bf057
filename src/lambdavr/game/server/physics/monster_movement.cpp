#include "lambdavr/game/server/physics/monster_movement.h"

#include <algorithm>
#include <cmath>

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr float kMaxDrop = 256;

// A flier drifts by this much a step, to keep between these heights above its enemy.
constexpr float kHoverStep = 8;
constexpr float kHoverLow = 30;
constexpr float kHoverHigh = 40;

Vec3 up(float height) {
    return {0, 0, height};
}

Vec3 offsetAlong(float yaw, float distance) {
    return Vec3(std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)), 0) * distance;
}

bool canStep(const EntityVars& vars) {
    return hasAny(vars, flag::kOnGround | flag::kFly | flag::kSwim);
}

}  // namespace

std::array<Vec3, 4> lowerCornersOf(const EntityVars& vars) {
    const auto [min, max] = vars.bounds.movedBy(vars.origin);
    return {min, Vec3(min.x, max.y, min.z), Vec3(max.x, min.y, min.z), Vec3(max.x, max.y, min.z)};
}

float turnTowards(float current, float ideal, float limit) {
    const float from = world::wrapAngle(current);
    return world::wrapAngle(from + glm::clamp(world::angleBetween(from, ideal), -limit, limit));
}

bool MonsterMovement::walk(Edict& monster, float yaw, float distance, abi::WalkMode mode) {
    if (!canStep(monster.vars)) return false;
    const Vec3 offset = offsetAlong(yaw, distance);
    const bool moved = mode == abi::WalkMode::WorldOnly ? stepOnGround(monster, offset, Obstacles::Permanent)
                                                        : step(monster, offset);

    // A check moves the origin too. The game puts it back, and no trigger must notice.
    if (moved && mode != abi::WalkMode::CheckOnly) contacts_.linkAndTouchTriggers(monster);
    return moved;
}

void MonsterMovement::chase(Edict& monster, Vec3 goal, float distance, abi::ChaseMode mode) {
    EntityVars& vars = monster.vars;
    if (!canStep(vars)) return;
    if (mode == abi::ChaseMode::AlongIdealYaw) {
        if (!step(monster, offsetAlong(vars.idealYaw, distance))) detour(monster, goal, distance);
    } else {
        Vec3 way = goal - vars.origin;
        if (!hasAny(vars, flag::kFly | flag::kSwim)) way.z = 0;
        step(monster, isZero(way) ? way : glm::normalize(way) * distance);
    }
    contacts_.linkAndTouchTriggers(monster);
}

// Tries the eight compass directions, from the one nearest the goal outwards. Going back comes last, or a
// monster in a corner would step to and fro.
void MonsterMovement::detour(Edict& monster, Vec3 goal, float distance) {
    constexpr float kEighth = 45;
    EntityVars& vars = monster.vars;
    const auto nearestEighth = [](float yaw) { return std::round(yaw / kEighth) * kEighth; };
    const float direct = nearestEighth(world::yawOf(goal - vars.origin));
    const float back = nearestEighth(vars.idealYaw + 180);
    const float side = game_.random.coin() ? kEighth : -kEighth;

    for (const float eighths : {0.0f, 1.0f, -1.0f, 2.0f, -2.0f, 3.0f, -3.0f, 4.0f}) {
        const float yaw = direct + eighths * side;
        const bool goesBack = std::abs(world::angleBetween(yaw, back)) < 1;
        if (!goesBack && step(monster, offsetAlong(yaw, distance))) return;
    }
    if (step(monster, offsetAlong(back, distance))) return;

    // Perhaps the floor has gone from under it. Then it may step anywhere, and fall.
    if (!isSupported(monster)) vars.flags |= flag::kPartialGround;
}

bool MonsterMovement::step(Edict& monster, Vec3 offset) {
    return hasAny(monster.vars, flag::kFly | flag::kSwim) ? stepThroughFluid(monster, offset)
                                                          : stepOnGround(monster, offset, Obstacles::All);
}

// Lowers the monster onto the place where it wants to stand.
bool MonsterMovement::stepOnGround(Edict& monster, Vec3 offset, Obstacles obstacles) {
    EntityVars& vars = monster.vars;
    const Mover mover = Mover::of(monster, obstacles);
    const Vec3 stair = up(game_.cvars.movement.stepSize);
    const Vec3 from = vars.origin;
    const Vec3 target = from + offset;

    Hit landing = collision_.trace(mover, target + stair, target - stair);
    const bool underLowCeiling = landing.startSolid && !landing.allSolid;
    if (underLowCeiling) landing = collision_.trace(mover, target, target - stair);
    if (landing.startSolid) return false;

    const bool mayFall = hasAny(vars, flag::kPartialGround);
    if (landing.fraction == 1) {
        if (!mayFall) return false;
        vars.origin = target;
        vars.flags &= ~flag::kOnGround;
        return true;
    }

    vars.origin = landing.end;
    if (!isSupported(monster, obstacles == Obstacles::All ? Obstacles::Brushes : obstacles)) {
        if (!mayFall) vars.origin = from;
        return mayFall;
    }
    vars.flags &= ~flag::kPartialGround;
    vars.groundEntity = landing.entity;
    return true;
}

bool MonsterMovement::stepThroughFluid(Edict& monster, Vec3 offset) {
    EntityVars& vars = monster.vars;
    const auto tryToReach = [&](Vec3 target) {
        if (collision_.trace(Mover::of(monster), vars.origin, target).fraction < 1) return false;
        if (hasAny(vars, flag::kSwim) && collision_.contentsAt(target) == abi::contents::kEmpty) return false;
        vars.origin = target;
        return true;
    };

    if (isLive(vars.enemy)) {
        const float height = vars.origin.z - vars.enemy->vars.origin.z;
        const bool drifts = height < kHoverLow || height > kHoverHigh;
        if (drifts && tryToReach(vars.origin + offset + up(height < kHoverLow ? kHoverStep : -kHoverStep)))
            return true;
    }
    return tryToReach(vars.origin + offset);
}

bool MonsterMovement::isSupported(Edict& entity, Obstacles obstacles) {
    const std::array<Vec3, 4> corners = lowerCornersOf(entity.vars);
    const auto restsOnWorld = [&](Vec3 corner) {
        return collision_.contentsAt(corner - up(1)) == abi::contents::kSolid;
    };
    if (std::ranges::all_of(corners, restsOnWorld)) return true;

    Mover probe = Mover::of(entity, obstacles);
    probe.bounds = {};
    const float stair = game_.cvars.movement.stepSize;
    const auto groundUnder = [&](Vec3 point) {
        const Hit hit = collision_.trace(probe, point + up(stair), point - up(stair));
        return hit.fraction < 1 ? std::optional(hit.end.z) : std::nullopt;
    };
    const std::optional<float> middle = groundUnder((corners[0] + corners[3]) / 2.0f);
    return middle && std::ranges::all_of(corners, [&](Vec3 corner) {
               const std::optional<float> ground = groundUnder(corner);
               return ground && *middle - *ground <= stair;
           });
}

int MonsterMovement::dropToFloor(Edict& entity) {
    EntityVars& vars = entity.vars;
    const Hit hit = collision_.trace(Mover::of(entity), vars.origin, vars.origin - up(kMaxDrop));
    if (hit.allSolid) return -1;
    if (hit.fraction == 1) return 0;
    vars.origin = hit.end;
    vars.flags |= flag::kOnGround;
    vars.groundEntity = hit.entity;
    contacts_.link(entity);
    return 1;
}

}  // namespace fl::server::inline FL_WIDTH
