// The library's entry points, and the table through which the engine reaches the entities.
#include <utility>

#include "client_view.h"
#include "movement.h"
#include "player.h"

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

Player& playerOf(Edict* client) {
    return *static_cast<Player*>(Entity::of(client));
}

void routeToEntities(abi::GameFunctions& game) {
    game.keyValue = [](Edict* edict, abi::KeyValue* pair) {
        Entity* entity = Entity::of(edict);
        pair->handled = entity != nullptr && entity->setKey(pair->key, pair->value);
    };
    game.spawn = [](Edict* edict) {
        Entity* entity = Entity::of(edict);
        if (entity != nullptr) entity->spawn();
        return entity == nullptr || (edict->vars.flags & abi::flag::kKillMe) != 0 ? -1 : 0;
    };
    game.think = [](Edict* edict) {
        if (Entity* entity = Entity::of(edict)) entity->think();
    };
    game.touch = [](Edict* touched, Edict* other) {
        if (Entity::of(touched) && Entity::of(other)) Entity::of(touched)->touch(*Entity::of(other));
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
    game.clientPutInServer = [](Edict* client) { construct<Player>(client->vars).spawn(); };
    game.playerPostThink = [](Edict* client) { playerOf(client).act(); };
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
    leaveIdle(game.save, game.restore, game.writeFields, game.readFields, game.saveGlobalState,
              game.restoreGlobalState, game.resetGlobalState, game.newLevel, game.listAdjacentLevels);
    leaveIdle(game.initialise, game.activate, game.deactivate, game.startFrame, game.use, game.engineFailed);
    leaveIdle(game.clientDisconnect, game.clientKill, game.clientCommand, game.clientInfoChanged,
              game.playerPreThink, game.beginCommand, game.endCommand, game.initialisePlayerMove,
              game.textureType, game.fillWeaponData);
    leaveIdle(game.playerCustomisation, game.spectatorConnect, game.spectatorDisconnect, game.spectatorThink,
              game.createBaseline, game.registerEncoders, game.connectionlessPacket,
              game.createInstancedBaselines, game.inconsistentFile, game.allowsLagCompensation);
    return game;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface names these.
RANGE_EXPORT void GiveFnptrsToDll(const abi::EngineFunctions* functions, abi::Globals* engineGlobals) {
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
