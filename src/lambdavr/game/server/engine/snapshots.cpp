#include "lambdavr/game/server/engine/snapshots.h"

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// The wearer's body and view are made from these.
void tameViewer(EntityVars& vars) {
    for (Vec3* vector : {&vars.origin, &vars.velocity, &vars.baseVelocity, &vars.viewOffset, &vars.angles,
                         &vars.viewAngles, &vars.angularVelocity, &vars.punchAngles})
        *vector = tamed(*vector);
    vars.health = tamed(vars.health);
}

void captureEntities(Engine& engine) {
    const abi::GameFunctions& call = engine.game.call;
    Edict& player = engine.entities.player();
    Edict* camera = engine.player.camera();
    abi::Pointer<uint8_t> visibleSet = nullptr;
    abi::Pointer<uint8_t> audibleSet = nullptr;
    call.setUpVisibility(camera, &player, &visibleSet, &audibleSet);

    std::vector<abi::EntityState>& states = engine.snapshot.entities;
    states.clear();
    states.emplace_back();  // The library fills in the last, which is blank.
    for (Edict& entity : engine.entities.slots().subspan(1)) {
        if (entity.free) continue;
        const int index = engine.entities.indexOf(entity);
        const bool isPlayer = &entity == &player;
        if (!call.fillEntityState(&states.back(), index, &entity, &player, 0, isPlayer, visibleSet)) {
            if (!isPlayer && &entity != camera) continue;
            states.back() = {.type = abi::EntityState::kNormal,
                             .index = index,
                             .origin = entity.vars.origin,
                             .angles = entity.vars.angles,
                             .effects = abi::effect::kNoDraw};
        }
        states.emplace_back();
    }
    states.pop_back();
}

void capturePlayer(Engine& engine) {
    Entities& entities = engine.entities;
    const EntityVars& vars = entities.player().vars;
    protocol::PlayerState& state = engine.snapshot.player;
    state = {.origin = vars.origin, .viewOffset = vars.viewOffset, .viewAngles = vars.viewAngles};
    if (vars.fixAngle == abi::FixAngle::Set) state.viewAngles = vars.angles;
    if (const Edict* camera = engine.player.camera()) state.viewEntity = entities.indexOf(*camera);
    if (hasAny(vars, flag::kOnGround) && vars.groundEntity)
        state.groundEntity = entities.indexOf(*vars.groundEntity);
    engine.game.call.fillClientData(&entities.player(), false, &state.clientData);
}

}  // namespace

void captureState(Engine& engine) {
    protocol::Snapshot& snapshot = engine.snapshot;
    tameViewer(engine.entities.player().vars);
    if (Edict* camera = engine.player.camera()) tameViewer(camera->vars);
    captureEntities(engine);
    capturePlayer(engine);
    snapshot.time = engine.game.time;
    snapshot.unsimulatedTime = static_cast<float>(engine.unsimulatedMs / 1000);
    snapshot.lightStyles = engine.outbox.lightStyles;
    snapshot.sky = engine.game.cvars.sky;
    snapshot.level = engine.resources.published();
}

void captureHappenings(Engine& engine) {
    engine.snapshot.happenings = std::exchange(engine.outbox.happenings, {});
    engine.snapshot.player.forcedTurn = engine.player.takeForcedTurn();
    for (Edict& entity : engine.entities.slots())
        entity.vars.effects &= ~(abi::effect::kMuzzleFlash | abi::effect::kNoInterpolation);
}

}  // namespace fl::server::inline FL_WIDTH
