// Entities and globals as the game library sees them. Lengths are map units, times are seconds, and
// angles are pitch, yaw and roll in degrees.
#pragma once

#include <cstddef>

#include "goldsrc/abi/state.h"

namespace fl::abi::inline FL_WIDTH {

struct Edict;
struct SaveData;

// A string, as its distance in bytes from Globals::stringBase. Zero is the empty string.
using StringOffset = int32_t;

struct EntityVars {
    StringOffset className;
    StringOffset globalName;

    Vec3 origin;
    Vec3 oldOrigin;
    Vec3 velocity;
    Vec3 baseVelocity;  // Of the conveyor or current that carries it.
    Vec3 clientBaseVelocity;
    Vec3 moveDirection;
    Vec3 angles;
    Vec3 angularVelocity;
    Vec3 punchAngles;
    Vec3 viewAngles;

    Vec3 endPosition;
    Vec3 startPosition;
    float impactTime;
    float startTime;

    FixAngle fixAngle;
    float idealPitch;
    float pitchSpeed;
    float idealYaw;
    float yawSpeed;

    int32_t modelIndex;
    StringOffset model;
    StringOffset viewModel;
    StringOffset weaponModel;

    Box worldBounds;
    Box bounds;  // About the origin.
    Vec3 size;

    float localTime;  // A pusher's own clock, which stands still while it is blocked.
    float nextThink;
    MoveType moveType;
    Solid solid;
    int32_t skin;
    int32_t body;
    int32_t effects;
    float gravity;  // A factor; zero counts as one.
    float friction;
    int32_t lightLevel;

    int32_t sequence;
    int32_t gaitSequence;
    float frame;  // For studio models, 0 to 256 through the sequence.
    float animationTime;
    float frameRate;
    uint8_t controllers[4];
    uint8_t blending[2];

    float scale;
    RenderMode renderMode;
    float renderAmount;
    Vec3 renderColour;
    RenderFx renderFx;

    float health;
    float frags;
    int32_t weapons;
    float takeDamage;  // 0 no, 1 yes, 2 yes and it attracts auto-aim.
    Life life;
    Vec3 viewOffset;
    int32_t buttons;
    int32_t impulse;

    Pointer<Edict> chain;  // The next result of a search.
    Pointer<Edict> damageInflictor;
    Pointer<Edict> enemy;
    Pointer<Edict> aimEntity;  // What MoveType::Follow follows.
    Pointer<Edict> owner;
    Pointer<Edict> groundEntity;

    int32_t spawnFlags;
    int32_t flags;
    int32_t colourMap;
    int32_t team;
    float maxHealth;
    float teleportTime;  // For players, what is left of a jump out of water, in milliseconds.
    float armourType;
    float armourValue;
    int32_t waterLevel;  // 0 dry, 1 feet, 2 waist, 3 eyes.
    int32_t waterType;

    StringOffset target;
    StringOffset targetName;
    StringOffset netName;
    StringOffset message;

    float damageTaken;
    float damageSaved;
    float damage;
    float damageTime;
    StringOffset noises[4];
    float speed;
    float airFinished;
    float painFinished;
    float radiationSuitFinished;

    Pointer<Edict> edict;  // The one that holds these variables.

    int32_t playerClass;
    float maxSpeed;
    float fov;
    int32_t weaponAnimation;
    int32_t pushMs;
    Bool inDuck;
    int32_t stepSoundMs;
    int32_t swimMs;
    int32_t duckMs;
    int32_t stepLeft;
    float fallVelocity;
    int32_t gameState;
    int32_t oldButtons;
    int32_t groupInfo;

    UserFields user;
    Pointer<Edict> userEdicts[4];
};
static_assert(sizeof(EntityVars) == byWidth(676, 720));
static_assert(offsetof(EntityVars, modelIndex) == 180 && offsetof(EntityVars, localTime) == 256);
static_assert(offsetof(EntityVars, scale) == 324 && offsetof(EntityVars, chain) == 392);
static_assert(offsetof(EntityVars, edict) == byWidth(520, 544) &&
              offsetof(EntityVars, user) == byWidth(580, 608));

// An entity's slot. All of them form one array that never moves.
struct Edict {
    Bool free;
    int32_t serial;  // Changes when the slot is freed, which is how handles notice.
    std::byte enginePrivate[byWidth(116, 124)];  // Ours keeps such things in arrays of its own.
    Pointer<void> privateData;                   // The game's object.
    EntityVars vars;
};
static_assert(sizeof(Edict) == byWidth(804, 864) && offsetof(Edict, vars) == byWidth(128, 144));

struct Globals {
    float time;
    float frameTime;
    float forceRetouch;  // For this many frames even entities at rest touch triggers.
    StringOffset mapName;
    StringOffset startSpot;
    float deathmatch;
    float coop;
    float teamplay;
    float serverFlags;
    float foundSecrets;

    Vec3 forward;
    Vec3 up;
    Vec3 right;

    float traceAllSolid;
    float traceStartSolid;
    float traceFraction;
    Vec3 traceEnd;
    Vec3 traceNormal;
    float tracePlaneDistance;
    Pointer<Edict> traceEntity;
    float traceInOpen;
    float traceInWater;
    int32_t traceHitGroup;
    int32_t traceFlags;

    int32_t messageEntity;
    int32_t cdTrack;
    int32_t maxClients;
    int32_t maxEntities;
    Pointer<const char> stringBase;
    Pointer<SaveData> saveData;
    Vec3 landmarkOffset;
};
static_assert(sizeof(Globals) == byWidth(172, 192));
static_assert(offsetof(Globals, traceEntity) == byWidth(116, 120) &&
              offsetof(Globals, stringBase) == byWidth(152, 160));

struct TraceResult {
    Bool allSolid;
    Bool startSolid;
    Bool inOpen;
    Bool inWater;
    float fraction;
    Vec3 end;
    float planeDistance;
    Vec3 normal;
    Pointer<Edict> hit;
    int32_t hitGroup;
};
static_assert(sizeof(TraceResult) == byWidth(56, 64) && offsetof(TraceResult, hit) == 48);

// One line of an entity in a map.
struct KeyValue {
    Pointer<const char> className;
    Pointer<const char> key;
    Pointer<const char> value;
    Bool handled;
};
static_assert(sizeof(KeyValue) == byWidth(16, 32));

}  // namespace fl::abi::inline FL_WIDTH
