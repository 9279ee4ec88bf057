// The library's entry points, and the table through which the engine reaches the entities.
#include <utility>

#include "client_view.h"
#include "deathmatch.h"
#include "movement.h"
#include "saving.h"

namespace fl::range {
namespace {

using abi::Edict;

// An engine may call any slot, so those that this game has no use for do nothing and return zero.
template <typename Result, typename... Arguments>
void leaveIdle(Result (*&slot)(Arguments...)) {
    slot = [](Arguments...) { return Result(); };
}

void leaveIdle(auto&... slots)
    requires(sizeof...(slots) > 1)
{
    (leaveIdle(slots), ...);
}

void routeToEntities(abi::GameFunctions& game) {
    game.keyValue = [](Edict* edict, abi::KeyValue* pair) {
        Entity* entity = Entity::of(edict);
        FieldReader reader(pair->key, pair->value);
        if (entity != nullptr) entity->describe(reader);
        pair->handled = reader.found();
    };
    game.spawn = [](Edict* edict) {
        Entity* entity = Entity::of(edict);
        if (entity != nullptr) entity->spawn();
        if (entity == nullptr || (edict->vars.flags & abi::flag::kKillMe) != 0) return -1;
        entity->appear();
        return 0;
    };
    game.think = [](Edict* edict) {
        if (Entity* entity = Entity::of(edict)) entity->think();
    };
    game.touch = [](Edict* touched, Edict* other) {
        Entity* entity = Entity::of(touched);
        Player* player = Player::of(other);
        if (entity != nullptr && player != nullptr && player->alive()) entity->touch(*player);
    };
    game.blocked = [](Edict* pusher, Edict*) {
        if (Entity* entity = Entity::of(pusher)) entity->blocked();
    };
    game.setWorldBounds = [](Edict* edict) {
        // With a margin, so that things which only touch still meet.
        edict->vars.worldBounds = edict->vars.bounds.movedBy(edict->vars.origin).grownBy(1);
    };
}

void routeToPlayer(abi::GameFunctions& game) {
    game.clientConnect = [](Edict*, const char*, const char*, char*) -> abi::Bool { return true; };
    game.clientPutInServer = [](Edict* client) {
        auto& player = construct<Player>(client->vars);
        player.spawn();
        player.appear();
    };
    game.clientCommand = [](Edict* client) {
        const char* command = engine.commandWord(0);
        if (Player* player = Player::of(client);
            player == nullptr || !player->alive() || !player->weapons.obey(player->vars, command))
            engine.alert(abi::Alert::Console, "Unknown command: %s\n", command);
    };
    game.clientKill = [](Edict* client) {
        if (Player* player = Player::of(client)) player->hurtBy(*player, player->vars.health);
    };
    game.playerPostThink = [](Edict* client) {
        if (Player* player = Player::of(client)) player->act();
    };
    game.movePlayer = [](abi::PlayerMove* move, abi::Bool) { movePlayer(*move); };
    game.hullBounds = [](abi::PlayerHull hull, Vec3& min, Vec3& max) -> abi::Bool {
        min = boxOf(hull).min;
        max = boxOf(hull).max;
        return true;
    };
    game.setUpVisibility = setUpVisibility;
    game.fillClientData = fillClientData;
    game.fillEntityState = fillEntityState;
}

abi::GameFunctions gameFunctions() {
    abi::GameFunctions game{.description = [] { return "Framelight Range"; }};
    routeToEntities(game);
    routeToPlayer(game);
    game.initialise = registerLimits;
    game.startFrame = endRoundAtLimit;
    game.allowsLagCompensation = []() -> abi::Bool { return true; };
    game.save = saveEntity;
    game.restore = restoreEntity;
    game.listAdjacentLevels = listAdjacentLevels;
    leaveIdle(game.writeFields, game.readFields, game.saveGlobalState, game.restoreGlobalState,
              game.resetGlobalState, game.newLevel);
    leaveIdle(game.activate, game.deactivate, game.use, game.engineFailed);
    leaveIdle(game.clientDisconnect, game.clientInfoChanged, game.playerPreThink, game.beginCommand,
              game.endCommand, game.initialisePlayerMove, game.textureType, game.fillWeaponData);
    leaveIdle(game.playerCustomisation, game.spectatorConnect, game.spectatorDisconnect, game.spectatorThink,
              game.createBaseline, game.registerEncoders, game.connectionlessPacket,
              game.createInstancedBaselines, game.inconsistentFile);
    return game;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface names these.
RANGE_EXPORT RANGE_STDCALL void GiveFnptrsToDll(const abi::EngineFunctions* functions,
                                                abi::Globals* engineGlobals) {
    engine = *functions;
    globals = engineGlobals;
}

RANGE_EXPORT abi::Bool GetEntityAPI2(abi::GameFunctions* functions, int* version) {
    if (std::exchange(*version, abi::kInterfaceVersion) != abi::kInterfaceVersion) return false;
    *functions = gameFunctions();
    return true;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
