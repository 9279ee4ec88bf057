#include "lambdavr/game/server/players/move_state.h"

#include <cstring>

#include "lambdavr/game/protocol/placements.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Not the timing of footsteps, which changes with every command and matters only where they are heard.
void forEachPlainField(auto& vars, auto& state, const auto& copy) {
    copy(vars.fallVelocity, state.fallVelocity);
    copy(vars.viewOffset, state.viewOffset);
    copy(vars.punchAngles, state.punchAngles);
    copy(vars.baseVelocity, state.baseVelocity);
    copy(vars.moveDirection, state.moveDirection);
    copy(vars.friction, state.friction);
    copy(vars.gravity, state.gravity);
    copy(vars.maxSpeed, state.maxSpeed);
    copy(vars.teleportTime, state.waterJumpMs);
    copy(vars.user.floats, state.userFloats);
    copy(vars.user.vectors, state.userVectors);
    copy(vars.flags, state.flags);
    copy(vars.oldButtons, state.oldButtons);
    copy(vars.inDuck, state.inDuck);
    copy(vars.duckMs, state.duckMs);
    copy(vars.swimMs, state.swimMs);
    copy(vars.waterLevel, state.waterLevel);
    copy(vars.waterType, state.waterType);
    copy(vars.moveType, state.moveType);
    copy(vars.life, state.life);
    copy(vars.user.integers, state.userIntegers);
}

void copyBytes(const auto& from, auto& to) {
    static_assert(sizeof from == sizeof to);
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
}

world::Placement frameOf(const Edict* carrier) {
    return carrier ? world::Placement{carrier->vars.origin, carrier->vars.angles} : world::Placement();
}

}  // namespace

protocol::MoveState moveStateOf(Player& player, Entities& entities) {
    const EntityVars& vars = player.entity.vars;
    const Edict* carrier = player.carrier();
    const world::Placement frame = frameOf(carrier);
    protocol::MoveState state{.origin = frame.toLocal(vars.origin),
                              .velocity = protocol::turned(vars.velocity, -frame.angles.y),
                              .carrier = carrier ? entities.indexOf(*carrier) : 0,
                              .alive = vars.health > 0,
                              .allowance = player.allowance};
    if (hasAny(vars, flag::kOnGround) && vars.groundEntity)
        state.ground = entities.indexOf(*vars.groundEntity);
    forEachPlainField(vars, state, [](const auto& ours, auto& theirs) { copyBytes(ours, theirs); });
    return state;
}

void adopt(const protocol::MoveState& state, Player& player, Entities& entities) {
    EntityVars& vars = player.entity.vars;
    Edict* carrier = state.carrier != 0 ? &entities[state.carrier] : nullptr;
    const world::Placement frame = frameOf(carrier);
    forEachPlainField(vars, state, [](auto& ours, const auto& theirs) { copyBytes(theirs, ours); });
    vars.origin = protocol::toMap(frame, state.origin);
    vars.velocity = protocol::turned(state.velocity, frame.angles.y);
    vars.groundEntity = state.ground >= 0 ? &entities[state.ground] : nullptr;
    vars.health = state.alive != 0 ? 1 : 0;
    player.setCarrier(carrier);
    player.allowance = state.allowance;
}

}  // namespace fl::server::inline FL_WIDTH
