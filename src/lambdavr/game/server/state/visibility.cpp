#include "lambdavr/game/server/state/visibility.h"

#include <algorithm>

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
    while (level_->sights.size() < entities_.playerSlots().size())
        level_->sights.push_back({world::LeafSet(map)});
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

// A gun keeps to the nearest. What has no model takes each in turn, as an env_sound must serve them all.
Edict& Visibility::clientVisibleTo(const Edict& viewer) {
    if (!level_) return entities_.world();
    const std::span<Edict> slots = entities_.playerSlots();
    const int leaf = world::leafAt(level_->map, eyeOf(viewer));
    std::array<Edict*, protocol::kMaxSlots> found{};
    size_t count = 0;
    for (Edict& player : slots) {
        const bool counts =
            !player.free && player.privateData && (slots.size() == 1 || player.vars.health > 0);
        if (counts && sees(player, leaf)) found[count++] = &player;
    }
    if (count <= 1) return count == 1 ? *found[0] : entities_.world();
    if (viewer.vars.modelIndex == 0) return *found[footprintOf(viewer).turn++ % count];
    return **std::ranges::min_element(std::span(found).first(count), {}, [&](const Edict* player) {
        return glm::distance(player->vars.origin, viewer.vars.origin);
    });
}

bool Visibility::sees(const Edict& player, int leaf) {
    Sight& sight = level_->sights[entities_.indexOf(player) - 1];
    const int from = world::leafAt(level_->map, eyeOf(player));
    if (std::exchange(sight.from, from) != from) {
        sight.leaves.clear();
        sight.leaves.addVisibleFrom(from);
    }
    return sight.leaves.contains(leaf);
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
