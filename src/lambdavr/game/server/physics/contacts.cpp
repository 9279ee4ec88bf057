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
    if (!muted_.empty() && entities_.isPlayerSlot(entities_.indexOf(entity))) {
        std::erase_if(muted_, [&](const Edict* trigger) {
            return trigger->free || std::ranges::none_of(entities_.playerSlots(), [&](const Edict& player) {
                       return !player.free && player.privateData &&
                              trigger->vars.worldBounds.overlaps(player.vars.worldBounds);
                   });
        });
    }

    // By reference: once a teleport has moved the entity, the triggers where it was no longer overlap it.
    entities_.forEachIn(Layer::Trigger, entity.vars.worldBounds,
                        [&](Edict& trigger) { touch(trigger, entity); });
}

void Contacts::touchHurtingTriggers(Edict& player) {
    if (layerOf(player.vars) == Layer::Any) return;
    touchingTriggers_ = true;
    entities_.forEachIn(Layer::Trigger, player.vars.worldBounds, [&](Edict& trigger) {
        if (hurts(trigger)) touch(trigger, player);
    });
    touchingTriggers_ = false;
}

void Contacts::touch(Edict& trigger, Edict& entity) {
    if (std::ranges::count(muted_, &trigger) > 0) return;
    if (entity.free || &trigger == &entity || trigger.vars.solid != Solid::Trigger) return;
    if (!collision_.groupsMeet(trigger, entity)) return;
    const auto brushes = shapes_.brushesOf(trigger);
    if (brushes &&
        world::contentsAt(*brushes, entity.vars.origin, entity.vars.bounds) != world::Contents::Solid)
        return;
    if (game_.rules != protocol::Rules::Alone && hasHurtAlready(trigger, entity)) return;
    game_.setGlobalTime(game_.time);
    touchedTrigger_ = &trigger;
    toucher_ = &entity;
    game_.call.touch(&trigger, &entity);
    touchedTrigger_ = toucher_ = nullptr;
}

bool Contacts::hurts(const Edict& trigger) const {
    return std::string_view(game_.strings.at(trigger.vars.className)) == "trigger_hurt";
}

// It would hurt a guest once for each of the commands that run between two frames.
bool Contacts::hasHurtAlready(const Edict& trigger, const Edict& entity) {
    if (!hasAny(entity.vars, flag::kClient) || !hurts(trigger)) return false;
    if (std::exchange(hurtTime_, game_.time) != game_.time) hurt_.clear();
    if (std::ranges::count(hurt_, std::pair(&trigger, &entity)) > 0) return true;
    hurt_.emplace_back(&trigger, &entity);
    return false;
}

void Contacts::endLevel() {
    muted_.clear();
    hurt_.clear();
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

    const auto tell = [&](Edict& touched, Edict& other) {
        if (touched.free || other.free || touched.vars.solid == Solid::Not) return;
        collision_.publish(hit);
        game_.call.touch(&touched, &other);
    };
    game_.setGlobalTime(game_.time);
    tell(first, second);
    tell(second, first);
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
