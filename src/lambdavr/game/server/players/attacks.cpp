#include "lambdavr/game/server/players/attacks.h"

#include "lambdavr/game/protocol/placements.h"
#include "lambdavr/game/server/players/lending.h"

namespace fl::server::inline FL_WIDTH {

void Attacks::begin(const Attacker& attacker) {
    if (game_.rules == protocol::Rules::Alone) return;
    attacker_ = attacker;
    if (game_.rules == protocol::Rules::Coop && !game_.cvars.friendlyFire) spareFriends();
    if (attacker.lagSeconds > 0) rewindTargets();
}

void Attacks::spareFriends() {
    for (Edict& player : entities_.playerSlots()) {
        if (!player.privateData || &player == &entities_[attacker_->slot]) continue;
        spared_.push_back({&player, std::exchange(player.vars.takeDamage, 0.0f),
                           std::exchange(player.vars.solid, Solid::Not)});
    }
}

// Doors and trains stay, as the game steers them by where they are. So a rider's targets go along instead.
void Attacks::rewindTargets() {
    const double then = game_.time - attacker_->lagSeconds;
    const Edict* carrier = attacker_->carrier;
    const world::Placement carrierThen = carrier ? history_.placementAt(*carrier, then) : world::Placement();
    const world::Placement carrierNow =
        carrier ? world::Placement{carrier->vars.origin, carrier->vars.angles} : world::Placement();

    history_.forEachTarget([&](Edict& target) {
        if (&target == &entities_[attacker_->slot] || &target == carrier || &target == projectile_) return;
        EntityVars& vars = target.vars;
        world::Placement seen = history_.placementAt(target, then);
        seen.origin = protocol::carried(seen.origin, carrierThen, carrierNow);
        seen.angles.y += carrierNow.angles.y - carrierThen.angles.y;
        if (seen.origin == vars.origin && seen.angles == vars.angles) return;
        rewound_.push_back(
            {&target,
             seen,
             {std::exchange(vars.origin, seen.origin), std::exchange(vars.angles, seen.angles)}});
        contacts_.link(target);
    });
}

void Attacks::end() {
    if (!attacker_) return;
    for (const auto& [target, seen, actual] : rewound_) {
        restore(target->vars.origin, seen.origin, actual.origin);
        restore(target->vars.angles, seen.angles, actual.angles);
        contacts_.link(*target);
    }
    for (const auto& [player, takeDamage, solid] : spared_) {
        restore(player->vars.takeDamage, 0.0f, takeDamage);
        restore(player->vars.solid, Solid::Not, solid);
        contacts_.link(*player);
    }

    // A button may have made a monster meanwhile, which is nobody's.
    for (const Edict* entity : created_) {
        const Edict* owner = entity->vars.owner;
        if (!entity->free && owner && (owner == &entities_[attacker_->slot] || owner == projectile_))
            launched_[entities_.indexOf(*entity)] = {
                entity->serial, {attacker_->slot, attacker_->lagSeconds}, game_.time};
    }
    attacker_.reset();
    projectile_ = nullptr;
    created_.clear();
    spared_.clear();
    rewound_.clear();
}

void Attacks::runStep(Edict& entity, const std::function<void()>& step) {
    constexpr double kFlightSeconds = 2;  // By then nobody can tell, and a satchel must not cost for ever.
    const auto found = launched_.find(entities_.indexOf(entity));
    if (found == launched_.end() || found->second.serial != entity.serial) return step();

    Launched& launched = found->second;
    if (game_.time > launched.time + kFlightSeconds) launched.by.lagSeconds = 0;
    projectile_ = &entity;
    begin(launched.by);
    step();
    end();
}

void Attacks::noteCreated(Edict* entity) {
    if (attacker_ && entity) created_.push_back(entity);
}

}  // namespace fl::server::inline FL_WIDTH
