#include "lambdavr/game/server/guest_states.h"

#include <algorithm>
#include <cstring>

#include "goldsrc/abi/slots.h"
#include "lambdavr/game/server/caps_slot.h"
#include "lambdavr/game/server/engine/snapshots.h"
#include "lambdavr/game/server/players/move_state.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// As far as a guest can teleport, or pull an item from.
constexpr float kNearUnits = 400;

// What counts as near stays the same for so far, or a step to and fro would change it each time.
constexpr float kSlackUnits = 96;

constexpr int kMirroredFlags =
    flag::kConveyor | flag::kClient | flag::kMonster | flag::kMonsterClip | flag::kWorldBrush;

// A library need not tell a client these, and a replica collides by them.
void addShape(const EntityVars& vars, const Edict& player, int slot, abi::EntityState& state) {
    if (state.type != abi::EntityState::kNormal) return;
    state.solid = static_cast<int16_t>(vars.solid);
    state.bounds = vars.bounds;
    state.moveType = vars.moveType;
    if (vars.owner == &player) state.owner = slot;
    if (vars.aimEntity == &player) state.aimEntity = slot;
}

}  // namespace

protocol::LibraryIdentity identityOfLibrary(const Engine& engine) {
    return {engine.library.fileName(), engine.library.checksum(),
            std::string(abi::textOf(engine.game.call.description()))};
}

const protocol::GuestState& GuestStates::capture() {
    Player& player = engine_.player();
    protocol::GuestState& state = states_[player.slot - 1];
    protocol::Snapshot& snapshot = state.snapshot;
    captureState(engine_, snapshot);

    Box& near = near_[player.slot - 1];
    const Box& bounds = player.entity.vars.worldBounds;
    if (glm::distance(near.centre(), bounds.centre()) > kSlackUnits || near.min == near.max)
        near = bounds.grownBy(kNearUnits + kSlackUnits);
    const std::map<int, int> passing = std::exchange(engine_.outbox.listen(player.slot).passingEffects, {});
    addHiddenEntities(near, snapshot.entities);
    state.traits.clear();
    for (abi::EntityState& shown : snapshot.entities) {
        const Edict& entity = engine_.entities[shown.index];
        addShape(entity.vars, player.entity, player.slot, shown);
        if (const auto effects = passing.find(shown.index); effects != passing.end())
            shown.effects |= effects->second;
        state.traits.push_back(traitsOf(entity, near));
    }
    snapshot.level = engine_.resources.published();  // Traits may have named a new class.
    snapshot.happenings = engine_.outbox.take(player.slot);

    state.move = moveStateOf(player, engine_.entities);
    const abi::MoveSettings& settings = engine_.game.cvars.movement;
    std::memcpy(state.moveRules.settings.data(), static_cast<const void*>(&settings),
                sizeof state.moveRules.settings);
    state.moveRules.footsteps = settings.footsteps != 0;
    state.moveRules.physicsInfo = player.physicsInfo;
    count(state.tally);

    *weapons_ = {};
    if (engine_.outbox.predictsWeapons(player.slot))
        engine_.game.call.fillWeaponData(&player.entity, weapons_->data());
    state.weapons = *weapons_;
    return state;
}

// What the guest cannot see, but can walk into or use, and what it carries.
void GuestStates::addHiddenEntities(const Box& near, std::vector<abi::EntityState>& states) const {
    const Edict& player = engine_.entities.player();
    const size_t shown = states.size();
    engine_.entities.forEachIn(Layer::Any, near, [&](const Edict& entity) {
        const EntityVars& vars = entity.vars;
        const int index = engine_.entities.indexOf(entity);
        if (std::ranges::binary_search(std::span(states).first(shown), index, {}, &abi::EntityState::index))
            return;

        const bool isCarried = vars.aimEntity == &player;
        const bool isObstacle = vars.solid != Solid::Not && vars.solid != Solid::Trigger;
        if (!isCarried && !isObstacle && vars.skin >= abi::contents::kEmpty &&
            (capsOf(engine_, entity) & kUsableCaps) == 0)
            return;
        states.push_back({.type = abi::EntityState::kNormal,
                          .index = index,
                          .origin = isCarried ? Vec3(0) : vars.origin,
                          .angles = isCarried ? Vec3(0) : vars.angles,
                          .modelIndex = vars.modelIndex,
                          .skin = static_cast<int16_t>(vars.skin),
                          .effects = abi::effect::kNoDraw});
    });
    if (states.size() > shown) std::ranges::sort(states, {}, &abi::EntityState::index);
}

protocol::Traits GuestStates::traitsOf(const Edict& entity, const Box& near) const {
    const EntityVars& vars = entity.vars;
    protocol::Traits traits{
        .serial = entity.serial, .flags = vars.flags & kMirroredFlags, .dead = vars.life == abi::Life::Dead};
    if (hasAny(vars, flag::kOnGround) && isLive(vars.groundEntity) &&
        vars.groundEntity->vars.moveType == MoveType::Push)
        traits.ground = engine_.entities.indexOf(*vars.groundEntity);
    if (hasAny(vars, flag::kConveyor)) traits.conveyor = vars.moveDirection * vars.speed;
    if (vars.worldBounds.overlaps(near)) {
        traits.className = engine_.resources.classIndex(engine_.game.strings.at(vars.className));
        traits.caps = capsOf(engine_, entity) & (kUsableCaps | kDrivableCap);
    }
    return traits;
}

void GuestStates::count(protocol::Tally& tally) const {
    Player& player = engine_.player();
    if (player.aim.takeLaunched()) ++tally.launches;
    const std::optional<protocol::ForcedTurn> turn = player.takeForcedTurn();
    if (!turn || turn->kind != protocol::ForcedTurn::Kind::Set) return;
    ++tally.placements;
    tally.placedAngles = turn->angles;
}

}  // namespace fl::server::inline FL_WIDTH
