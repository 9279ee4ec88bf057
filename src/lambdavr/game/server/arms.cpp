#include "lambdavr/game/server/arms.h"

#include <algorithm>

#include "lambdavr/game/server/parts.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Bits of ObjectCaps.
constexpr int kUsableCaps = 0x08 | 0x10 | 0x20;  // Pressed, held, or switched on and off.
constexpr int kDrivableCap = 0x40;

int capsOf(const Edict& entity, size_t slot) {
    return libraries::LoadedLibrary::callMethod(entity.privateData, slot);
}

std::optional<Reachable::Kind> kindOf(const Engine& engine, const Edict& entity, const UseRules& rules) {
    using enum Reachable::Kind;
    const EntityVars& vars = entity.vars;
    const bool usable = engine.capsSlot ? (capsOf(entity, *engine.capsSlot) & kUsableCaps) != 0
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

class LevelArms final : public Arms {
public:
    explicit LevelArms(Engine& engine) : engine_(engine) {}

    void pose(const Posture& posture) override {
        engine_.aim.set(posture.head, posture.aim);
        engine_.use.offer(posture.inReach);
    }

    Outcome takeOutcome() override {
        return {.launched = engine_.aim.takeLaunched(), .searched = engine_.use.takeSearched()};
    }

    std::optional<Contact> trace(Vec3 start, Vec3 end) const override {
        const Hit hit = engine_.collision.trace({.ignored = &engine_.entities.player()}, start, end);
        if (hit.startSolid) return Contact{start, {}};
        return hit.fraction < 1 ? std::optional(Contact{hit.end, hit.plane.normal}) : std::nullopt;
    }

    Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) const override {
        return engine_.aim.clearMuzzle(head, grip, muzzle);
    }

    std::vector<Reachable> reachable(Vec3 head, Vec3 hand, float radius,
                                     const UseRules& rules) const override {
        Entities& entities = engine_.entities;
        const Vec3 eye = engine_.aim.clearHead(head);
        const Vec3 fingers = engine_.aim.advance(eye, hand);
        std::vector<Reachable> found;
        entities.forEachIn(Layer::Any, Box{fingers, fingers}.grownBy(radius), [&](const Edict& entity) {
            const EntityVars& vars = entity.vars;
            if (!entity.privateData || &entity == &entities.player() || vars.aimEntity == &entities.player())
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

    bool standsOnTrain() const override {
        const EntityVars& player = engine_.entities.player().vars;
        const Edict* ground = player.groundEntity;
        if (hasAny(player, flag::kOnTrain)) return true;
        if (!hasAny(player, flag::kOnGround) || !isLive(ground) || !ground->privateData) return false;
        if (engine_.capsSlot) return (capsOf(*ground, *engine_.capsSlot) & kDrivableCap) != 0;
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
