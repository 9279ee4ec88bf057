// The smaller tables that the client library reaches through ClientEngineFunctions.
// A vector passed by reference is, to the library, a pointer to three floats that is never null.
#pragma once

#include "goldsrc/abi/client_entity.h"

namespace fl::abi {

// Models go by their index, colours by their place in the engine's palette, and lives are in seconds.
struct EffectFunctions {
    using Point = const Vec3&;

    Particle* (*newParticle)(Particle::OnFrame onFrame);
    void (*blobExplosion)(Point origin);
    void (*blood)(Point origin, Point direction, int colour, int speed);
    void (*bloodSprite)(Point origin, int colour, int sprayModel, int dropModel, float size);
    void (*bloodStream)(Point origin, Point direction, int colour, int speed);
    void (*breakModel)(Point centre, Point size, Point velocity, float scatter, float life, int count,
                       int model, char flags);
    void (*bubbles)(Point min, Point max, float height, int model, int count, float speed);
    void (*bubbleTrail)(Point start, Point end, float height, int model, int count, float speed);
    void (*bulletImpact)(Point origin);
    void (*entityParticles)(ClientEntity* entity);
    void (*explosion)(Point origin, int model, float scale, float frameRate, int flags);
    void (*fizz)(ClientEntity* entity, int model, int density);
    void (*fireField)(Point origin, int radius, int model, int count, int flags, float life);
    void (*flickerParticles)(Point origin);
    void (*funnelSprites)(Point origin, int model, Bool reverse);
    void (*implosion)(Point centre, float radius, int count, float life);
    void (*funnelParticles)(Point origin, Bool reverse);
    void (*lavaSplash)(Point origin);
    void (*gunshots)(Point origin, Point direction, Point spread, int count, int decalCount,
                     const int* decals);
    void (*muzzleFlash)(Point origin, int type);
    void (*particleBox)(Point min, Point max, uint8_t r, uint8_t g, uint8_t b, float life);
    void (*particleBurst)(Point origin, int radius, int colour, float life);
    void (*particleExplosion)(Point origin);
    void (*colouredExplosion)(Point origin, int firstColour, int colourCount);
    void (*particleLine)(Point start, Point end, uint8_t r, uint8_t g, uint8_t b, float life);
    void (*playerSprites)(int player, int model, int count, int sizeVariance);
    void (*projectile)(Point origin, Point velocity, int model, int life, int owner, TempEntity::OnHit onHit);
    void (*ricochetSound)(Point origin);
    void (*ricochetSprite)(Point origin, const Model* model, float life, float scale);
    void (*rocketFlare)(Point origin);
    void (*trail)(Point start, Point end, int type);
    void (*particlePuff)(Point origin, Point direction, int colour, int count);
    void (*showLine)(Point start, Point end);
    void (*sparks)(Point origin, int count, int minSpeed, int maxSpeed);
    void (*sparkShower)(Point origin);
    void (*sparkStreaks)(Point origin, int count, int minSpeed, int maxSpeed);
    void (*spray)(Point origin, Point direction, int model, int count, int speed, int spread,
                  RenderMode mode);
    void (*makeExplosion)(TempEntity* sprite, float scale, int flags);
    void (*makeSmoke)(TempEntity* sprite, float scale);
    void (*spriteSpray)(Point origin, Point direction, int model, int count, int speed, int spread);
    void (*spriteTrail)(int type, Point start, Point end, int model, int count, float life, float scale,
                        float scatter, int amount, float speed);
    void (*makeWallPuff)(TempEntity* sprite, float scale);
    void (*streakSplash)(Point origin, Point direction, int colour, int count, float speed, int minSpeed,
                         int maxSpeed);
    void (*tracer)(Point start, Point end);
    void (*customTracer)(Point origin, Point velocity, float life, int colour, float length, uint8_t context,
                         Particle::OnDeath onDeath);
    Particle* (*newTracer)(Point origin, Point velocity, float life);
    void (*teleportSplash)(Point origin);
    void (*modelSphere)(Point origin, float speed, float life, int count, int model);
    TempEntity* (*tempModel)(Point origin, Point velocity, Point angles, float life, int model, int sound);
    TempEntity* (*animatedSprite)(Point origin, int model, float frameRate);
    TempEntity* (*tempSprite)(Point origin, const Vec3* velocity, float scale, int model, RenderMode mode,
                              RenderFx effect, float opacity, float life, int flags);
    int (*decalTexture)(int decal);
    int (*findDecal)(const char* name);
    void (*placeDecal)(int texture, int entity, int model, Point origin, int flags);
    void (*attachToPlayer)(int player, int model, float height, float life);
    void (*detachFromPlayer)(int player);
    Beam* (*roundBeam)(BeamShape shape, Point centre, Point reach, int model, float life, float width,
                       float amplitude, float brightness, float speed, int frame, float frameRate, float r,
                       float g, float b);
    Beam* (*beamFromEntity)(int start, Point end, int model, float life, float width, float amplitude,
                            float brightness, float speed, int frame, float frameRate, float r, float g,
                            float b);
    Beam* (*beamBetweenEntities)(int start, int end, int model, float life, float width, float amplitude,
                                 float brightness, float speed, int frame, float frameRate, float r, float g,
                                 float b);
    Beam* (*trailBeam)(int entity, int model, float life, float width, float r, float g, float b,
                       float brightness);
    void (*killBeams)(int entity);
    Beam* (*lightning)(Point start, Point end, int model, float life, float width, float amplitude,
                       float brightness, float speed);
    Beam* (*beamBetweenPoints)(Point start, Point end, int model, float life, float width, float amplitude,
                               float brightness, float speed, int frame, float frameRate, float r, float g,
                               float b);
    Beam* (*ringBeam)(int start, int end, int model, float life, float width, float amplitude,
                      float brightness, float speed, int frame, float frameRate, float r, float g, float b);
    DynamicLight* (*newLight)(int key);
    DynamicLight* (*newModelLight)(int key);
    TempEntity* (*newTempEntity)(const Vec3* origin, const Model* model);
    TempEntity* (*newUnseenTempEntity)(const Vec3* origin);
    TempEntity* (*newImportantTempEntity)(const Vec3* origin, const Model* model);
    TempEntity* (*newCustomTempEntity)(const Vec3* origin, const Model* model, Bool important,
                                       TempEntity::OnFrame onFrame);
    void (*packColour)(int16_t* packed, int16_t colour);
    int16_t (*nearestColour)(uint8_t r, uint8_t g, uint8_t b);
    void (*removeDecals)(int decal);
    void (*placeScaledDecal)(int texture, int entity, int model, Point origin, int flags, float scale);
};
static_assert(sizeof(EffectFunctions) == 74 * sizeof(void*));

// As in player movement, a "body" is a place in the list of solids, where the world is the first.
struct EventFunctions {
    using PlayEvent = void (*)(int flags, const Edict* invoker, uint16_t event, float delay,
                               const Vec3* origin, const Vec3* angles, float float1, float float2,
                               int integer1, int integer2, Bool boolean1, Bool boolean2);

    int32_t version = 1;
    void (*playSound)(int entity, const Vec3* origin, Channel channel, const char* name, float volume,
                      float attenuation, int flags, int pitch);
    void (*stopSound)(int entity, Channel channel, const char* name);
    int (*modelIndex)(const char* name);
    Bool (*isLocal)(int playerIndex);  // The entity's index less one.
    Bool (*isDucking)();
    void (*viewOffset)(Vec3& offset);
    void (*hullBounds)(PlayerHull hull, Vec3* min, Vec3* max);
    int (*entityHit)(const MoveTrace* trace);
    MoveBody* (*body)(int body);
    void (*predictPlayers)(Bool predict, Bool includeLocal);
    void (*pushBodies)();
    void (*popBodies)();
    void (*addPlayerBodies)(int exceptPlayerIndex);
    void (*setTraceHull)(PlayerHull hull);
    void (*trace)(const Vec3& start, const Vec3& end, int flags, int ignoredBody, MoveTrace* result);
    void (*animateWeapon)(int sequence, int body);
    uint16_t (*eventIndex)(int type, const char* name);
    PlayEvent playEvent;
    const char* (*traceTexture)(int body, const Vec3& start, const Vec3& end);
    void (*stopChannel)(int entity, Channel channel);
    void (*cancelEvents)(int entity, const char* name);

    // Another engine's additions.
    uint16_t (*findEvent)(const char* name);
    const char* (*eventName)(uint16_t index);
    void (*traceFiltered)(const Vec3& start, const Vec3& end, int flags, PlayerMove::BodyFilter filter,
                          MoveTrace* result);
    const char* (*soundName)(int index);
    void* (*traceSurface)(int body, const Vec3& start, const Vec3& end);
};
static_assert(sizeof(EventFunctions) == 27 * sizeof(void*));

enum class Primitive : int32_t { Triangles, Fan, Quads, Polygon, Lines, Strip, QuadStrip };

// Immediate drawing: in the map from the two triangle exports, and in HUD pixels from the HUD's.
struct TriangleFunctions {
    int32_t version = 1;
    void (*setRenderMode)(RenderMode mode);
    void (*begin)(Primitive primitive);
    void (*end)();
    void (*setColour)(float r, float g, float b, float a);
    void (*setColourBytes)(uint8_t r, uint8_t g, uint8_t b, uint8_t a);
    void (*setUv)(float u, float v);
    void (*addPoint)(const Vec3& point);
    void (*addVertex)(float x, float y, float z);
    void (*setBrightness)(float brightness);
    void (*setTwoSided)(Bool twoSided);
    Bool (*setSprite)(const Model* sprite, int frame);
    Bool (*toScreen)(const Vec3& point, Vec3& screen);  // From -1 to 1, y up. True if it is behind.
    void (*setFog)(const Vec3& colour, float start, float end, Bool on);  // Colours run to 255.
    void (*fromScreen)(const Vec3& screen, Vec3& point);
    void (*matrix)(int which, float* elements);
    Bool (*mayBeVisible)(const Vec3& min, const Vec3& max);
    void (*lightAt)(const Vec3& point, Vec3& light);
    void (*setColourForMode)(float r, float g, float b, float a, RenderMode mode);
    void (*setFogDensity)(float density, Bool coversSky);
};
static_assert(sizeof(TriangleFunctions) == 20 * sizeof(void*));

struct DemoFunctions {
    Bool (*isRecording)();
    Bool (*isPlaying)();
    Bool (*isTiming)();
    void (*write)(int size, const uint8_t* bytes);
};

}  // namespace fl::abi
