#include "lambdavr/game/server/physics/contacts.h"

#include <algorithm>

namespace fl::server::inline FL_WIDTH {
namespace {

Layer layerOf(const EntityVars& vars) {
    if (vars.solid == Solid::Trigger) return Layer::Trigger;
    if (vars.skin < abi::contents::kEmpty) return Layer::Volume;
    return vars.solid != Solid::Not ? Layer::Solid : Layer::Any;
}

Obstacles obstaclesFor(const EntityVars& vars) {
    if (vars.moveType == MoveType::FlyMissile) return Obstacles::AllForMissile;
    return vars.solid == Solid::Not || vars.solid == Solid::Trigger ? Obstacles::Brushes : Obstacles::All;
}

// As games reckon them: a cube for a brush that is turned, and a unit to spare.
Box worldBoundsOf(const EntityVars& vars) {
    if (vars.solid != Solid::Bsp || isZero(vars.angles)) return vars.bounds.movedBy(vars.origin).grownBy(1);
    const float radius = glm::length(glm::max(glm::abs(vars.bounds.min), glm::abs(vars.bounds.max)));
    return Box{vars.origin, vars.origin}.grownBy(radius + 1);
}

}  // namespace

void Contacts::link(Edict& entity) {
    if (entity.free || &entity == &entities_.world()) return;
    if (game_.isReplica) {
        entity.vars.worldBounds = worldBoundsOf(entity.vars);
    } else {
        game_.call.setWorldBounds(&entity);
    }
    entities_.place(entity, layerOf(entity.vars));
}

void Contacts::linkAndTouchTriggers(Edict& entity) {
    link(entity);
    if (entity.free || touchingTriggers_ || game_.isReplica || layerOf(entity.vars) == Layer::Any) return;
    touchingTriggers_ = true;  // A trigger that moves something must not set off an endless chain.
    touchTriggers(entity);
    touchingTriggers_ = false;
}

void Contacts::touchTriggers(Edict& entity) {
    // By reference: once a teleport has moved the entity, the triggers where it was no longer overlap it.
    const Box& bounds = entity.vars.worldBounds;
    if (&entity == &entities_.player())
        std::erase_if(muted_, [&](const Edict* trigger) {
            return trigger->free || !trigger->vars.worldBounds.overlaps(bounds);
        });

    entities_.forEachIn(Layer::Trigger, bounds, [&](Edict& trigger) {
        if (std::ranges::count(muted_, &trigger) > 0) return;
        if (entity.free || &trigger == &entity || trigger.vars.solid != Solid::Trigger) return;
        if (!collision_.groupsMeet(trigger, entity)) return;
        const auto brushes = shapes_.brushesOf(trigger);
        if (brushes &&
            world::contentsAt(*brushes, entity.vars.origin, entity.vars.bounds) != world::Contents::Solid)
            return;
        game_.setGlobalTime(game_.time);
        touchedTrigger_ = &trigger;
        game_.call.touch(&trigger, &entity);
        touchedTrigger_ = nullptr;
    });
}

void Contacts::muteTouchedTrigger() {
    if (touchedTrigger_) mute(*touchedTrigger_);
}

void Contacts::resize(Edict& entity, const Box& bounds) {
    entity.vars.bounds = bounds;
    entity.vars.size = bounds.size();
    link(entity);
}

void Contacts::collide(Edict& first, Edict& second, const Hit& hit) {
    if (hasAny(first.vars, flag::kKillMe) || hasAny(second.vars, flag::kKillMe)) return;
    if (game_.isReplica || !collision_.groupsMeet(first, second)) return;

    const auto touch = [&](Edict& touched, Edict& other) {
        if (touched.free || other.free || touched.vars.solid == Solid::Not) return;
        collision_.publish(hit);
        game_.call.touch(&touched, &other);
    };
    game_.setGlobalTime(game_.time);
    touch(first, second);
    touch(second, first);
}

Hit Contacts::shove(Edict& entity, Vec3 offset) {
    EntityVars& vars = entity.vars;
    const Hit hit =
        collision_.trace(Mover::of(entity, obstaclesFor(vars)), vars.origin, vars.origin + offset);
    if (hit.fraction > 0) vars.origin = hit.end;
    linkAndTouchTriggers(entity);
    if (hit.entity) collide(entity, *hit.entity, hit);
    return hit;
}

}  // namespace fl::server::inline FL_WIDTH
