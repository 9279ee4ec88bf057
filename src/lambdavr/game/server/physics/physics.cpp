#include "lambdavr/game/server/physics/physics.h"

#include "lambdavr/game/server/physics/base_velocity.h"

namespace fl::server::inline FL_WIDTH {

void Physics::run() {
    game_.setGlobalTime(game_.time);
    game_.globals.frameTime = game_.step;
    game_.call.startFrame();

    // The count is read afresh, so that what is spawned now also moves now.
    for (int index = 0; index < entities_.count() && game_.fault.empty(); ++index) {
        Edict& entity = entities_[index];
        if (entity.free || entities_.isPlayerSlot(index)) continue;
        if (aroundStep) {
            aroundStep(entity, [this, &entity] { runEntity(entity); });
        } else {
            runEntity(entity);
        }
        if (hasAny(entity.vars, flag::kKillMe)) entities_.remove(entity);
    }

    if (game_.globals.forceRetouch > 0) --game_.globals.forceRetouch;
    game_.time += game_.step;
    game_.uptime += game_.step;
    game_.setGlobalTime(game_.time);
    entities_.releaseFreedData();
}

void Physics::runEntity(Edict& entity) {
    renewBaseVelocity(entity.vars, game_.step);
    if (game_.globals.forceRetouch > 0) contacts_.linkAndTouchTriggers(entity);
    if (entity.free) return;

    switch (entity.vars.moveType) {
        case MoveType::Push: return pushers_.run(entity);
        case MoveType::Follow:
            if (survivesThinking(entity)) follow(entity);
            return;
        case MoveType::Noclip:
            if (survivesThinking(entity)) drift(entity);
            break;
        case MoveType::Step:
        case MoveType::PushStep:
            freeBodies_.moveSlider(entity);
            if (!entity.free) game_.thinkIfDue(entity, game_.time);
            break;
        case MoveType::Toss:
        case MoveType::Bounce:
        case MoveType::BounceMissile:
        case MoveType::Fly:
        case MoveType::FlyMissile:
            if (survivesThinking(entity)) freeBodies_.moveProjectile(entity);
            break;
        default: return game_.thinkIfDue(entity, game_.time);  // A map can put any number here.
    }
    if (!entity.free) liquids_.update(entity);
}

bool Physics::survivesThinking(Edict& entity) {
    game_.thinkIfDue(entity, game_.time);
    return !entity.free && !hasAny(entity.vars, flag::kKillMe);
}

void Physics::follow(Edict& entity) {
    EntityVars& vars = entity.vars;
    if (!isLive(vars.aimEntity)) {
        vars.moveType = MoveType::None;
        return;
    }
    vars.origin = vars.aimEntity->vars.origin + vars.viewAngles;  // A follower keeps its offset there.
    vars.angles = vars.aimEntity->vars.angles;
    contacts_.linkAndTouchTriggers(entity);
}

void Physics::drift(Edict& entity) {
    entity.vars.origin += entity.vars.velocity * game_.step;
    entity.vars.angles += entity.vars.angularVelocity * game_.step;
    contacts_.link(entity);
}

}  // namespace fl::server::inline FL_WIDTH
