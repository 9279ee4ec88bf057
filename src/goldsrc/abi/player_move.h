// The game library moves the player. The engine hands it the player's state, the bodies nearby, and
// functions that collide with them. Bodies are referred to by their place in `solids`; -1 is none.
#pragma once

#include "goldsrc/abi/entity.h"

namespace fl::abi::inline FL_WIDTH {

struct Model;  // Opaque to the server's library.

enum class ModelType : int32_t { Brush, Sprite, Alias, Studio };

// A collision tree. The library reads `firstNode` and passes the rest back to us.
struct ClipHull {
    Pointer<const void> nodes;
    Pointer<const void> planes;
    int32_t firstNode;
    int32_t lastNode;
    Box bounds;
};
static_assert(sizeof(ClipHull) == byWidth(40, 48));

struct MoveBody {
    char name[32];
    Bool player;
    Vec3 origin;
    Pointer<const Model> brushModel;
    Pointer<const Model> studioModel;
    Box bounds;
    int32_t entity;
    Vec3 angles;
    Solid solid;
    int32_t skin;
    RenderMode renderMode;
    float frame;
    int32_t sequence;
    uint8_t controllers[4];
    uint8_t blending[2];
    MoveType moveType;
    int32_t takeDamage;
    int32_t bloodDecal;
    int32_t team;
    int32_t playerClass;
    UserFields user;
};
static_assert(sizeof(MoveBody) == byWidth(224, 232) && offsetof(MoveBody, entity) == byWidth(80, 88));

// How both kinds of movement trace begin.
struct Sweep {
    Bool allSolid;
    Bool startSolid;
    Bool inOpen;
    Bool inWater;
    float fraction;
    Vec3 end;
    Vec3 normal;
    float planeDistance;
};

struct MoveTrace {
    Sweep sweep;
    int32_t body;
    Vec3 impactVelocity;
    int32_t hitGroup;
};
static_assert(sizeof(MoveTrace) == 68);

struct ModelTrace {
    Sweep sweep;
    Pointer<Edict> hit;
    int32_t hitGroup;
};
static_assert(sizeof(ModelTrace) == byWidth(56, 64));

namespace move_trace {
constexpr int kIgnoreStudio = 1 << 0;
constexpr int kStudioAsBox = 1 << 1;
constexpr int kIgnoreGlass = 1 << 2;
constexpr int kWorldOnly = 1 << 3;
}  // namespace move_trace

struct MoveSettings {
    float gravity;
    float stopSpeed;
    float maxSpeed;
    float spectatorMaxSpeed;
    float acceleration;
    float airAcceleration;
    float waterAcceleration;
    float friction;
    float edgeFriction;
    float waterFriction;
    float entityGravity;
    float bounce;
    float stepSize;
    float maxVelocity;
    float viewDistance;
    float waveHeight;
    Bool footsteps;
    char skyName[32];
    float rollAngle;
    float rollSpeed;
    Vec3 skyColour;
    Vec3 skyDirection;
    std::byte extensions[28];  // Used by other engines.
};
static_assert(sizeof(MoveSettings) == 160 && offsetof(MoveSettings, rollAngle) == 100);

constexpr int kMaxMoveBodies = 600;
constexpr int kMaxLadders = 64;

struct PlayerMove {
    using BodyFilter = Function<Bool(MoveBody* body)>;  // True to ignore it.

    int32_t playerIndex;  // The entity's index less one.
    Bool onServer;
    Bool multiplayer;
    float timeMs;
    float frameTime;
    Vec3 forward;
    Vec3 right;
    Vec3 up;

    Vec3 origin;
    Vec3 angles;
    Vec3 oldAngles;
    Vec3 velocity;
    Vec3 moveDirection;
    Vec3 baseVelocity;
    Vec3 viewOffset;
    float duckMs;
    Bool inDuck;
    int32_t stepSoundMs;
    int32_t stepLeft;
    float fallVelocity;
    Vec3 punchAngles;
    float swimMs;
    float nextPrimaryAttack;
    int32_t effects;
    int32_t flags;
    PlayerHull hull;
    float gravity;
    float friction;
    int32_t oldButtons;
    float waterJumpMs;
    Bool dead;
    Life life;
    Bool spectator;
    MoveType moveType;
    int32_t ground;
    int32_t waterLevel;
    int32_t waterType;
    int32_t oldWaterLevel;
    char textureName[256];
    char textureType;
    float maxSpeed;
    float clientMaxSpeed;
    UserFields user;

    int32_t solidCount;
    MoveBody solids[kMaxMoveBodies];  // The first is the world. Water brushes are here too.
    int32_t ladderCount;
    MoveBody ladders[kMaxLadders];
    int32_t visibleCount;
    MoveBody visibles[kMaxMoveBodies];

    UserCommand command;
    int32_t touchCount;
    MoveTrace touches[kMaxMoveBodies];
    char physicsInfo[kInfoBytes];
    Pointer<MoveSettings> settings;
    Vec3 hullMin[4];  // By PlayerHull.
    Vec3 hullMax[4];

    Function<const char*(const char* info, const char* key)> infoValue;
    Function<void(const Vec3& origin, int colour, float life, int height, int rise)> particle;
    Function<int(const Vec3& origin, MoveTrace* trace)> testPosition;  // The body that it is stuck in.
    Function<void(int row, const char* pattern, ...)> printAtRow;
    Function<void(const char* pattern, ...)> printDebug;
    Function<void(const char* pattern, ...)> print;
    Function<double()> clockSeconds;
    Function<void(int body, MoveTrace* trace)> stuckTouch;
    Function<int(const Vec3& point, int* withCurrents)> pointContents;
    Function<int(const Vec3& point)> worldContents;
    Function<int(const ClipHull* hull, int node, const Vec3& point)> hullContents;
    Function<MoveTrace(const Vec3& start, const Vec3& end, int flags, int ignoredBody)> tracePlayer;
    Function<MoveTrace*(const Vec3& start, const Vec3& end, int list, PlayerHull hull, int ignoredBody)>
        traceLine;
    Function<int(int low, int high)> randomInteger;
    Function<float(float low, float high)> randomFloat;
    Function<ModelType(const Model* model)> modelType;
    Function<void(const Model* model, Vec3& min, Vec3& max)> modelBounds;
    Function<const ClipHull*(MoveBody* body, Vec3& offset)> hullOfBody;
    Function<float(MoveBody* body, const Vec3& start, const Vec3& end, ModelTrace* trace)> traceBody;
    Function<int(const char* name)> fileSize;
    Function<uint8_t*(const char* name, int allocator, int* size)> loadFile;
    Function<void(void* contents)> freeFile;
    Function<char*(const uint8_t* contents, int size, int* position, char* line, int capacity)> readLine;
    Bool firstRun;  // False when a client predicts the same command again.
    Function<void(Channel channel, const char* name, float volume, float attenuation, int flags, int pitch)>
        playSound;
    Function<const char*(int body, const Vec3& start, const Vec3& end)> traceTexture;
    Function<void(int flags, int playerIndex, uint16_t event, float delay, const Vec3* origin,
                  const Vec3* angles, float float1, float float2, int integer1, int integer2, Bool boolean1,
                  Bool boolean2)>
        playEvent;
    Function<MoveTrace(const Vec3& start, const Vec3& end, int flags, BodyFilter filter)> tracePlayerFiltered;
    Function<int(const Vec3& origin, MoveTrace* trace, BodyFilter filter)> testPositionFiltered;
    Function<MoveTrace*(const Vec3& start, const Vec3& end, int list, PlayerHull hull, BodyFilter filter)>
        traceLineFiltered;
    Function<void*(int body, const Vec3& start, const Vec3& end)> traceSurface;
};
static_assert(sizeof(PlayerMove) == byWidth(325072, 335320) && offsetof(PlayerMove, solids) == 592);
static_assert(offsetof(PlayerMove, command) == byWidth(283736, 293856) &&
              offsetof(PlayerMove, infoValue) == byWidth(324948, 335072));

}  // namespace fl::abi::inline FL_WIDTH
