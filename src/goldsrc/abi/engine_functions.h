// What the server's game library may ask of the engine, in the order of interface version 140.
// A vector passed by reference is, to the library, a pointer to three floats that is never null.
#pragma once

#include "goldsrc/abi/cvar.h"
#include "goldsrc/abi/entity.h"

namespace fl::abi::inline FL_WIDTH {

struct DeltaFields;  // Network encoding, which a game without a network never sees.

struct EngineFunctions {
    Function<int(const char* name)> precacheModel;
    Function<int(const char* name)> precacheSound;
    Function<void(Edict* entity, const char* name)> setModel;
    Function<int(const char* name)> modelIndex;
    Function<int(int modelIndex)> modelFrames;
    Function<void(Edict* entity, const Vec3& min, const Vec3& max)> setSize;
    Function<void(const char* map, const char* landmark)> changeLevel;
    Function<void(Edict* entity)> getSpawnParameters;
    Function<void(Edict* entity)> saveSpawnParameters;
    Function<float(const Vec3& direction)> vectorToYaw;
    Function<void(const Vec3& direction, Vec3& angles)> vectorToAngles;
    Function<void(Edict* entity, const Vec3& goal, float distance, ChaseMode mode)> moveToOrigin;
    Function<void(Edict* entity)> changeYaw;
    Function<void(Edict* entity)> changePitch;

    // Searches go on after `previous`, and end by returning the world.
    Function<Edict*(Edict* previous, const char* field, const char* value)> findByString;
    Function<int(Edict* entity)> illumination;
    Function<Edict*(Edict* previous, const Vec3& centre, float radius)> findInSphere;
    Function<Edict*(Edict* viewer)> findVisibleClient;
    Function<Edict*(Edict* viewer)> chainVisibleEntities;

    Function<void(const Vec3& angles)> makeVectors;  // Into the globals.
    Function<void(const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up)> angleVectors;
    Function<Edict*()> createEntity;
    Function<void(Edict* entity)> removeEntity;
    Function<Edict*(StringOffset className)> createNamedEntity;
    Function<void(Edict* entity)> makeStatic;
    Function<Bool(Edict* entity)> isOnFloor;
    Function<int(Edict* entity)> dropToFloor;  // 1 landed, 0 no floor, -1 stuck.
    Function<Bool(Edict* entity, float yaw, float distance, WalkMode mode)> walkMove;
    Function<void(Edict* entity, const Vec3& origin)> setOrigin;
    Function<void(Edict* entity, Channel channel, const char* name, float volume, float attenuation,
                  int flags, int pitch)>
        emitSound;
    Function<void(Edict* entity, const Vec3& origin, const char* name, float volume, float attenuation,
                  int flags, int pitch)>
        emitAmbientSound;

    Function<void(const Vec3& start, const Vec3& end, int mode, Edict* ignored, TraceResult* result)>
        traceLine;
    Function<void(Edict* entity, Edict* ignored, TraceResult* result)> traceToss;
    Function<Bool(Edict* entity, const Vec3& start, const Vec3& end, int mode, Edict* ignored,
                  TraceResult* result)>
        traceMonsterHull;
    Function<void(const Vec3& start, const Vec3& end, int mode, Hull hull, Edict* ignored,
                  TraceResult* result)>
        traceHull;
    Function<void(const Vec3& start, const Vec3& end, Hull hull, Edict* entity, TraceResult* result)>
        traceModel;
    Function<const char*(Edict* entity, const Vec3& start, const Vec3& end)> traceTexture;
    Function<void(const Vec3& start, const Vec3& end, int mode, float radius, Edict* ignored,
                  TraceResult* result)>
        traceSphere;
    Function<void(Edict* entity, float speed, Vec3& direction)> aimVector;

    Function<void(const char* text)> serverCommand;
    Function<void()> executeServerCommands;
    Function<void(Edict* client, const char* pattern, ...)> clientCommand;
    Function<void(const Vec3& origin, const Vec3& direction, float colour, float count)> particleEffect;
    Function<void(int style, const char* pattern)> lightStyle;
    Function<int(const char* name)> decalIndex;
    Function<int(const Vec3& point)> pointContents;

    Function<void(Destination destination, int type, const Vec3* origin, Edict* client)> beginMessage;
    Function<void()> endMessage;
    Function<void(int value)> writeByte;
    Function<void(int value)> writeChar;
    Function<void(int value)> writeShort;
    Function<void(int value)> writeLong;
    Function<void(float degrees)> writeAngle;
    Function<void(float value)> writeCoordinate;
    Function<void(const char* text)> writeString;
    Function<void(int index)> writeEntity;

    Function<void(Cvar* cvar)> registerCvar;
    Function<float(const char* name)> cvarValue;
    Function<const char*(const char* name)> cvarText;
    Function<void(const char* name, float value)> setCvarValue;
    Function<void(const char* name, const char* text)> setCvarText;
    Function<void(Alert level, const char* pattern, ...)> alert;
    Function<void(void* file, const char* pattern, ...)> printToFile;

    Function<void*(Edict* entity, int size)> allocatePrivateData;
    Function<void*(Edict* entity)> privateData;
    Function<void(Edict* entity)> freePrivateData;
    Function<const char*(StringOffset offset)> stringAt;
    Function<StringOffset(const char* text)> allocateString;
    Function<EntityVars*(Edict* entity)> varsOf;
    Function<Edict*(int bytes)> entityAtOffset;
    Function<int(const Edict* entity)> offsetOfEntity;
    Function<int(const Edict* entity)> indexOfEntity;
    Function<Edict*(int index)> entityAtIndex;
    Function<Edict*(EntityVars* vars)> entityOfVars;
    Function<void*(Edict* entity)> studioHeader;
    Function<int(const char* name, int size)> registerMessage;  // A size of -1 varies.
    Function<void(const Edict* entity, float time)> animationAutomove;
    Function<void(const Edict* entity, int bone, Vec3* origin, Vec3* angles)> bonePosition;
    Function<void*(const char* name)> functionFromName;
    Function<const char*(void* function)> nameOfFunction;
    Function<void(Edict* client, PrintTarget target, const char* text)> printToClient;
    Function<void(const char* text)> print;
    Function<const char*()> commandArguments;
    Function<const char*(int index)> commandWord;
    Function<int()> commandWordCount;
    Function<void(const Edict* entity, int attachment, Vec3* origin, Vec3* angles)> attachment;

    Function<void(uint32_t* crc)> beginCrc;
    Function<void(uint32_t* crc, const void* bytes, int size)> addBytesToCrc;
    Function<void(uint32_t* crc, uint8_t byte)> addByteToCrc;
    Function<uint32_t(uint32_t crc)> finishCrc;
    Function<int(int low, int high)> randomInteger;  // Both ends included.
    Function<float(float low, float high)> randomFloat;

    Function<void(const Edict* client, const Edict* camera)> setView;
    Function<float()> clockSeconds;
    Function<void(const Edict* client, float pitch, float yaw)> crosshairAngle;
    Function<uint8_t*(const char* name, int* size)> loadFile;
    Function<void(void* contents)> freeFile;
    Function<void(const char* name)> endSection;
    Function<Bool(const char* first, const char* second, int* order)> compareFileTimes;
    Function<void(char* path)> gameFolder;
    Function<void(Cvar* cvar)> registerEngineCvar;
    Function<void(const Edict* client, int percent, int outSeconds, int holdSeconds, int inSeconds)>
        fadeClientVolume;
    Function<void(Edict* client, float speed)> setClientMaxSpeed;
    Function<Edict*(const char* name)> createFakeClient;
    Function<void(Edict* client, const Vec3& viewAngles, float forward, float side, float up,
                  uint16_t buttons, uint8_t impulse, uint8_t durationMs)>
        runFakeClient;
    Function<int()> entityCount;

    Function<char*(Edict* client)> infoOf;  // The server's own for null.
    Function<const char*(const char* info, const char* key)> infoValue;
    Function<void(char* info, const char* key, const char* value)> setInfoValue;
    Function<void(int client, char* info, const char* key, const char* value)> setClientInfoValue;
    Function<Bool(const char* name)> isMapValid;
    Function<void(const Vec3& origin, int decal, int entity, int modelIndex)> staticDecal;
    Function<int(const char* name)> precacheFile;
    Function<int(Edict* client)> userId;
    Function<void(Edict* entity, Channel channel, const char* name, float volume, float attenuation,
                  int flags, int pitch, Destination destination, int type, const Vec3* origin, Edict* client)>
        emitSoundTo;
    Function<Bool()> isDedicatedServer;
    Function<Cvar*(const char* name)> findCvar;
    Function<unsigned(Edict* client)> wonId;
    Function<void(char* info, const char* key)> removeInfoKey;
    Function<const char*(const Edict* client, const char* key)> physicsValue;
    Function<void(const Edict* client, const char* key, const char* value)> setPhysicsValue;
    Function<const char*(const Edict* client)> physicsInfo;

    Function<uint16_t(int type, const char* name)> precacheEvent;
    Function<void(int flags, const Edict* invoker, uint16_t event, float delay, const Vec3* origin,
                  const Vec3* angles, float float1, float float2, int integer1, int integer2, Bool boolean1,
                  Bool boolean2)>
        playEvent;
    Function<uint8_t*(const Vec3& origin)> visibleSetAround;
    Function<uint8_t*(const Vec3& origin)> audibleSetAround;
    Function<Bool(const Edict* entity, const uint8_t* set)> isInSet;

    Function<void(DeltaFields* fields, const char* name)> setDeltaField;
    Function<void(DeltaFields* fields, const char* name)> unsetDeltaField;
    Function<void(const char* name, Function<void(DeltaFields*, const uint8_t*, const uint8_t*)> encoder)>
        addDeltaEncoder;
    Function<int()> currentPlayer;
    Function<Bool(const Edict* client)> predictsWeapons;
    Function<int(DeltaFields* fields, const char* name)> findDeltaField;
    Function<void(DeltaFields* fields, int index)> setDeltaFieldAt;
    Function<void(DeltaFields* fields, int index)> unsetDeltaFieldAt;
    Function<void(int mask, int operation)> setGroupMask;
    Function<int(StringOffset className, EntityState* baseline)> createInstancedBaseline;
    Function<void(Cvar* cvar, const char* text)> setCvarDirectly;
    Function<void(int check, const Vec3* min, const Vec3* max, const char* name)> forceUnmodified;
    Function<void(const Edict* client, int* ping, int* loss)> connectionQuality;
    Function<void(const char* name, Function<void()> handler)> addServerCommand;
    Function<Bool(int receiver, int sender)> isListening;
    Function<Bool(int receiver, int sender, Bool listen)> setListening;
    Function<const char*(Edict* client)> authId;

    Function<void*(const char* file, const char* entry)> scriptedSequence;
    Function<void*(const char* group, int method, int* picked)> pickSequenceSentence;
    Function<int(const char* name)> fileSize;
    Function<unsigned(const char* name)> soundLengthMs;
    Function<Bool()> isCareerMatch;
    Function<int(const char* label)> localisedLength;
    Function<void(int id)> noteTutorMessage;
    Function<int(int id)> tutorMessageCount;
    Function<void(int* buffer, int length)> readTutorDecay;
    Function<void(int* buffer, int length)> writeTutorDecay;
    Function<void()> resetTutorDecay;
    Function<void(const Edict* client, const char* name)> queryClientCvar;
    Function<void(const Edict* client, const char* name, int request)> queryClientCvarWithId;
    Function<int(const char* argument, Pointer<char>* next)> findProgramArgument;
    Function<Edict*(int index)> anyEntityAtIndex;
};

constexpr size_t kEngineFunctionCount = 159;
static_assert(sizeof(EngineFunctions) == kEngineFunctionCount * kPointerBytes);
static_assert(offsetof(EngineFunctions, traceLine) == 31 * kPointerBytes);
static_assert(offsetof(EngineFunctions, registerMessage) == 75 * kPointerBytes);
static_assert(offsetof(EngineFunctions, playEvent) == 123 * kPointerBytes);

}  // namespace fl::abi::inline FL_WIDTH
