// Entities, models and effects as the game's client library sees them. The engine owns them all; the library
// changes them in place.
#pragma once

#include "goldsrc/abi/hud.h"
#include "goldsrc/abi/player_move.h"

namespace fl::abi::inline FL_WIDTH {

struct Model {
    char name[64];
    Bool needsLoading;
    ModelType type;
    int32_t frameCount;
    int32_t synchronisation;
    int32_t flags;
    Box bounds;
    float radius;
    int32_t counts[3];
    Pointer<void> submodels;                // The library keeps a studio model's sequence files here.
    std::byte geometry[byWidth(256, 384)];  // A map's arrays, which we leave empty.
    Pointer<const char> entityText;
    Pointer<const void> file;  // A studio model's. For a sprite, a SpriteHeader.
};
static_assert(sizeof(Model) == byWidth(392, 536) && offsetof(Model, entityText) == byWidth(384, 520));

struct SpriteFrame {
    IVec2 size;
    float top;  // These are from its origin, in pixels.
    float bottom;
    float left;
    float right;
    int32_t texture;
};

struct SpriteFrameEntry {
    Bool isGroup;
    Pointer<const SpriteFrame> frame;
};

// An entry for each frame follows it.
struct alignas(SpriteFrameEntry) SpriteHeader {
    int16_t facing;
    int16_t blend;
    IVec2 size;
    int32_t frameCount;
    int32_t unused[3];
};
static_assert(sizeof(SpriteHeader) == byWidth(28, 32));

// A beam's or a light's reference to an entity has an attachment, from 1, in its top four bits.
constexpr int entityOf(int reference) {
    return reference & 0xfff;
}

constexpr int attachmentOf(int reference) {
    return reference >> 12 & 0xf;
}

enum class EntityKind : int32_t { Normal, Player, Temporary, Beam };

// What a library's studio renderer interpolates from.
struct Latched {
    float animationTime;
    float sequenceTime;  // When the sequence last changed.
    uint8_t sequenceBlending[2];
    Vec3 origin;
    Vec3 angles;
    int32_t sequence;
    float frame;
    uint8_t controllers[4];
    uint8_t blending[2];
};

struct ClientEntity {
    int32_t index;
    Bool player;
    EntityState baseline;
    EntityState previous;
    EntityState current;
    std::byte history[1796];  // For interpolating between network packets.
    uint8_t mouthOpening;
    int32_t loudness;
    Latched latched;
    float lastMove;
    Vec3 origin;  // As it is drawn.
    Vec3 angles;
    Vec3 attachments[4];
    int32_t culling;
    Pointer<const Model> model;
    std::byte rendererState[byWidth(32, 40)];
};
static_assert(sizeof(ClientEntity) == byWidth(3000, 3016) && offsetof(ClientEntity, mouthOpening) == 2824);
static_assert(offsetof(ClientEntity, origin) == 2888 && offsetof(ClientEntity, model) == byWidth(2964, 2968));

// Bits of TempEntity::flags.
namespace temp {
constexpr int kSway = 1 << 0;
constexpr int kGravity = 1 << 1;
constexpr int kRotate = 1 << 2;
constexpr int kHalfGravity = 1 << 3;
constexpr int kSmokeTrail = 1 << 4;
constexpr int kHitsWorld = 1 << 5;
constexpr int kFlicker = 1 << 6;
constexpr int kFadeOut = 1 << 7;
constexpr int kAnimate = 1 << 8;
constexpr int kSpiral = 1 << 10;
constexpr int kCycleFrames = 1 << 11;
constexpr int kHitsAll = 1 << 12;
constexpr int kPersist = 1 << 13;
constexpr int kDiesOnHit = 1 << 14;
constexpr int kOnPlayer = 1 << 15;
constexpr int kLoop = 1 << 16;
constexpr int kSparkShower = 1 << 17;
constexpr int kNoModel = 1 << 18;
constexpr int kCustom = 1 << 19;
}  // namespace temp

// A shell, a gib or a puff of smoke. The engine makes it, and the library moves it and frees it.
struct TempEntity {
    using OnHit = Function<void(TempEntity* entity, MoveTrace* trace)>;
    using OnFrame = Function<void(TempEntity* entity, float frameSeconds, float time)>;

    int32_t flags;
    float dieTime;
    float lastFrame;
    Vec3 swayCentre;
    float fadeSpeed;
    float bounce;
    int32_t hitSound;
    OnHit onHit;
    OnFrame onFrame;
    Pointer<TempEntity> next;
    int32_t priority;
    int16_t owner;
    Vec3 ownerOffset;

    // Its baseline holds the velocity in `origin`, the spin in `angles`, and the amount to fade from.
    ClientEntity entity;
};
static_assert(sizeof(TempEntity) == byWidth(3068, 3104) && offsetof(TempEntity, entity) == byWidth(68, 88));

enum class ParticleMotion : int32_t {
    Steady,
    Falling,
    Sinking,
    Fire,
    Explode,
    Explode2,
    Blob,
    Blob2,
    Dripping,
    Heavy,
    Custom,
};

struct Particle {
    using OnDeath = Function<void(Particle* particle)>;
    using OnFrame = Function<void(Particle* particle, float frameSeconds)>;

    Vec3 origin;
    int16_t colour;  // In the engine's palette, or for a tracer in its list of tracer colours.
    int16_t packedColour;
    Pointer<Particle> next;
    Vec3 velocity;
    float ramp;  // How far it has burnt. For a tracer, its length in tenths of a second of travel.
    float dieTime;
    ParticleMotion motion;
    OnDeath onDeath;
    OnFrame onFrame;
    uint8_t context;
};
static_assert(sizeof(Particle) == byWidth(56, 72) && offsetof(Particle, onDeath) == byWidth(44, 48));

// These have the numbers of their temp-entity messages.
enum class BeamShape : int32_t { Line = 0, Torus = 19, Disc = 20, Cylinder = 21, Trail = 22, Ring = 24 };

// Bits of Beam::flags. A beam entity has the last four in its render mode.
namespace beam {
constexpr int kStartsAtEntity = 1 << 0;
constexpr int kEndsAtEntity = 1 << 1;
constexpr int kFadeIn = 1 << 2;
constexpr int kFadeOut = 1 << 3;
constexpr int kForever = INT32_MIN;
constexpr int kSine = 1 << 4;
constexpr int kSolid = 1 << 5;
constexpr int kShadeIn = 1 << 6;
constexpr int kShadeOut = 1 << 7;
}  // namespace beam

struct Beam {
    Pointer<Beam> next;
    BeamShape shape;
    int32_t flags;
    Vec3 start;
    Vec3 end;
    Vec3 span;
    float age;
    float phase;
    float dieTime;
    float width;
    float amplitude;
    Vec3 colour;
    float brightness;
    float speed;
    float frameRate;
    float frame;
    int32_t segments;
    int32_t startEntity;
    int32_t endEntity;
    int32_t modelIndex;
    int32_t frameCount;
    Pointer<const Model> followedModel;
    Pointer<Particle> trail;
};
static_assert(sizeof(Beam) == byWidth(124, 136) && offsetof(Beam, startEntity) == byWidth(100, 104));

struct DynamicLight {
    Vec3 origin;
    float radius;
    Colour colour;
    float dieTime;
    float decay;  // Of the radius, a second.
    float threshold;
    int32_t key;
    Bool dark;
};
static_assert(sizeof(DynamicLight) == 40);

struct StudioEvent {
    static constexpr int kFirstForClient = 5000;

    int32_t frame;
    int32_t event;
    int32_t type;
    char options[64];
};
static_assert(sizeof(StudioEvent) == 76);

}  // namespace fl::abi::inline FL_WIDTH
