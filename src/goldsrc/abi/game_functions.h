// What the engine may ask of the server's game library, and the library's entry points.
#pragma once

#include "goldsrc/abi/state.h"

namespace fl::abi {

struct EngineFunctions;
struct FieldDescription;
struct PlayerMove;

struct GameFunctions {
    void (*initialise)();
    int (*spawn)(Edict* entity);  // Negative to have it removed.
    void (*think)(Edict* entity);
    void (*use)(Edict* used, Edict* user);
    void (*touch)(Edict* touched, Edict* other);
    void (*blocked)(Edict* pusher, Edict* obstacle);
    void (*keyValue)(Edict* entity, KeyValue* pair);
    void (*save)(Edict* entity, SaveData* data);
    int (*restore)(Edict* entity, SaveData* data, Bool global);
    void (*setWorldBounds)(Edict* entity);

    void (*writeFields)(SaveData* data, const char* name, void* object, FieldDescription* fields, int count);
    void (*readFields)(SaveData* data, const char* name, void* object, FieldDescription* fields, int count);
    void (*saveGlobalState)(SaveData* data);
    void (*restoreGlobalState)(SaveData* data);
    void (*resetGlobalState)();

    Bool (*clientConnect)(Edict* client, const char* name, const char* address, char* refusal128);
    void (*clientDisconnect)(Edict* client);
    void (*clientKill)(Edict* client);
    void (*clientPutInServer)(Edict* client);
    void (*clientCommand)(Edict* client);
    void (*clientInfoChanged)(Edict* client, char* info);
    void (*activate)(Edict* edicts, int count, int maxClients);
    void (*deactivate)();

    void (*playerPreThink)(Edict* player);
    void (*playerPostThink)(Edict* player);
    void (*startFrame)();
    void (*newLevel)();
    void (*listAdjacentLevels)();  // Into Globals::saveData.
    const char* (*description)();
    void (*playerCustomisation)(Edict* player, void* customisation);
    void (*spectatorConnect)(Edict* spectator);
    void (*spectatorDisconnect)(Edict* spectator);
    void (*spectatorThink)(Edict* spectator);
    void (*engineFailed)(const char* reason);

    void (*movePlayer)(PlayerMove* move, Bool onServer);
    void (*initialisePlayerMove)(PlayerMove* move);
    char (*textureType)(const char* texture);

    void (*setUpVisibility)(Edict* camera, Edict* client, uint8_t** visibleSet, uint8_t** audibleSet);
    void (*fillClientData)(const Edict* client, Bool withWeapons, ClientData* data);
    // False if the client is not to be told of the entity.
    Bool (*fillEntityState)(EntityState* state, int index, Edict* entity, Edict* client, int clientFlags,
                            Bool isPlayer, uint8_t* visibleSet);
    void (*createBaseline)(Bool isPlayer, int index, EntityState* baseline, Edict* entity, int playerModel,
                           const Vec3& playerMin, const Vec3& playerMax);
    void (*registerEncoders)();
    Bool (*fillWeaponData)(Edict* player, WeaponData* weapons);
    void (*beginCommand)(const Edict* player, const UserCommand* command, unsigned randomSeed);
    void (*endCommand)(const Edict* player);
    Bool (*connectionlessPacket)(const void* sender, const char* arguments, char* reply, int* replySize);
    Bool (*hullBounds)(PlayerHull hull, Vec3& min, Vec3& max);
    void (*createInstancedBaselines)();
    Bool (*inconsistentFile)(const Edict* player, const char* name, char* reason);
    Bool (*allowsLagCompensation)();
};
static_assert(sizeof(GameFunctions) == 50 * sizeof(void*));
static_assert(offsetof(GameFunctions, movePlayer) == 34 * sizeof(void*));

// A library need not have these, and any of them may be null.
struct OptionalGameFunctions {
    void (*freeingPrivateData)(Edict* entity);
    void (*shutDown)();
    Bool (*shouldCollide)(Edict* touched, Edict* other);
    void (*clientCvarAnswer)(const Edict* client, const char* value);
    void (*clientCvarAnswerWithId)(const Edict* client, int request, const char* name, const char* value);
};
static_assert(sizeof(OptionalGameFunctions) == 5 * sizeof(void*));

constexpr int kInterfaceVersion = 140;
constexpr int kOptionalInterfaceVersion = 1;

// The library's exports, with C linkage, in the order of calling. It has at least one of the two
// "GetEntityAPI" forms.
using GiveEngineFunctions = void (*)(const EngineFunctions* functions, Globals* globals);
using GetGameFunctions = Bool (*)(GameFunctions* functions, int* version);
using GetGameFunctionsOldForm = Bool (*)(GameFunctions* functions, int version);
using GetOptionalGameFunctions = Bool (*)(OptionalGameFunctions* functions, int* version);
constexpr const char* kGiveEngineFunctions = "GiveFnptrsToDll";
constexpr const char* kGetGameFunctions = "GetEntityAPI2";
constexpr const char* kGetGameFunctionsOldForm = "GetEntityAPI";
constexpr const char* kGetOptionalGameFunctions = "GetNewDLLFunctions";

// Exported under each class name: gives the entity its private data.
using EntityFactory = void (*)(EntityVars* vars);

}  // namespace fl::abi
