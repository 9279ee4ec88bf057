// What the engine may ask of the server's game library, and the library's entry points.
#pragma once

#include "goldsrc/abi/entity.h"

namespace fl::abi::inline FL_WIDTH {

struct EngineFunctions;
struct FieldDescription;
struct PlayerMove;

struct GameFunctions {
    Function<void()> initialise;
    Function<int(Edict* entity)> spawn;  // Negative to have it removed.
    Function<void(Edict* entity)> think;
    Function<void(Edict* used, Edict* user)> use;
    Function<void(Edict* touched, Edict* other)> touch;
    Function<void(Edict* pusher, Edict* obstacle)> blocked;
    Function<void(Edict* entity, KeyValue* pair)> keyValue;
    Function<void(Edict* entity, SaveData* data)> save;
    Function<int(Edict* entity, SaveData* data, Bool global)> restore;
    Function<void(Edict* entity)> setWorldBounds;

    Function<void(SaveData* data, const char* name, void* object, FieldDescription* fields, int count)>
        writeFields;
    Function<void(SaveData* data, const char* name, void* object, FieldDescription* fields, int count)>
        readFields;
    Function<void(SaveData* data)> saveGlobalState;
    Function<void(SaveData* data)> restoreGlobalState;
    Function<void()> resetGlobalState;

    Function<Bool(Edict* client, const char* name, const char* address, char* refusal128)> clientConnect;
    Function<void(Edict* client)> clientDisconnect;
    Function<void(Edict* client)> clientKill;
    Function<void(Edict* client)> clientPutInServer;
    Function<void(Edict* client)> clientCommand;
    Function<void(Edict* client, char* info)> clientInfoChanged;
    Function<void(Edict* edicts, int count, int maxClients)> activate;
    Function<void()> deactivate;

    Function<void(Edict* player)> playerPreThink;
    Function<void(Edict* player)> playerPostThink;
    Function<void()> startFrame;
    Function<void()> newLevel;
    Function<void()> listAdjacentLevels;  // Into Globals::saveData.
    Function<const char*()> description;
    Function<void(Edict* player, void* customisation)> playerCustomisation;
    Function<void(Edict* spectator)> spectatorConnect;
    Function<void(Edict* spectator)> spectatorDisconnect;
    Function<void(Edict* spectator)> spectatorThink;
    Function<void(const char* reason)> engineFailed;

    Function<void(PlayerMove* move, Bool onServer)> movePlayer;
    Function<void(PlayerMove* move)> initialisePlayerMove;
    Function<char(const char* texture)> textureType;

    Function<void(Edict* camera, Edict* client, Pointer<uint8_t>* visibleSet, Pointer<uint8_t>* audibleSet)>
        setUpVisibility;
    Function<void(const Edict* client, Bool withWeapons, ClientData* data)> fillClientData;
    // False if the client is not to be told of the entity.
    Function<Bool(EntityState* state, int index, Edict* entity, Edict* client, int clientFlags, Bool isPlayer,
                  uint8_t* visibleSet)>
        fillEntityState;
    Function<void(Bool isPlayer, int index, EntityState* baseline, Edict* entity, int playerModel,
                  const Vec3& playerMin, const Vec3& playerMax)>
        createBaseline;
    Function<void()> registerEncoders;
    Function<Bool(Edict* player, WeaponData* weapons)> fillWeaponData;
    Function<void(const Edict* player, const UserCommand* command, unsigned randomSeed)> beginCommand;
    Function<void(const Edict* player)> endCommand;
    Function<Bool(const void* sender, const char* arguments, char* reply, int* replySize)>
        connectionlessPacket;
    Function<Bool(PlayerHull hull, Vec3& min, Vec3& max)> hullBounds;
    Function<void()> createInstancedBaselines;
    Function<Bool(const Edict* player, const char* name, char* reason)> inconsistentFile;
    Function<Bool()> allowsLagCompensation;
};
static_assert(sizeof(GameFunctions) == 50 * kPointerBytes);
static_assert(offsetof(GameFunctions, movePlayer) == 34 * kPointerBytes);

// A library need not have these, and any of them may be null.
struct OptionalGameFunctions {
    Function<void(Edict* entity)> freeingPrivateData;
    Function<void()> shutDown;
    Function<Bool(Edict* touched, Edict* other)> shouldCollide;
    Function<void(const Edict* client, const char* value)> clientCvarAnswer;
    Function<void(const Edict* client, int request, const char* name, const char* value)>
        clientCvarAnswerWithId;
};
static_assert(sizeof(OptionalGameFunctions) == 5 * kPointerBytes);

constexpr int kInterfaceVersion = 140;
constexpr int kOptionalInterfaceVersion = 1;

// The library's exports, with C linkage, in the order of calling. It has at least one of the two
// "GetEntityAPI" forms.
using GiveEngineFunctions = Function<void(const EngineFunctions* functions, Globals* globals)>;
using GetGameFunctions = Function<Bool(GameFunctions* functions, int* version)>;
using GetGameFunctionsOldForm = Function<Bool(GameFunctions* functions, int version)>;
using GetOptionalGameFunctions = Function<Bool(OptionalGameFunctions* functions, int* version)>;
constexpr const char* kGiveEngineFunctions = "GiveFnptrsToDll";
constexpr const char* kGetGameFunctions = "GetEntityAPI2";
constexpr const char* kGetGameFunctionsOldForm = "GetEntityAPI";
constexpr const char* kGetOptionalGameFunctions = "GetNewDLLFunctions";

// Exported under each class name: gives the entity its private data.
using EntityFactory = Function<void(EntityVars* vars)>;

}  // namespace fl::abi::inline FL_WIDTH
