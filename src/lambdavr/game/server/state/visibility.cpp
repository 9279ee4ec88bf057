#include "lambdavr/game/server/state/visibility.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// The game gives the place of its own eye. A tracked head leans away from there, by up to about 0.8 m.
constexpr float kLeanRadius = 32;

Vec3 eyeOf(const Edict& entity) {
    return entity.vars.origin + entity.vars.viewOffset;
}

// An entity that is attached to another is seen wherever that one is.
const Edict* carrierOf(const Edict& entity) {
    const EntityVars& vars = entity.vars;
    if (vars.moveType == MoveType::Follow && isLive(vars.aimEntity)) return vars.aimEntity;
    if (hasAny(vars, flag::kCustomEntity) && isLive(vars.owner) && hasAny(vars.owner->vars, flag::kClient))
        return vars.owner;
    return &entity;
}

}  // namespace

void Visibility::beginLevel(const goldsrc::Bsp& map) {
    level_.emplace(Level{map});
}

void Visibility::endLevel() {
    level_.reset();
}

uint8_t* Visibility::viewSetAround(Vec3 origin) {
    if (!level_) return nullptr;
    world::LeafSet& now = level_->scratch;
    now.clear();
    now.addVisibleFrom(world::leafAt(level_->map, origin));
    now.addVisibleAround(origin, kLeanRadius);
    if (now != level_->view) {
        level_->view = now;
        ++level_->viewNumber;
    }
    return &viewToken_;
}

bool Visibility::isInSet(const Edict& entity, const uint8_t* set) {
    if (!level_ || set != &viewToken_) return true;
    Footprint& footprint = footprintOf(entity);
    if (std::exchange(footprint.viewNumber, level_->viewNumber) != level_->viewNumber)
        footprint.inView = touches(footprint, level_->view);
    return footprint.inView;
}

Edict& Visibility::clientVisibleTo(const Edict& viewer) {
    Edict& player = entities_.player();
    if (!level_ || !player.privateData) return entities_.world();

    const int leaf = world::leafAt(level_->map, eyeOf(player));
    if (std::exchange(level_->playerLeaf, leaf) != leaf) {
        level_->fromPlayer.clear();
        level_->fromPlayer.addVisibleFrom(leaf);
    }
    return level_->fromPlayer.contains(world::leafAt(level_->map, eyeOf(viewer))) ? player
                                                                                  : entities_.world();
}

Edict& Visibility::chainVisibleTo(const Edict& viewer) {
    Edict* first = &entities_.world();
    if (!level_) return *first;

    level_->scratch.clear();
    level_->scratch.addVisibleFrom(world::leafAt(level_->map, eyeOf(viewer)));
    for (Edict& entity : entities_.slots().subspan(1)) {
        if (entity.free || !entity.privateData || !touches(footprintOf(entity), level_->scratch)) continue;
        entity.vars.chain = std::exchange(first, &entity);
    }
    return *first;
}

Visibility::Footprint& Visibility::footprintOf(const Edict& entity) {
    const Edict& carrier = *carrierOf(entity);
    const size_t index = entities_.indexOf(carrier);
    if (index >= level_->footprints.size()) level_->footprints.resize(index + 1);

    Footprint& footprint = level_->footprints[index];
    const Box& bounds = carrier.vars.worldBounds;
    if (footprint.bounds.min != bounds.min || footprint.bounds.max != bounds.max) {
        footprint.bounds = bounds;
        footprint.count = world::leavesTouching(level_->map, bounds, footprint.leaves);
        footprint.viewNumber = 0;
    }
    return footprint;
}

bool Visibility::touches(const Footprint& footprint, const world::LeafSet& set) {
    if (footprint.count > footprint.leaves.size()) return set.touches(footprint.bounds);
    return set.containsAny(std::span(footprint.leaves).first(footprint.count));
}

}  // namespace fl::server::inline FL_WIDTH
