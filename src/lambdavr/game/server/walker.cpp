#include "lambdavr/game/server/walker.h"

#include <cmath>

#include "goldsrc/abi/constants.h"
#include "lambdavr/game/server/parts.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr Vec3 kUp{0, 0, 1};

// Moves an imagined player's hull among the bodies that would stop the real one.
class Hull {
public:
    explicit Hull(PlayerMovement& movement, Vec3 near) : movement_(movement) { movement.survey(near); }

    abi::MoveTrace trace(Vec3 from, Vec3 offset, int flags = 0) const {
        return movement_.trace(movement_.hullInUse(), from, from + offset, {.flags = flags});
    }

    // Along whatever is in the way.
    Vec3 glide(Vec3 from, Vec3 offset) {
        for (int bump = 0; bump < 3; ++bump) {
            const abi::MoveTrace hit = trace(from, offset);
            from = hit.sweep.end;
            if (hit.sweep.fraction == 1 || hit.sweep.startSolid) break;
            if (!obstacle) obstacle = hit;
            offset *= 1 - hit.sweep.fraction;
            offset -= hit.sweep.normal * glm::dot(offset, hit.sweep.normal);
        }
        return from;
    }

    // Nothing if there is no floor within `drop` of where it ends.
    std::optional<Vec3> stride(Vec3 from, Vec2 offset, float drop) {
        obstacle.reset();
        const Vec3 low = glide(from, {offset, 0});
        if (obstacle) {
            const Vec3 raised = trace(from, kUp * Walker::kStepUnits).sweep.end;
            const std::optional<Vec3> high = land(glide(raised, {offset, 0}), raised.z - from.z + drop);
            if (high && glm::dot(Vec2(*high - low), offset) > 0) return high;
        }
        return land(low, drop);
    }

    std::optional<abi::MoveTrace> obstacle;  // The first that was met.

private:
    std::optional<Vec3> land(Vec3 from, float drop) const {
        const abi::Sweep down = trace(from, -kUp * drop).sweep;
        if (down.startSolid || down.fraction == 1 || down.normal.z < kFloorNormalZ) return std::nullopt;
        return down.end;
    }

    PlayerMovement& movement_;
};

// Half-Life takes a ladder's face from a line to its centre. From straight above, the thinner side must do.
Ladder ladderOf(const world::BrushModel& brushes, const Box& bounds, Vec3 player) {
    const world::Trace face = world::traceBrush(brushes, {}, player, bounds.centre());
    Vec2 inward = face.fraction < 1 ? -Vec2(face.plane.normal) : Vec2(0);
    if (glm::length(inward) < 0.3f) {
        const int axis = bounds.size().x < bounds.size().y ? 0 : 1;
        inward = {};
        inward[axis] = bounds.centre()[axis] > player[axis] ? 1 : -1;
    }
    return {glm::normalize(inward), bounds.max.z};
}

template <typename Accept>
std::optional<Ladder> findLadder(Engine& engine, const Box& place, Accept accept) {
    std::optional<Ladder> found;
    engine.entities.forEachIn(Layer::Volume, place, [&](const Edict& entity) {
        if (found || entity.vars.solid != Solid::Not || entity.vars.skin != abi::contents::kLadder) return;
        const auto brushes = engine.shapes.brushesOf(entity);
        if (brushes && accept(*brushes))
            found = ladderOf(*brushes, entity.vars.worldBounds, engine.entities.player().vars.origin);
    });
    return found;
}

std::string_view classOf(const Engine& engine, const Edict& entity) {
    return engine.game.strings.at(entity.vars.className);
}

// The game keeps that to itself, but it puts the player's weapon away.
bool isAtFixedGun(Engine& engine, const EntityVars& player) {
    constexpr float kReach = 64;
    if (player.viewModel != 0) return false;
    bool found = false;
    engine.entities.forEachIn(Layer::Any, player.worldBounds.grownBy(kReach), [&](const Edict& entity) {
        found = found || classOf(engine, entity).starts_with("func_tank");
    });
    return found;
}

void moveTo(Engine& engine, Vec3 origin) {
    engine.entities.player().vars.origin = origin;
    engine.contacts.link(engine.entities.player());
}

class LevelWalker final : public Walker {
public:
    explicit LevelWalker(Engine& engine) : engine_(engine) {}

    Footing footing() const override {
        if (!engine_.player().joined()) return {};
        const EntityVars& vars = engine_.entities.player().vars;
        const Box hull = engine_.playerMovement.boxOf(engine_.playerMovement.hullInUse());
        const Edict* ground =
            hasAny(vars, flag::kOnGround) && isLive(vars.groundEntity) ? vars.groundEntity : nullptr;
        const auto touches = [&](const world::BrushModel& brushes) {
            return world::contentsAt(brushes, vars.origin, hull) != world::Contents::Empty;
        };
        const bool passesWalls = vars.moveType == MoveType::Noclip;
        return {
            .time = engine_.game.time,
            .origin = vars.origin,
            .hull = hull,
            .velocity = vars.velocity,
            .groundRiseSpeed = ground ? ground->vars.velocity.z : 0,
            .ladder = passesWalls ? std::nullopt : findLadder(engine_, hull.movedBy(vars.origin), touches),
            .alive = vars.health > 0,
            .placed = vars.fixAngle == abi::FixAngle::Set,
            .frozen = hasAny(vars, flag::kFrozen) || vars.moveType == MoveType::None,
            .passesWalls = passesWalls,
            .grounded = hasAny(vars, flag::kOnGround),
            .swimming = vars.waterLevel >= 2,
            .ducked = hasAny(vars, flag::kDucking),
            .ducking = hasAny(vars, flag::kDucking) || vars.inDuck != 0,
            .driving = hasAny(vars, flag::kOnTrain),
            .steers = ground && classOf(engine_, *ground) == "func_vehicle",
            .mounted = isAtFixedGun(engine_, vars)};
    }

    std::optional<Ladder> ladderNear(Vec3 point, float reach) const override {
        if (!engine_.player().joined()) return std::nullopt;
        return findLadder(engine_, Box{point, point}.grownBy(reach),
                          [](const world::BrushModel&) { return true; });
    }

    Sight look(Vec3 from, Vec3 to) const override {
        if (!engine_.player().joined()) return {};
        const Hit hit =
            engine_.collision.trace({{}, &engine_.entities.player(), Obstacles::Brushes}, from, to);
        return hit.startSolid ? Sight{} : Sight{hit.fraction, hit.plane.normal};
    }

    float headroom(float most) const override {
        if (!engine_.player().joined()) return most;
        const Vec3 origin = engine_.entities.player().vars.origin;
        const abi::Sweep up = Hull(engine_.playerMovement, origin)
                                  .trace(origin, kUp * most, abi::move_trace::kIgnoreStudio)
                                  .sweep;
        return up.startSolid ? most : up.fraction * most;
    }

    Vec2 slide(Vec2 offset, Vec2 pace) override {
        if (!engine_.player().joined()) return {};
        Edict& player = engine_.entities.player();
        const Vec3 from = player.vars.origin;
        Hull hull(engine_.playerMovement, from);
        std::optional<Vec3> to;
        if (player.vars.moveType == MoveType::Noclip) {
            to = from + Vec3(offset, 0);
        } else if (!hasAny(player.vars, flag::kOnGround)) {
            to = hull.glide(from, {offset, 0});
        } else {
            // At a ledge, one of the two parts may still run along it.
            for (const Vec2& part : {offset, Vec2(offset.x, 0), Vec2(0, offset.y)}) {
                if (!to && glm::length(part) > world::kTraceGap / 4) to = hull.stride(from, part, kStepUnits);
            }
        }
        if (to) moveTo(engine_, *to);
        if (hull.obstacle && glm::dot(pace, Vec2(hull.obstacle->sweep.normal)) < 0) {
            hull.obstacle->impactVelocity = {pace, 0};
            engine_.playerMovement.touch({&*hull.obstacle, 1});
        }
        return Vec2(to.value_or(from) - from);
    }

    Vec3 haul(Vec3 offset) override {
        if (!engine_.player().joined()) return {};
        EntityVars& vars = engine_.entities.player().vars;
        const Vec3 from = vars.origin;
        moveTo(engine_, Hull(engine_.playerMovement, from).glide(from, offset));
        vars.velocity = {};
        return vars.origin - from;
    }

    Vec3 foreseeWalk(Vec2 goal, float drop) const override {
        constexpr float kStrideUnits = 8;
        constexpr int kMostStrides = 64;
        if (!engine_.player().joined()) return {};
        Vec3 at = engine_.entities.player().vars.origin;
        Hull hull(engine_.playerMovement, {(Vec2(at) + goal) / 2.0f, at.z});
        for (int stride = 0; stride < kMostStrides; ++stride) {
            const Vec2 left = goal - Vec2(at);
            const float distance = glm::length(left);
            if (distance < 1) break;
            const std::optional<Vec3> next =
                hull.stride(at, left * std::min(kStrideUnits / distance, 1.0f), drop);
            if (!next || glm::distance(Vec2(*next), goal) > distance - 0.5f) break;
            at = *next;
        }
        return at + kUp * engine_.playerMovement.boxOf(engine_.playerMovement.hullInUse()).min.z;
    }

    void fastForwardTo(Vec2 goal, uint16_t buttons, Arrival arrival) override {
        constexpr int kStepMs = 10;
        constexpr float kStepSeconds = 0.01f;
        constexpr int kMostSteps = 400;
        constexpr int kPatienceSteps = 25;
        constexpr float kAnySpeed = 1000;  // The game caps it.
        EntityVars& vars = engine_.entities.player().vars;
        const bool isAlone = engine_.game.rules == protocol::Rules::Alone;
        int32_t& allowedMs = engine_.player().allowance.dashMs;

        float nearest = INFINITY;
        int lastProgress = 0;
        for (int step = 0; step < kMostSteps; ++step) {
            const Footing now = footing();
            if (!now.movesFreely() || now.placed || now.hanging() || now.swimming) return;
            if (engine_.request || !engine_.game.fault.empty()) return;

            const Vec2 left = goal - Vec2(vars.origin);
            const float distance = glm::length(left);
            if (distance < nearest - 0.1f) lastProgress = step;
            nearest = std::min(nearest, distance);
            const bool there = distance < 0.5f + glm::length(Vec2(vars.velocity)) * kStepSeconds ||
                               step - lastProgress > kPatienceSteps || allowedMs <= 0;
            if (there && arrival == Arrival::KeepRunning) return;
            if (there) vars.velocity = {0, 0, vars.velocity.z};
            if (there && now.grounded) return;

            const protocol::PlayerCommand run{
                .viewAngles = {0, world::yawOf({left, 0}), 0},
                .forwardMove = kAnySpeed,
                .buttons = static_cast<uint16_t>(buttons | abi::button::kForward)};
            if (there) goal = Vec2(vars.origin);
            engine_.game.step = kStepSeconds;
            engine_.player().run(there ? protocol::PlayerCommand{.buttons = buttons} : run);
            if (!isAlone) {
                allowedMs -= kStepMs;
                continue;
            }
            const Vec3 walked = vars.origin;
            engine_.physics.run();
            goal += Vec2(vars.origin - walked);  // On a tram, the goal rides too.
        }
    }

    void face(Vec3 viewAngles) override {
        EntityVars& vars = engine_.entities.player().vars;
        if (engine_.player().joined() && vars.fixAngle != abi::FixAngle::Set) vars.viewAngles = viewAngles;
    }

private:
    Engine& engine_;
};

}  // namespace

std::unique_ptr<Walker> makeWalker(Engine& engine) {
    return std::make_unique<LevelWalker>(engine);
}

}  // namespace fl::server::inline FL_WIDTH
