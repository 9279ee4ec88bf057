// What passes between the game's server and client: commands one way, states and events the other.
#pragma once

#include "core/base/math.h"
#include "goldsrc/abi/constants.h"
#include "goldsrc/abi/width.h"

namespace fl::abi {

// Text of the form \key\value\key\value, with its terminator.
constexpr size_t kInfoBytes = 256;

// Fields whose meaning each game chooses.
struct UserFields {
    int32_t integers[4];
    float floats[4];
    Vec3 vectors[4];
};

struct UserCommand {
    int16_t interpolationMs;
    uint8_t durationMs;
    Vec3 viewAngles;
    float forwardMove;
    float sideMove;
    float upMove;
    uint8_t lightLevel;
    uint16_t buttons;
    uint8_t impulse;
    uint8_t weaponSelect;
    int32_t impactIndex;
    Vec3 impactPosition;
};
static_assert(sizeof(UserCommand) == 52 && offsetof(UserCommand, buttons) == 30);

// The part of an entity that the client is told.
struct EntityState {
    static constexpr int kNormal = 1 << 0;
    static constexpr int kBeam = 1 << 1;
    static constexpr uint8_t kInterpolateSteps = 1 << 0;  // In `entityFlags`.

    int32_t type;
    int32_t index;
    float messageTime;
    int32_t messageNumber;

    Vec3 origin;
    Vec3 angles;
    int32_t modelIndex;
    int32_t sequence;
    float frame;
    int32_t colourMap;
    int16_t skin;
    int16_t solid;
    int32_t effects;
    float scale;
    uint8_t entityFlags;

    RenderMode renderMode;
    int32_t renderAmount;
    uint8_t renderColour[3];
    RenderFx renderFx;

    MoveType moveType;
    float animationTime;
    float frameRate;
    int32_t body;
    uint8_t controllers[4];
    uint8_t blending[4];
    Vec3 velocity;
    Box bounds;
    int32_t aimEntity;
    int32_t owner;
    float friction;
    float gravity;

    int32_t team;
    int32_t playerClass;
    int32_t health;
    Bool spectator;
    int32_t weaponModel;
    int32_t gaitSequence;
    Vec3 baseVelocity;
    PlayerHull hull;
    int32_t oldButtons;
    int32_t ground;
    int32_t stepLeft;
    float fallVelocity;
    float fov;
    int32_t weaponAnimation;

    Vec3 startPosition;
    Vec3 endPosition;
    float impactTime;
    float startTime;
    UserFields user;
};
static_assert(sizeof(EntityState) == 340 && offsetof(EntityState, renderMode) == 72);
static_assert(offsetof(EntityState, velocity) == 112 && offsetof(EntityState, user) == 260);

// What only the player's own client is told.
struct ClientData {
    Vec3 origin;
    Vec3 velocity;
    int32_t viewModel;  // A model index.
    Vec3 punchAngles;
    int32_t flags;
    int32_t waterLevel;
    int32_t waterType;
    Vec3 viewOffset;
    float health;
    Bool inDuck;
    int32_t weapons;
    int32_t stepSoundMs;
    int32_t duckMs;
    int32_t swimMs;
    int32_t waterJumpMs;
    float maxSpeed;
    float fov;
    int32_t weaponAnimation;
    int32_t weaponId;
    int32_t ammunition[4];
    float nextAttack;
    int32_t teamFortressState;
    int32_t pushMs;
    Life life;
    char physicsInfo[kInfoBytes];
    UserFields user;
};
static_assert(sizeof(ClientData) == 476 && offsetof(ClientData, physicsInfo) == 140);

struct WeaponData {
    int32_t id;
    int32_t clip;
    float nextPrimaryAttack;
    float nextSecondaryAttack;
    float idleTime;
    Bool reloading;
    int32_t specialReload;
    float nextReload;
    float pumpTime;
    float reloadTime;
    float aimedDamage;
    float nextAimBonus;
    Bool zoomed;
    int32_t state;
    int32_t userIntegers[4];
    float userFloats[4];
};
static_assert(sizeof(WeaponData) == 88);

struct EventArguments {
    static constexpr int kHasOrigin = 1 << 0;
    static constexpr int kHasAngles = 1 << 1;

    int32_t flags;
    int32_t entity;
    Vec3 origin;
    Vec3 angles;
    Vec3 velocity;
    Bool ducking;
    float floats[2];
    int32_t integers[2];
    Bool booleans[2];
};
static_assert(sizeof(EventArguments) == 72);

}  // namespace fl::abi
