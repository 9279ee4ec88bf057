// What the server's game library may ask of the engine, in the order of interface version 140.
// A vector passed by reference is, to the library, a pointer to three floats that is never null.
#pragma once

#include "goldsrc/abi/cvar.h"
#include "goldsrc/abi/state.h"

namespace fl::abi {

struct DeltaFields;  // Network encoding, which a game without a network never sees.

struct EngineFunctions {
    int (*precacheModel)(const char* name);
    int (*precacheSound)(const char* name);
    void (*setModel)(Edict* entity, const char* name);
    int (*modelIndex)(const char* name);
    int (*modelFrames)(int modelIndex);
    void (*setSize)(Edict* entity, const Vec3& min, const Vec3& max);
    void (*changeLevel)(const char* map, const char* landmark);
    void (*getSpawnParameters)(Edict* entity);
    void (*saveSpawnParameters)(Edict* entity);
    float (*vectorToYaw)(const Vec3& direction);
    void (*vectorToAngles)(const Vec3& direction, Vec3& angles);
    void (*moveToOrigin)(Edict* entity, const Vec3& goal, float distance, ChaseMode mode);
    void (*changeYaw)(Edict* entity);
    void (*changePitch)(Edict* entity);

    // Searches go on after `previous`, and end by returning the world.
    Edict* (*findByString)(Edict* previous, const char* field, const char* value);
    int (*illumination)(Edict* entity);
    Edict* (*findInSphere)(Edict* previous, const Vec3& centre, float radius);
    Edict* (*findVisibleClient)(Edict* viewer);
    Edict* (*chainVisibleEntities)(Edict* viewer);

    void (*makeVectors)(const Vec3& angles);  // Into the globals.
    void (*angleVectors)(const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up);
    Edict* (*createEntity)();
    void (*removeEntity)(Edict* entity);
    Edict* (*createNamedEntity)(StringOffset className);
    void (*makeStatic)(Edict* entity);
    Bool (*isOnFloor)(Edict* entity);
    int (*dropToFloor)(Edict* entity);  // 1 landed, 0 no floor, -1 stuck.
    Bool (*walkMove)(Edict* entity, float yaw, float distance, WalkMode mode);
    void (*setOrigin)(Edict* entity, const Vec3& origin);
    void (*emitSound)(Edict* entity, Channel channel, const char* name, float volume, float attenuation,
                      int flags, int pitch);
    void (*emitAmbientSound)(Edict* entity, const Vec3& origin, const char* name, float volume,
                             float attenuation, int flags, int pitch);

    void (*traceLine)(const Vec3& start, const Vec3& end, int mode, Edict* ignored, TraceResult* result);
    void (*traceToss)(Edict* entity, Edict* ignored, TraceResult* result);
    Bool (*traceMonsterHull)(Edict* entity, const Vec3& start, const Vec3& end, int mode, Edict* ignored,
                             TraceResult* result);
    void (*traceHull)(const Vec3& start, const Vec3& end, int mode, Hull hull, Edict* ignored,
                      TraceResult* result);
    void (*traceModel)(const Vec3& start, const Vec3& end, Hull hull, Edict* entity, TraceResult* result);
    const char* (*traceTexture)(Edict* entity, const Vec3& start, const Vec3& end);
    void (*traceSphere)(const Vec3& start, const Vec3& end, int mode, float radius, Edict* ignored,
                        TraceResult* result);
    void (*aimVector)(Edict* entity, float speed, Vec3& direction);

    void (*serverCommand)(const char* text);
    void (*executeServerCommands)();
    void (*clientCommand)(Edict* client, const char* pattern, ...);
    void (*particleEffect)(const Vec3& origin, const Vec3& direction, float colour, float count);
    void (*lightStyle)(int style, const char* pattern);
    int (*decalIndex)(const char* name);
    int (*pointContents)(const Vec3& point);

    void (*beginMessage)(Destination destination, int type, const Vec3* origin, Edict* client);
    void (*endMessage)();
    void (*writeByte)(int value);
    void (*writeChar)(int value);
    void (*writeShort)(int value);
    void (*writeLong)(int value);
    void (*writeAngle)(float degrees);
    void (*writeCoordinate)(float value);
    void (*writeString)(const char* text);
    void (*writeEntity)(int index);

    void (*registerCvar)(Cvar* cvar);
    float (*cvarValue)(const char* name);
    const char* (*cvarText)(const char* name);
    void (*setCvarValue)(const char* name, float value);
    void (*setCvarText)(const char* name, const char* text);
    void (*alert)(Alert level, const char* pattern, ...);
    void (*printToFile)(void* file, const char* pattern, ...);

    void* (*allocatePrivateData)(Edict* entity, int size);
    void* (*privateData)(Edict* entity);
    void (*freePrivateData)(Edict* entity);
    const char* (*stringAt)(StringOffset offset);
    StringOffset (*allocateString)(const char* text);
    EntityVars* (*varsOf)(Edict* entity);
    Edict* (*entityAtOffset)(int bytes);
    int (*offsetOfEntity)(const Edict* entity);
    int (*indexOfEntity)(const Edict* entity);
    Edict* (*entityAtIndex)(int index);
    Edict* (*entityOfVars)(EntityVars* vars);
    void* (*studioHeader)(Edict* entity);
    int (*registerMessage)(const char* name, int size);  // A size of -1 varies.
    void (*animationAutomove)(const Edict* entity, float time);
    void (*bonePosition)(const Edict* entity, int bone, Vec3* origin, Vec3* angles);
    void* (*functionFromName)(const char* name);
    const char* (*nameOfFunction)(void* function);
    void (*printToClient)(Edict* client, PrintTarget target, const char* text);
    void (*print)(const char* text);
    const char* (*commandArguments)();
    const char* (*commandWord)(int index);
    int (*commandWordCount)();
    void (*attachment)(const Edict* entity, int attachment, Vec3* origin, Vec3* angles);

    void (*beginCrc)(uint32_t* crc);
    void (*addBytesToCrc)(uint32_t* crc, const void* bytes, int size);
    void (*addByteToCrc)(uint32_t* crc, uint8_t byte);
    uint32_t (*finishCrc)(uint32_t crc);
    int (*randomInteger)(int low, int high);  // Both ends included.
    float (*randomFloat)(float low, float high);

    void (*setView)(const Edict* client, const Edict* camera);
    float (*clockSeconds)();
    void (*crosshairAngle)(const Edict* client, float pitch, float yaw);
    uint8_t* (*loadFile)(const char* name, int* size);
    void (*freeFile)(void* contents);
    void (*endSection)(const char* name);
    Bool (*compareFileTimes)(const char* first, const char* second, int* order);
    void (*gameFolder)(char* path);
    void (*registerEngineCvar)(Cvar* cvar);
    void (*fadeClientVolume)(const Edict* client, int percent, int outSeconds, int holdSeconds,
                             int inSeconds);
    void (*setClientMaxSpeed)(Edict* client, float speed);
    Edict* (*createFakeClient)(const char* name);
    void (*runFakeClient)(Edict* client, const Vec3& viewAngles, float forward, float side, float up,
                          uint16_t buttons, uint8_t impulse, uint8_t durationMs);
    int (*entityCount)();

    char* (*infoOf)(Edict* client);  // The server's own for null.
    const char* (*infoValue)(const char* info, const char* key);
    void (*setInfoValue)(char* info, const char* key, const char* value);
    void (*setClientInfoValue)(int client, char* info, const char* key, const char* value);
    Bool (*isMapValid)(const char* name);
    void (*staticDecal)(const Vec3& origin, int decal, int entity, int modelIndex);
    int (*precacheFile)(const char* name);
    int (*userId)(Edict* client);
    void (*emitSoundTo)(Edict* entity, Channel channel, const char* name, float volume, float attenuation,
                        int flags, int pitch, Destination destination, int type, const Vec3* origin,
                        Edict* client);
    Bool (*isDedicatedServer)();
    Cvar* (*findCvar)(const char* name);
    unsigned (*wonId)(Edict* client);
    void (*removeInfoKey)(char* info, const char* key);
    const char* (*physicsValue)(const Edict* client, const char* key);
    void (*setPhysicsValue)(const Edict* client, const char* key, const char* value);
    const char* (*physicsInfo)(const Edict* client);

    uint16_t (*precacheEvent)(int type, const char* name);
    void (*playEvent)(int flags, const Edict* invoker, uint16_t event, float delay, const Vec3* origin,
                      const Vec3* angles, float float1, float float2, int integer1, int integer2,
                      Bool boolean1, Bool boolean2);
    uint8_t* (*visibleSetAround)(const Vec3& origin);
    uint8_t* (*audibleSetAround)(const Vec3& origin);
    Bool (*isInSet)(const Edict* entity, const uint8_t* set);

    void (*setDeltaField)(DeltaFields* fields, const char* name);
    void (*unsetDeltaField)(DeltaFields* fields, const char* name);
    void (*addDeltaEncoder)(const char* name, void (*encoder)(DeltaFields*, const uint8_t*, const uint8_t*));
    int (*currentPlayer)();
    Bool (*predictsWeapons)(const Edict* client);
    int (*findDeltaField)(DeltaFields* fields, const char* name);
    void (*setDeltaFieldAt)(DeltaFields* fields, int index);
    void (*unsetDeltaFieldAt)(DeltaFields* fields, int index);
    void (*setGroupMask)(int mask, int operation);
    int (*createInstancedBaseline)(StringOffset className, EntityState* baseline);
    void (*setCvarDirectly)(Cvar* cvar, const char* text);
    void (*forceUnmodified)(int check, const Vec3* min, const Vec3* max, const char* name);
    void (*connectionQuality)(const Edict* client, int* ping, int* loss);
    void (*addServerCommand)(const char* name, void (*handler)());
    Bool (*isListening)(int receiver, int sender);
    Bool (*setListening)(int receiver, int sender, Bool listen);
    const char* (*authId)(Edict* client);

    void* (*scriptedSequence)(const char* file, const char* entry);
    void* (*pickSequenceSentence)(const char* group, int method, int* picked);
    int (*fileSize)(const char* name);
    unsigned (*soundLengthMs)(const char* name);
    Bool (*isCareerMatch)();
    int (*localisedLength)(const char* label);
    void (*noteTutorMessage)(int id);
    int (*tutorMessageCount)(int id);
    void (*readTutorDecay)(int* buffer, int length);
    void (*writeTutorDecay)(int* buffer, int length);
    void (*resetTutorDecay)();
    void (*queryClientCvar)(const Edict* client, const char* name);
    void (*queryClientCvarWithId)(const Edict* client, const char* name, int request);
    int (*findProgramArgument)(const char* argument, char** next);
    Edict* (*anyEntityAtIndex)(int index);
};

constexpr size_t kEngineFunctionCount = 159;
static_assert(sizeof(EngineFunctions) == kEngineFunctionCount * sizeof(void*));
static_assert(offsetof(EngineFunctions, traceLine) == 31 * sizeof(void*));
static_assert(offsetof(EngineFunctions, registerMessage) == 75 * sizeof(void*));
static_assert(offsetof(EngineFunctions, playEvent) == 123 * sizeof(void*));

}  // namespace fl::abi
