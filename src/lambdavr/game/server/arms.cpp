#include "lambdavr/game/server/arms.h"

#include <algorithm>

#include "lambdavr/game/protocol/presence.h"
#include "lambdavr/game/server/caps_slot.h"
#include "lambdavr/game/server/parts.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// In a replica the game has no object of its own for any.
bool isConstructed(const Engine& engine, const Edict& entity) {
    return engine.game.isReplica ? entity.vars.className != 0 : entity.privateData != nullptr;
}

std::optional<Reachable::Kind> kindOf(const Engine& engine, const Edict& entity, const UseRules& rules) {
    using enum Reachable::Kind;
    const EntityVars& vars = entity.vars;
    const bool usable = engine.capsSlot ? (capsOf(engine, entity) & kUsableCaps) != 0
                                        : fitsAny(rules.classes, engine.game.strings.at(vars.className));
    if (usable) return hasAny(vars, flag::kMonster) || vars.moveType == MoveType::PushStep ? Body : Fixture;
    const bool tangible = vars.modelIndex != 0 && (vars.effects & abi::effect::kNoDraw) == 0;
    return !engine.capsSlot && tangible ? std::optional(Unknown) : std::nullopt;
}

struct Touch {
    float distance;
    Vec3 point;  // It must be in sight.
};

// Not by world bounds: those of a brush that turns are a cube, which reaches through the wall behind it. So
// may a model's box, and so a model must show its axis.
Touch touchOf(const EntityVars& vars, bool isBrush, Vec3 hand) {
    const Pose pose{isBrush ? world::orientationOf(vars.angles) : Quat(), vars.origin};
    const Vec3 nearest = glm::clamp(pose.inverse() * hand, vars.bounds.min, vars.bounds.max);
    return {glm::distance(hand, pose * nearest),
            pose * (isBrush ? nearest : Vec3(Vec2(vars.bounds.centre()), nearest.z))};
}

bool isInSight(Engine& engine, Vec3 from, Vec3 point, const Edict& entity) {
    constexpr float kSunkenUnits = 1.5f;  // Buttons are often flush with their wall.
    const Hit hit = engine.collision.trace(
        {.ignored = &engine.entities.player(), .obstacles = Obstacles::Brushes}, from, point);
    return hit.entity == &entity || (!hit.startSolid && glm::distance(hit.end, point) <= kSunkenUnits);
}

bool liesWaiting(const Engine& engine, const Edict& entity) {
    const EntityVars& vars = entity.vars;
    return !entity.free && isConstructed(engine, entity) && vars.solid == Solid::Trigger &&
           !hasAny(vars, flag::kKillMe) && (vars.effects & abi::effect::kNoDraw) == 0 &&
           engine.shapes.studioModelOf(entity) != nullptr;
}

// A grate is often a brush that stops nothing, with one beside it that stops only bodies.
bool isBlocked(Engine& engine, Vec3 from, Vec3 to) {
    const Hit hit = engine.collision.trace(
        {.ignored = &engine.entities.player(), .obstacles = Obstacles::Brushes}, from, to);
    bool blocked = hit.startSolid || hit.fraction < 1;
    engine.entities.forEachIn(Layer::Any, sweptBounds({}, from, to), [&](const Edict& entity) {
        const EntityVars& vars = entity.vars;
        const bool isDrawnSolid =
            vars.renderMode == abi::RenderMode::Normal || vars.renderMode == abi::RenderMode::AlphaTest;
        if (blocked || vars.solid != Solid::Not || vars.skin < abi::contents::kEmpty || !isDrawnSolid ||
            (vars.effects & abi::effect::kNoDraw) != 0)
            return;
        const std::optional<world::BrushModel> brushes = engine.shapes.brushesOf(entity);
        blocked = brushes && world::traceBrush(*brushes, {}, from, to).fraction < 1;
    });
    return blocked;
}

// By lines beside the given one. One side may be shut, as it is by the floor that an item lies on.
bool isWideEnough(Engine& engine, Vec3 from, Vec3 to, Vec3 across) {
    constexpr float kStepUnits = 1.5f;
    constexpr int kStepsNeeded = 8;
    int steps = 0;
    for (const float sign : {1.0f, -1.0f}) {
        for (int step = 1; steps < kStepsNeeded; ++step, ++steps) {
            const Vec3 aside = across * (sign * kStepUnits * static_cast<float>(step));
            if (isBlocked(engine, from + aside, to + aside)) break;
        }
    }
    return steps == kStepsNeeded;
}

class LevelArms final : public Arms {
public:
    explicit LevelArms(Engine& engine) : engine_(engine) {}

    void pose(const Posture& posture) override {
        engine_.player().aim.set(posture.head, posture.aim);
        engine_.player().use.offer(posture.inReach);
        engine_.player().presence = protocol::presenceOf(posture, engine_.entities.player().vars.origin);
    }

    Outcome takeOutcome() override {
        return {.launched = engine_.player().aim.takeLaunched(),
                .searched = engine_.player().use.takeSearched()};
    }

    std::optional<Contact> trace(Vec3 start, Vec3 end) const override {
        const Hit hit = engine_.collision.trace({.ignored = &engine_.entities.player()}, start, end);
        if (hit.startSolid) return Contact{start, {}};
        return hit.fraction < 1 ? std::optional(Contact{hit.end, hit.plane.normal}) : std::nullopt;
    }

    Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) const override {
        return engine_.player().aim.clearMuzzle(head, grip, muzzle);
    }

    std::vector<Reachable> reachable(Vec3 head, Vec3 hand, float radius,
                                     const UseRules& rules) const override {
        Entities& entities = engine_.entities;
        const Vec3 eye = engine_.player().aim.clearHead(head);
        const Vec3 fingers = engine_.player().aim.advance(eye, hand);
        std::vector<Reachable> found;
        entities.forEachIn(Layer::Any, Box{fingers, fingers}.grownBy(radius), [&](const Edict& entity) {
            const EntityVars& vars = entity.vars;
            if (!isConstructed(engine_, entity) || hasAny(vars, flag::kClient) ||
                &entity == &entities.player() || vars.aimEntity == &entities.player())
                return;
            const auto kind = kindOf(engine_, entity, rules);
            if (!kind) return;
            const Touch touch = touchOf(vars, engine_.shapes.brushesOf(entity).has_value(), fingers);
            if (touch.distance <= radius && (isInSight(engine_, eye, touch.point, entity) ||
                                             isInSight(engine_, fingers, touch.point, entity)))
                found.push_back({{entities.indexOf(entity), entity.serial}, *kind, touch.distance});
        });
        std::ranges::sort(found, {}, [](const Reachable& one) {
            return std::tuple(one.kind, one.distance, one.entity.index);
        });
        return found;
    }

    Vec3 wayOutOfWalls(Vec3 head, Vec3 grip, Vec3 tip) const override {
        constexpr float kFistUnits = 2;
        constexpr float kTipUnits = 0.5f;
        Vec3 way;
        const auto pushOut = [&](Vec3 from, Vec3 to, float margin) {
            if (from == to) return false;
            const Vec3 beyond = to + glm::normalize(to - from) * (2 * margin);
            const Hit hit = engine_.collision.trace(
                {.ignored = &engine_.entities.player(), .obstacles = Obstacles::Brushes}, from, beyond);
            if (hit.startSolid || hit.fraction == 1) return false;
            const float depth = glm::dot(hit.end - to, hit.plane.normal) + margin;
            way += hit.plane.normal * std::max(depth, 0.0f);
            return depth > 0;
        };

        // In a corner, the way out of one wall leads along another.
        const Vec3 eye = engine_.player().aim.clearHead(head);
        if (pushOut(eye, grip, kFistUnits)) pushOut(eye, grip + way, kFistUnits);
        if (pushOut(grip + way, tip + way, kTipUnits)) pushOut(grip + way, tip + way, kTipUnits);
        return way;
    }

    std::vector<Item> itemsAround(Vec3 centre, float radius,
                                  const std::vector<std::string>& classes) const override {
        std::vector<Item> items;
        engine_.entities.forEachIn(
            Layer::Trigger, Box{centre, centre}.grownBy(radius), [&](const Edict& entity) {
                const std::optional<Item> item = itemOf({engine_.entities.indexOf(entity), entity.serial});
                if (item && glm::distance(item->point, centre) <= radius &&
                    fitsAny(classes, engine_.game.strings.at(entity.vars.className)))
                    items.push_back(*item);
            });
        return items;
    }

    std::optional<Item> itemOf(EntityHandle handle) const override {
        constexpr Vec3 kAboveFloor(0, 0, 4);
        const Edict& entity = engine_.entities[handle.index];
        if (entity.serial != handle.serial || !liesWaiting(engine_, entity)) return std::nullopt;
        return Item{handle, entity.vars.origin + kAboveFloor};
    }

    bool hasWayTo(Vec3 head, Vec3 point) const override {
        const Vec3 eye = engine_.player().aim.clearHead(head);
        const world::Directions sight = world::directionsOf(world::anglesOf(point - eye) * Vec3(-1, 1, 1));
        return !isBlocked(engine_, eye, point) && isWideEnough(engine_, eye, point, sight.right) &&
               isWideEnough(engine_, eye, point, sight.up);
    }

    bool collect(EntityHandle item) override {
        if (!itemOf(item)) return false;
        engine_.game.setGlobalTime(engine_.game.time);
        engine_.game.call.touch(&engine_.entities[item.index], &engine_.entities.player());
        return !itemOf(item);
    }

    bool standsOnTrain() const override {
        const EntityVars& player = engine_.entities.player().vars;
        const Edict* ground = player.groundEntity;
        if (hasAny(player, flag::kOnTrain)) return true;
        if (!hasAny(player, flag::kOnGround) || !isLive(ground) || !isConstructed(engine_, *ground))
            return false;
        if (engine_.capsSlot) return (capsOf(engine_, *ground) & kDrivableCap) != 0;
        return fitsAny({"func_tracktrain", "func_vehicle"}, engine_.game.strings.at(ground->vars.className));
    }

    bool carries(std::string_view className) const override {
        return std::ranges::any_of(engine_.entities.slots(), [&](const Edict& entity) {
            return !entity.free && entity.vars.aimEntity == &engine_.entities.player() &&
                   className == engine_.game.strings.at(entity.vars.className);
        });
    }

private:
    Engine& engine_;
};

}  // namespace

std::unique_ptr<Arms> makeArms(Engine& engine) {
    return std::make_unique<LevelArms>(engine);
}

}  // namespace fl::server::inline FL_WIDTH
