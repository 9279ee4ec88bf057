// The smaller tables that the client library reaches through ClientEngineFunctions.
// A vector passed by reference is, to the library, a pointer to three floats that is never null.
#pragma once

#include "goldsrc/abi/client_entity.h"

namespace fl::abi::inline FL_WIDTH {

// Models go by their index, colours by their place in the engine's palette, and lives are in seconds.
struct EffectFunctions {
    using Point = const Vec3&;

    Function<Particle*(Particle::OnFrame onFrame)> newParticle;
    Function<void(Point origin)> blobExplosion;
    Function<void(Point origin, Point direction, int colour, int speed)> blood;
    Function<void(Point origin, int colour, int sprayModel, int dropModel, float size)> bloodSprite;
    Function<void(Point origin, Point direction, int colour, int speed)> bloodStream;
    Function<void(Point centre, Point size, Point velocity, float scatter, float life, int count, int model,
                  char flags)>
        breakModel;
    Function<void(Point min, Point max, float height, int model, int count, float speed)> bubbles;
    Function<void(Point start, Point end, float height, int model, int count, float speed)> bubbleTrail;
    Function<void(Point origin)> bulletImpact;
    Function<void(ClientEntity* entity)> entityParticles;
    Function<void(Point origin, int model, float scale, float frameRate, int flags)> explosion;
    Function<void(ClientEntity* entity, int model, int density)> fizz;
    Function<void(Point origin, int radius, int model, int count, int flags, float life)> fireField;
    Function<void(Point origin)> flickerParticles;
    Function<void(Point origin, int model, Bool reverse)> funnelSprites;
    Function<void(Point centre, float radius, int count, float life)> implosion;
    Function<void(Point origin, Bool reverse)> funnelParticles;
    Function<void(Point origin)> lavaSplash;
    Function<void(Point origin, Point direction, Point spread, int count, int decalCount, const int* decals)>
        gunshots;
    Function<void(Point origin, int type)> muzzleFlash;
    Function<void(Point min, Point max, uint8_t r, uint8_t g, uint8_t b, float life)> particleBox;
    Function<void(Point origin, int radius, int colour, float life)> particleBurst;
    Function<void(Point origin)> particleExplosion;
    Function<void(Point origin, int firstColour, int colourCount)> colouredExplosion;
    Function<void(Point start, Point end, uint8_t r, uint8_t g, uint8_t b, float life)> particleLine;
    Function<void(int player, int model, int count, int sizeVariance)> playerSprites;
    Function<void(Point origin, Point velocity, int model, int life, int owner, TempEntity::OnHit onHit)>
        projectile;
    Function<void(Point origin)> ricochetSound;
    Function<void(Point origin, const Model* model, float life, float scale)> ricochetSprite;
    Function<void(Point origin)> rocketFlare;
    Function<void(Point start, Point end, int type)> trail;
    Function<void(Point origin, Point direction, int colour, int count)> particlePuff;
    Function<void(Point start, Point end)> showLine;
    Function<void(Point origin, int count, int minSpeed, int maxSpeed)> sparks;
    Function<void(Point origin)> sparkShower;
    Function<void(Point origin, int count, int minSpeed, int maxSpeed)> sparkStreaks;
    Function<void(Point origin, Point direction, int model, int count, int speed, int spread,
                  RenderMode mode)>
        spray;
    Function<void(TempEntity* sprite, float scale, int flags)> makeExplosion;
    Function<void(TempEntity* sprite, float scale)> makeSmoke;
    Function<void(Point origin, Point direction, int model, int count, int speed, int spread)> spriteSpray;
    Function<void(int type, Point start, Point end, int model, int count, float life, float scale,
                  float scatter, int amount, float speed)>
        spriteTrail;
    Function<void(TempEntity* sprite, float scale)> makeWallPuff;
    Function<void(Point origin, Point direction, int colour, int count, float speed, int minSpeed,
                  int maxSpeed)>
        streakSplash;
    Function<void(Point start, Point end)> tracer;
    Function<void(Point origin, Point velocity, float life, int colour, float length, uint8_t context,
                  Particle::OnDeath onDeath)>
        customTracer;
    Function<Particle*(Point origin, Point velocity, float life)> newTracer;
    Function<void(Point origin)> teleportSplash;
    Function<void(Point origin, float speed, float life, int count, int model)> modelSphere;
    Function<TempEntity*(Point origin, Point velocity, Point angles, float life, int model, int sound)>
        tempModel;
    Function<TempEntity*(Point origin, int model, float frameRate)> animatedSprite;
    Function<TempEntity*(Point origin, const Vec3* velocity, float scale, int model, RenderMode mode,
                         RenderFx effect, float opacity, float life, int flags)>
        tempSprite;
    Function<int(int decal)> decalTexture;
    Function<int(const char* name)> findDecal;
    Function<void(int texture, int entity, int model, Point origin, int flags)> placeDecal;
    Function<void(int player, int model, float height, float life)> attachToPlayer;
    Function<void(int player)> detachFromPlayer;
    Function<Beam*(BeamShape shape, Point centre, Point reach, int model, float life, float width,
                   float amplitude, float brightness, float speed, int frame, float frameRate, float r,
                   float g, float b)>
        roundBeam;
    Function<Beam*(int start, Point end, int model, float life, float width, float amplitude,
                   float brightness, float speed, int frame, float frameRate, float r, float g, float b)>
        beamFromEntity;
    Function<Beam*(int start, int end, int model, float life, float width, float amplitude, float brightness,
                   float speed, int frame, float frameRate, float r, float g, float b)>
        beamBetweenEntities;
    Function<Beam*(int entity, int model, float life, float width, float r, float g, float b,
                   float brightness)>
        trailBeam;
    Function<void(int entity)> killBeams;
    Function<Beam*(Point start, Point end, int model, float life, float width, float amplitude,
                   float brightness, float speed)>
        lightning;
    Function<Beam*(Point start, Point end, int model, float life, float width, float amplitude,
                   float brightness, float speed, int frame, float frameRate, float r, float g, float b)>
        beamBetweenPoints;
    Function<Beam*(int start, int end, int model, float life, float width, float amplitude, float brightness,
                   float speed, int frame, float frameRate, float r, float g, float b)>
        ringBeam;
    Function<DynamicLight*(int key)> newLight;
    Function<DynamicLight*(int key)> newModelLight;
    Function<TempEntity*(const Vec3* origin, const Model* model)> newTempEntity;
    Function<TempEntity*(const Vec3* origin)> newUnseenTempEntity;
    Function<TempEntity*(const Vec3* origin, const Model* model)> newImportantTempEntity;
    Function<TempEntity*(const Vec3* origin, const Model* model, Bool important, TempEntity::OnFrame onFrame)>
        newCustomTempEntity;
    Function<void(int16_t* packed, int16_t colour)> packColour;
    Function<int16_t(uint8_t r, uint8_t g, uint8_t b)> nearestColour;
    Function<void(int decal)> removeDecals;
    Function<void(int texture, int entity, int model, Point origin, int flags, float scale)> placeScaledDecal;
};
static_assert(sizeof(EffectFunctions) == 74 * kPointerBytes);

// As in player movement, a "body" is a place in the list of solids, where the world is the first.
struct EventFunctions {
    using PlayEvent = Function<void(int flags, const Edict* invoker, uint16_t event, float delay,
                                    const Vec3* origin, const Vec3* angles, float float1, float float2,
                                    int integer1, int integer2, Bool boolean1, Bool boolean2)>;

    int32_t version = 1;
    Function<void(int entity, const Vec3* origin, Channel channel, const char* name, float volume,
                  float attenuation, int flags, int pitch)>
        playSound;
    Function<void(int entity, Channel channel, const char* name)> stopSound;
    Function<int(const char* name)> modelIndex;
    Function<Bool(int playerIndex)> isLocal;  // The entity's index less one.
    Function<Bool()> isDucking;
    Function<void(Vec3& offset)> viewOffset;
    Function<void(PlayerHull hull, Vec3* min, Vec3* max)> hullBounds;
    Function<int(const MoveTrace* trace)> entityHit;
    Function<MoveBody*(int body)> body;
    Function<void(Bool predict, Bool includeLocal)> predictPlayers;
    Function<void()> pushBodies;
    Function<void()> popBodies;
    Function<void(int exceptPlayerIndex)> addPlayerBodies;
    Function<void(PlayerHull hull)> setTraceHull;
    Function<void(const Vec3& start, const Vec3& end, int flags, int ignoredBody, MoveTrace* result)> trace;
    Function<void(int sequence, int body)> animateWeapon;
    Function<uint16_t(int type, const char* name)> eventIndex;
    PlayEvent playEvent;
    Function<const char*(int body, const Vec3& start, const Vec3& end)> traceTexture;
    Function<void(int entity, Channel channel)> stopChannel;
    Function<void(int entity, const char* name)> cancelEvents;

    // Another engine's additions.
    Function<uint16_t(const char* name)> findEvent;
    Function<const char*(uint16_t index)> eventName;
    Function<void(const Vec3& start, const Vec3& end, int flags, PlayerMove::BodyFilter filter,
                  MoveTrace* result)>
        traceFiltered;
    Function<const char*(int index)> soundName;
    Function<void*(int body, const Vec3& start, const Vec3& end)> traceSurface;
};
static_assert(sizeof(EventFunctions) == 27 * kPointerBytes);

enum class Primitive : int32_t { Triangles, Fan, Quads, Polygon, Lines, Strip, QuadStrip };

// Immediate drawing: in the map from the two triangle exports, and in HUD pixels from the HUD's.
struct TriangleFunctions {
    int32_t version = 1;
    Function<void(RenderMode mode)> setRenderMode;
    Function<void(Primitive primitive)> begin;
    Function<void()> end;
    Function<void(float r, float g, float b, float a)> setColour;
    Function<void(uint8_t r, uint8_t g, uint8_t b, uint8_t a)> setColourBytes;
    Function<void(float u, float v)> setUv;
    Function<void(const Vec3& point)> addPoint;
    Function<void(float x, float y, float z)> addVertex;
    Function<void(float brightness)> setBrightness;
    Function<void(Bool twoSided)> setTwoSided;
    Function<Bool(const Model* sprite, int frame)> setSprite;
    Function<Bool(const Vec3& point, Vec3& screen)> toScreen;  // From -1 to 1, y up. True if it is behind.
    Function<void(const Vec3& colour, float start, float end, Bool on)> setFog;  // Colours run to 255.
    Function<void(const Vec3& screen, Vec3& point)> fromScreen;
    Function<void(int which, float* elements)> matrix;
    Function<Bool(const Vec3& min, const Vec3& max)> mayBeVisible;
    Function<void(const Vec3& point, Vec3& light)> lightAt;
    Function<void(float r, float g, float b, float a, RenderMode mode)> setColourForMode;
    Function<void(float density, Bool coversSky)> setFogDensity;
};
static_assert(sizeof(TriangleFunctions) == 20 * kPointerBytes);

struct DemoFunctions {
    Function<Bool()> isRecording;
    Function<Bool()> isPlaying;
    Function<Bool()> isTiming;
    Function<void(int size, const uint8_t* bytes)> write;
};

}  // namespace fl::abi::inline FL_WIDTH
