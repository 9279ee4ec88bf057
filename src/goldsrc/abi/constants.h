// The numbers that the engine and the game libraries agree on.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fl::abi {

constexpr int kMaxEntities = 4096;  // Messages have twelve bits for an index.
constexpr int kPlayerIndex = 1;
constexpr size_t kLightStyleCount = 64;

using Bool = int32_t;

enum class MoveType : int32_t {
    None = 0,
    Walk = 3,  // Players.
    Step = 4,  // Monsters: moved by their thinks, and by gravity when nothing holds them up.
    Fly = 5,
    Toss = 6,
    Push = 7,  // Doors, lifts and trains: pass through the world, and shove or crush the rest.
    Noclip = 8,
    FlyMissile = 9,  // Fly, with monsters made easier to hit.
    Bounce = 10,
    BounceMissile = 11,  // Bounce without gravity.
    Follow = 12,
    PushStep = 13,  // Crates: brushes that fall and slide.
};

enum class Solid : int32_t { Not, Trigger, Box, SlideBox, Bsp };

// What fills a point. A non-solid brush entity keeps one of these in its `skin`.
namespace contents {
constexpr int kEmpty = -1;
constexpr int kSolid = -2;
constexpr int kWater = -3;
constexpr int kSlime = -4;
constexpr int kLava = -5;
constexpr int kSky = -6;
constexpr int kCurrentEast = -9;  // Then north, west, south, up and down: water that flows.
constexpr int kCurrentDown = -14;
constexpr int kTranslucent = -15;
constexpr int kLadder = -16;
}  // namespace contents

// Bits of EntityVars::flags.
namespace flag {
constexpr int kFly = 1 << 0;
constexpr int kSwim = 1 << 1;
constexpr int kConveyor = 1 << 2;
constexpr int kClient = 1 << 3;
constexpr int kInWater = 1 << 4;
constexpr int kMonster = 1 << 5;
constexpr int kGodMode = 1 << 6;
constexpr int kNoTarget = 1 << 7;
constexpr int kSkipLocalHost = 1 << 8;
constexpr int kOnGround = 1 << 9;
constexpr int kPartialGround = 1 << 10;  // Some corners hang over an edge.
constexpr int kWaterJump = 1 << 11;
constexpr int kFrozen = 1 << 12;
constexpr int kFakeClient = 1 << 13;
constexpr int kDucking = 1 << 14;
constexpr int kFloat = 1 << 15;  // Buoyant, by the amount in `skin`.
constexpr int kImmuneToWater = 1 << 17;
constexpr int kImmuneToSlime = 1 << 18;
constexpr int kImmuneToLava = 1 << 19;
constexpr int kAlwaysThink = 1 << 21;
constexpr int kBaseVelocity = 1 << 22;  // Something renewed `baseVelocity` in this frame.
constexpr int kMonsterClip = 1 << 23;   // A brush with it stops only the monsters that have it too.
constexpr int kOnTrain = 1 << 24;
constexpr int kWorldBrush = 1 << 25;    // Never moves or breaks.
constexpr int kCustomEntity = 1 << 29;  // A beam.
constexpr int kKillMe = 1 << 30;
constexpr int kDormant = INT32_MIN;
}  // namespace flag

// Bits of EntityVars::effects.
namespace effect {
constexpr int kBrightField = 1 << 0;
constexpr int kMuzzleFlash = 1 << 1;
constexpr int kBrightLight = 1 << 2;
constexpr int kDimLight = 1 << 3;
constexpr int kLightFromCeiling = 1 << 4;
constexpr int kNoInterpolation = 1 << 5;
constexpr int kFlare = 1 << 6;
constexpr int kNoDraw = 1 << 7;
}  // namespace effect

namespace button {
constexpr int kAttack = 1 << 0;
constexpr int kJump = 1 << 1;
constexpr int kDuck = 1 << 2;
constexpr int kForward = 1 << 3;
constexpr int kBack = 1 << 4;
constexpr int kUse = 1 << 5;
constexpr int kCancel = 1 << 6;
constexpr int kTurnLeft = 1 << 7;
constexpr int kTurnRight = 1 << 8;
constexpr int kMoveLeft = 1 << 9;
constexpr int kMoveRight = 1 << 10;
constexpr int kAttack2 = 1 << 11;
constexpr int kRun = 1 << 12;
constexpr int kReload = 1 << 13;
constexpr int kAlt1 = 1 << 14;
constexpr int kScore = 1 << 15;
}  // namespace button

enum class RenderMode : int32_t { Normal, Colour, Texture, Glow, AlphaTest, Additive };

enum class RenderFx : int32_t {
    None,
    PulseSlow,
    PulseFast,
    PulseSlowWide,
    PulseFastWide,
    FadeSlow,
    FadeFast,
    SolidSlow,
    SolidFast,
    StrobeSlow,
    StrobeFast,
    StrobeFaster,
    FlickerSlow,
    FlickerFast,
    NoDissipation,
    Distort,
    Hologram,
    DeadPlayer,
    Explode,
    GlowShell,
    ClampMinScale,
    LightMultiplier,
};

// How the game asks for the player's view to be turned.
enum class FixAngle : int32_t { No, Set, AddYaw };

enum class Life : int32_t { Alive, Dying, Dead, Respawnable, Discarded };

// The four box sizes for which a map holds collision trees.
enum class Hull : int32_t { Point, Human, Large, Head };

// The same boxes as player movement numbers them.
enum class PlayerHull : int32_t { Standing, Ducked, Point, Large };

// What a trace collides with: one of the first three, plus optionally the last.
namespace trace {
constexpr int kEverything = 0;
constexpr int kIgnoreMonsters = 1;
constexpr int kMissile = 2;
constexpr int kIgnoreGlass = 0x100;
}  // namespace trace

// In Globals::traceFlags: the next trace takes models as boxes and skips their hitboxes.
constexpr int kTraceSimpleBox = 1;

enum class WalkMode : int32_t { Normal, WorldOnly, CheckOnly };
enum class ChaseMode : int32_t { AlongIdealYaw, Strafe };

enum class Channel : int32_t { Auto, Weapon, Voice, Item, Body, Stream, Static };

namespace sound {
constexpr int kStop = 1 << 5;
constexpr int kChangeVolume = 1 << 6;
constexpr int kChangePitch = 1 << 7;
constexpr int kSpawning = 1 << 8;
constexpr int kNormalPitch = 100;
constexpr float kNormalAttenuation = 0.8f;
}  // namespace sound

// Who receives a message. "Visible" and "audible" are judged from the message's origin.
enum class Destination : int32_t {
    Broadcast,
    One,
    All,
    Init,
    Visible,
    Audible,
    VisibleReliable,
    AudibleReliable,
    OneUnreliable,
    Spectators,
};

// Message types of the engine. Those that a game registers are numbered from kFirstUser.
namespace message {
constexpr int kTempEntity = 23;
constexpr int kIntermission = 30;
constexpr int kCdTrack = 32;
constexpr int kWeaponAnimation = 35;
constexpr int kRoomType = 37;
constexpr int kDirector = 51;
constexpr int kFirstUser = 64;
}  // namespace message

namespace event {
constexpr int kNotHost = 1 << 0;
constexpr int kReliable = 1 << 1;
constexpr int kGlobal = 1 << 2;
constexpr int kUpdate = 1 << 3;
constexpr int kHostOnly = 1 << 4;
constexpr int kServerOnly = 1 << 5;
constexpr int kClientOnly = 1 << 6;
}  // namespace event

enum class Alert : int32_t { Notice, Console, AiConsole, Warning, Error, Logged };
enum class PrintTarget : int32_t { Console, Centre, Chat };

}  // namespace fl::abi
