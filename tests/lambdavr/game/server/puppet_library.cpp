#include "goldsrc/abi/game_functions.h"
#include "puppet.h"

#define EXPORTED extern "C" __attribute__((visibility("default")))

using namespace fl;
using abi::Edict;

extern "C" {
__attribute__((visibility("default"))) test::Puppet puppet;
}

namespace {

template <typename Result, typename... Arguments>
void ignore(Result (*&slot)(Arguments...)) {
    slot = [](Arguments...) { return Result(); };
}

template <typename Hook, typename... Arguments>
void callIfSet(const Hook& hook, Arguments&... arguments) {
    if (hook) hook(arguments...);
}

void construct(abi::EntityVars* vars) {
    puppet.engine->allocatePrivateData(vars->edict, 1);
}

// Wide enough for any yaw, if it is a brush that has turned.
void setWorldBounds(Edict* entity) {
    abi::EntityVars& vars = entity->vars;
    const bool turned = vars.solid == abi::Solid::Bsp && vars.angles != Vec3(0);
    const Box bounds = turned ? vars.bounds.grownBy(glm::length(vars.size) / 2) : vars.bounds;
    vars.worldBounds = bounds.movedBy(vars.origin).grownBy(1);
}

void putInServer(Edict* player) {
    construct(&player->vars);
    player->vars.flags = abi::flag::kClient;
    player->vars.moveType = abi::MoveType::Walk;
    player->vars.solid = abi::Solid::SlideBox;
    player->vars.health = 100;
    puppet.engine->setOrigin(player, {0, -480, 400});
}

abi::Bool fillEntityState(abi::EntityState* state, int index, Edict* entity, Edict*, int, abi::Bool,
                          uint8_t* set) {
    if (entity->vars.modelIndex == 0 || !puppet.engine->isInSet(entity, set)) return false;
    *state = {.index = index, .origin = entity->vars.origin, .effects = entity->vars.effects};
    return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface and the maps choose these names.
EXPORTED void GiveFnptrsToDll(const abi::EngineFunctions* engine, abi::Globals* globals) {
    puppet = {engine, globals};
}

EXPORTED abi::Bool GetEntityAPI2(abi::GameFunctions* game, int* /*version*/) {
    const auto ignoreAll = [](auto&... slots) { (ignore(slots), ...); };
    ignoreAll(game->spawn, game->resetGlobalState, game->clientDisconnect, game->clientKill,
              game->clientInfoChanged, game->activate, game->deactivate, game->playerPreThink,
              game->playerPostThink, game->startFrame, game->initialisePlayerMove, game->fillClientData,
              game->beginCommand, game->endCommand, game->hullBounds);

    game->initialise = [] { puppet.engine->serverCommand("exec skill.cfg\n"); };
    game->keyValue = [](Edict* entity, abi::KeyValue* pair) { callIfSet(puppet.keyValue, *entity, *pair); };
    game->think = [](Edict* entity) { callIfSet(puppet.think, *entity); };
    game->touch = [](Edict* touched, Edict* other) { callIfSet(puppet.touch, *touched, *other); };
    game->blocked = [](Edict* pusher, Edict* obstacle) { callIfSet(puppet.blocked, *pusher, *obstacle); };
    game->movePlayer = [](abi::PlayerMove* move, abi::Bool) { callIfSet(puppet.movePlayer, *move); };
    game->clientCommand = [](Edict*) { callIfSet(puppet.clientCommand); };
    game->clientConnect = [](Edict*, const char*, const char*, char*) -> abi::Bool { return true; };
    game->clientPutInServer = putInServer;
    game->setWorldBounds = setWorldBounds;
    game->setUpVisibility = [](Edict*, Edict* player, uint8_t** visible, uint8_t**) {
        *visible = puppet.engine->visibleSetAround(player->vars.origin);
    };
    game->fillEntityState = fillEntityState;
    return true;
}

EXPORTED void worldspawn(abi::EntityVars* vars) {
    construct(vars);
}

EXPORTED void info_player_start(abi::EntityVars* vars) {
    construct(vars);
}
// NOLINTEND(readability-identifier-naming)
