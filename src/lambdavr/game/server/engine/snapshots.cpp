#include "lambdavr/game/server/engine/snapshots.h"

#include "lambdavr/game/libraries/info_text.h"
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

void captureEntities(Engine& engine, std::vector<abi::EntityState>& states) {
    const abi::GameFunctions& call = engine.game.call;
    Edict& player = engine.entities.player();
    Edict* camera = engine.player().camera();
    abi::Pointer<uint8_t> visibleSet = nullptr;
    abi::Pointer<uint8_t> audibleSet = nullptr;
    call.setUpVisibility(camera, &player, &visibleSet, &audibleSet);

    const bool predictsWeapons = engine.outbox.predictsWeapons(engine.entities.actingSlot());
    states.clear();
    states.emplace_back();  // The library fills in the last, which is blank.
    for (Edict& entity : engine.entities.slots().subspan(1)) {
        if (entity.free) continue;
        const int index = engine.entities.indexOf(entity);
        const bool isPlayer = engine.entities.isPlayerSlot(index);
        if (isPlayer && &entity != &player && !Players::isPlaying(engine.players[index])) continue;
        if (!call.fillEntityState(&states.back(), index, &entity, &player, predictsWeapons, isPlayer,
                                  visibleSet)) {
            const bool isFriend = isPlayer && engine.game.rules == protocol::Rules::Coop;  // To be found by.
            if (&entity != &player && &entity != camera && !isFriend) continue;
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

void capturePlayer(Engine& engine, protocol::PlayerState& state) {
    Entities& entities = engine.entities;
    const EntityVars& vars = entities.player().vars;
    const int slot = entities.actingSlot();
    state = {.index = slot,
             .origin = vars.origin,
             .viewOffset = vars.viewOffset,
             .viewAngles = vars.viewAngles,
             .viewEntity = slot};
    if (vars.fixAngle == abi::FixAngle::Set) state.viewAngles = vars.angles;
    if (const Edict* camera = engine.player().camera()) state.viewEntity = entities.indexOf(*camera);
    if (hasAny(vars, flag::kOnGround) && vars.groundEntity)
        state.groundEntity = entities.indexOf(*vars.groundEntity);
    engine.game.call.fillClientData(&entities.player(), engine.outbox.predictsWeapons(slot),
                                    &state.clientData);
}

void captureMembers(const Engine& engine, std::vector<protocol::Member>& members) {
    size_t count = 0;
    for (const Player& player : engine.players.all()) {
        if (!Players::isPlaying(player)) continue;
        protocol::Member& member = count < members.size() ? members[count] : members.emplace_back();
        ++count;
        if (member.info != player.userInfo) {
            member.info = player.userInfo;
            member.name = libraries::infoValue(member.info, "name");
        }
        member.slot = player.slot;
        member.pingMs = player.pingMs;
        member.frags = static_cast<int>(tamed(player.entity.vars.frags));
        member.alive = player.entity.vars.health > 0;
        member.presence = player.presence;
    }
    members.resize(count);
}

}  // namespace

void captureState(Engine& engine) {
    captureState(engine, engine.snapshot);
}

void captureState(Engine& engine, protocol::Snapshot& snapshot) {
    tameViewer(engine.entities.player().vars);
    if (Edict* camera = engine.player().camera()) tameViewer(camera->vars);
    if (Players::isPlaying(engine.player())) {
        captureEntities(engine, snapshot.entities);
        capturePlayer(engine, snapshot.player);
    }
    if (engine.game.rules != protocol::Rules::Alone) captureMembers(engine, snapshot.members);
    snapshot.time = engine.game.time;
    snapshot.unsimulatedTime = static_cast<float>(engine.unsimulatedMs / 1000);
    snapshot.lightStyles = engine.outbox.lightStyles;
    snapshot.sky = engine.game.cvars.sky;
    snapshot.level = engine.resources.published();
}

void captureHappenings(Engine& engine) {
    if (engine.player().seat == Seat::Own) {
        engine.snapshot.happenings = engine.outbox.take(protocol::kPlayerIndex);
        engine.snapshot.player.forcedTurn = engine.player().takeForcedTurn();
    } else {
        engine.snapshot.happenings = engine.outbox.take(Outbox::kBystander);
    }
    for (Edict& entity : engine.entities.slots()) {
        const int passing = entity.vars.effects & (abi::effect::kMuzzleFlash | abi::effect::kNoInterpolation);
        entity.vars.effects &= ~passing;
        if (passing != 0) engine.outbox.notePassingEffects(engine.entities.indexOf(entity), passing);
    }
}

}  // namespace fl::server::inline FL_WIDTH
