#include "lambdavr/game/server/players/player_movement.h"

#include <algorithm>

namespace fl::server::inline FL_WIDTH {
namespace {

// Beyond the longest move of one command, with room for the probes round it.
constexpr float kBodyReach = 256;

constexpr size_t kHullCount = 4;

bool stopsPlayer(const EntityVars& vars) {
    if (vars.solid == Solid::Not || vars.solid == Solid::Trigger || isZero(vars.size)) return false;
    if (vars.solid == Solid::Bsp && hasAny(vars, flag::kMonsterClip)) return false;
    return vars.moveType == MoveType::Push || vars.life != abi::Life::Dead;
}

// The fields that the entity and the movement state both have, and that movement may change.
template <typename Copy>
void forEachSharedField(EntityVars& vars, abi::PlayerMove& move, Copy copy) {
    copy(vars.origin, move.origin);
    copy(vars.velocity, move.velocity);
    copy(vars.baseVelocity, move.baseVelocity);
    copy(vars.moveDirection, move.moveDirection);
    copy(vars.viewOffset, move.viewOffset);
    copy(vars.punchAngles, move.punchAngles);
    copy(vars.inDuck, move.inDuck);
    copy(vars.duckMs, move.duckMs);
    copy(vars.swimMs, move.swimMs);
    copy(vars.teleportTime, move.waterJumpMs);
    copy(vars.stepSoundMs, move.stepSoundMs);
    copy(vars.stepLeft, move.stepLeft);
    copy(vars.fallVelocity, move.fallVelocity);
    copy(vars.effects, move.effects);
    copy(vars.flags, move.flags);
    copy(vars.friction, move.friction);
    copy(vars.life, move.life);
    copy(vars.moveType, move.moveType);
    copy(vars.waterLevel, move.waterLevel);
    copy(vars.waterType, move.waterType);
    copy(vars.maxSpeed, move.clientMaxSpeed);
    copy(vars.user, move.user);
}

template <typename To, typename From>
void assign(To& to, const From& from) {
    to = static_cast<To>(from);
}

Hit hitOf(const abi::MoveTrace& trace, Edict& entity) {
    const abi::Sweep& sweep = trace.sweep;
    return {{sweep.fraction,
             sweep.end,
             {sweep.normal, sweep.planeDistance},
             sweep.startSolid != 0,
             sweep.allSolid != 0,
             sweep.inOpen != 0,
             sweep.inWater != 0,
             trace.hitGroup},
            &entity};
}

}  // namespace

PlayerMovement::PlayerMovement(Game& game, Entities& entities, const Resources& resources, Shapes& shapes,
                               Collision& collision, Contacts& contacts)
    : game_(game),
      entities_(entities),
      resources_(resources),
      shapes_(shapes),
      collision_(collision),
      contacts_(contacts) {}

void PlayerMovement::initialise() {
    abi::PlayerMove& move = *state_;
    move.onServer = true;
    move.firstRun = true;
    move.settings = &game_.cvars.movement;
    for (size_t hull = 0; hull < kHullCount; ++hull) {
        const Box standard = libraries::standardBoxOf(static_cast<abi::PlayerHull>(hull));
        move.hullMin[hull] = standard.min;
        move.hullMax[hull] = standard.max;
        game_.call.hullBounds(static_cast<abi::PlayerHull>(hull), move.hullMin[hull], move.hullMax[hull]);
    }
    game_.call.initialisePlayerMove(&move);
}

Box PlayerMovement::boxOf(abi::PlayerHull hull) const {
    const size_t index = static_cast<size_t>(hull) % kHullCount;
    return {state_->hullMin[index], state_->hullMax[index]};
}

abi::PlayerHull PlayerMovement::hullInUse() const {
    return hasAny(entities_.player().vars, flag::kDucking) ? abi::PlayerHull::Ducked
                                                           : abi::PlayerHull::Standing;
}

void PlayerMovement::run(const abi::UserCommand& command,
                         std::span<const char, abi::kInfoBytes> physicsInfo) {
    std::ranges::copy(physicsInfo, state_->physicsInfo);
    describePlayer(command);
    survey(state_->origin);
    game_.call.movePlayer(state_.get(), true);
    applyResult();
    touch(std::span(state_->touches, state_->touchCount));
}

void PlayerMovement::describePlayer(const abi::UserCommand& command) {
    EntityVars& vars = entities_.player().vars;
    abi::PlayerMove& move = *state_;
    forEachSharedField(vars, move, [](const auto& ours, auto& theirs) { assign(theirs, ours); });
    move.playerIndex = entities_.actingSlot() - 1;
    move.multiplayer = game_.rules == protocol::Rules::Deathmatch;
    move.command = command;
    move.frameTime = game_.step;
    move.timeMs = static_cast<float>((game_.time + game_.step) * 1000);
    move.angles = move.oldAngles = vars.viewAngles;
    move.hull = hullInUse();
    move.gravity = vars.gravity;
    move.oldButtons = vars.oldButtons;
    move.dead = vars.health <= 0;
    move.maxSpeed = game_.cvars.movement.maxSpeed;
    move.touchCount = 0;
}

void PlayerMovement::survey(Vec3 centre) {
    abi::PlayerMove& move = *state_;
    const Edict& player = entities_.player();
    const bool wasOnBody = hasAny(player.vars, flag::kOnGround);
    move.solidCount = move.ladderCount = 0;
    move.ground = -1;

    const auto addSolid = [&](const Edict& entity) {
        if (move.solidCount == abi::kMaxMoveBodies) return;
        if (wasOnBody && &entity == player.vars.groundEntity) move.ground = move.solidCount;
        describeBody(entity, move.solids[move.solidCount++]);
    };
    addSolid(entities_.world());
    entities_.forEachIn(Layer::Solid, Box{centre, centre}.grownBy(kBodyReach), [&](const Edict& entity) {
        const EntityVars& vars = entity.vars;
        if (&entity == &player || vars.owner == &player || !collision_.groupsMeet(entity, player)) return;
        if (game_.rules == protocol::Rules::Coop && hasAny(vars, flag::kClient)) return;
        const bool isVolume = vars.solid == Solid::Not && shapes_.brushesOf(entity);
        if (isVolume && vars.skin == abi::contents::kLadder) {
            if (move.ladderCount < abi::kMaxLadders) describeBody(entity, move.ladders[move.ladderCount++]);
        } else if (isVolume || stopsPlayer(vars)) {
            addSolid(entity);
        }
    });
}

void PlayerMovement::describeBody(const Edict& entity, abi::MoveBody& body) const {
    const EntityVars& vars = entity.vars;
    body = {.player = hasAny(vars, flag::kClient),
            .origin = vars.origin,
            .bounds = vars.bounds,
            .entity = entities_.indexOf(entity),
            .angles = vars.angles,
            .solid = vars.solid,
            .skin = vars.skin,
            .renderMode = vars.renderMode,
            .frame = vars.frame,
            .sequence = vars.sequence,
            .moveType = vars.moveType,
            .takeDamage = vars.takeDamage != 0,
            .team = vars.team,
            .playerClass = vars.playerClass,
            .user = vars.user};
    std::ranges::copy(vars.controllers, body.controllers);
    std::ranges::copy(vars.blending, body.blending);
    if (const goldsrc::Model* model = resources_.modelOf(entity)) {
        model->name.copy(body.name, sizeof body.name - 1);
        const abi::Model* handle = resources_.handle(vars.modelIndex);
        if (model->bsp) body.brushModel = handle;
        if (model->studio) body.studioModel = handle;
    }
}

void PlayerMovement::applyResult() {
    Edict& player = entities_.player();
    EntityVars& vars = player.vars;
    abi::PlayerMove& move = *state_;
    forEachSharedField(vars, move, [](auto& ours, const auto& theirs) { assign(ours, theirs); });
    vars.oldButtons = move.command.buttons;

    if (move.ground >= 0 && move.ground < move.solidCount) {
        vars.flags |= flag::kOnGround;
        vars.groundEntity = &entities_[move.solids[move.ground].entity];
    } else {
        vars.flags &= ~flag::kOnGround;
    }
    if (vars.fixAngle != abi::FixAngle::Set) {
        vars.viewAngles = move.angles;
        vars.angles = move.angles * Vec3(-1.0f / 3, 1, 1);  // The body leans a third as far as the view.
    }
    vars.bounds = boxOf(move.hull);
    vars.size = vars.bounds.size();
    contacts_.linkAndTouchTriggers(player);
}

void PlayerMovement::touch(std::span<const abi::MoveTrace> touches) {
    Edict& player = entities_.player();
    if (player.vars.solid == Solid::Not) return;

    // What is touched sees the speed of the impact, not what was left after it.
    const Vec3 velocity = player.vars.velocity;
    for (const abi::MoveTrace& touch : touches) {
        if (touch.body < 0 || touch.body >= state_->solidCount) continue;
        Edict& other = entities_[state_->solids[touch.body].entity];
        player.vars.velocity = touch.impactVelocity;
        contacts_.collide(other, player, hitOf(touch, other));
    }
    player.vars.velocity = velocity;
}

abi::MoveTrace PlayerMovement::trace(abi::PlayerHull hull, Vec3 start, Vec3 end, const Filter& filter) {
    const Box mover = boxOf(hull);
    const Box reach = sweptBounds(mover, start, end);
    const bool boxesOnly = (filter.flags & abi::move_trace::kStudioAsBox) != 0;

    const auto traceBody = [&](const abi::MoveBody& body) -> world::Trace {
        const Edict& entity = entities_[body.entity];
        // A brush model's hulls can reach beyond its bounds, which leave out clip brushes and sharp corners.
        if (!body.brushModel && !entity.vars.worldBounds.overlaps(reach)) return {.end = end};
        if (boxesOnly && body.studioModel)
            return world::traceBox(entity.vars.bounds, entity.vars.origin, mover, start, end);
        return shapes_.trace(entity, mover, start, end);
    };
    return libraries::nearestHit(std::span(state_->solids, state_->solidCount), start, end, filter,
                                 traceBody);
}

int PlayerMovement::bodyAt(Vec3 origin, const Filter& filter) {
    return trace(state_->hull, origin, origin, filter).body;
}

void PlayerMovement::addTouch(int body, abi::MoveTrace trace) {
    const std::span touches(state_->touches, state_->touchCount);
    if (touches.size() == abi::kMaxMoveBodies || std::ranges::count(touches, body, &abi::MoveTrace::body) > 0)
        return;
    trace.body = body;
    trace.impactVelocity = state_->velocity;
    state_->touches[state_->touchCount++] = trace;
}

}  // namespace fl::server::inline FL_WIDTH
