// Effects and triangles.
#include <algorithm>

#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/client/bridge.h"
#include "lambdavr/game/client/effects/recipes.h"

namespace fl::client::inline FL_WIDTH::bridge {
namespace {

using abi::BeamShape;
using abi::Bool;
using effects::BeamEnd;
using Point = const Vec3&;

template <auto Recipe, typename Result, typename... Arguments>
void bind(abi::Function<Result(Arguments...)>& slot) {
    slot = [](Arguments... arguments) -> Result { return Recipe(fx(), arguments...); };
}

// An event starts its tracers and shells where a flat screen would show the gun. In a hand they start on the
// barrel instead, `share` of the way from above the grip to the muzzle.
Vec3 onWeapon(Vec3 point, float share) {
    constexpr float kFlatOffsetUnits = 48;
    if (!session().shooter) return point;
    const auto& [fist, muzzle] = *session().shooter;
    if (glm::distance(point, muzzle) > kFlatOffsetUnits) return point;
    return fist * ((fist.inverse() * muzzle) * Vec3(share, 1, 1));
}

void fillParticleRecipes(abi::EffectFunctions& table) {
    using namespace effects;
    bind<blobExplosion>(table.blobExplosion);
    bind<blood>(table.blood);
    bind<bloodStream>(table.bloodStream);
    bind<bulletImpact>(table.bulletImpact);
    bind<colouredExplosion>(table.colouredExplosion);
    bind<entityParticles>(table.entityParticles);
    bind<flickerParticles>(table.flickerParticles);
    bind<funnelParticles>(table.funnelParticles);
    bind<gunshots>(table.gunshots);
    bind<implosion>(table.implosion);
    bind<lavaSplash>(table.lavaSplash);
    bind<particleBox>(table.particleBox);
    bind<particleBurst>(table.particleBurst);
    bind<particleExplosion>(table.particleExplosion);
    bind<particleLine>(table.particleLine);
    bind<particlePuff>(table.particlePuff);
    bind<showLine>(table.showLine);
    bind<sparkStreaks>(table.sparkStreaks);
    bind<streakSplash>(table.streakSplash);
    bind<teleportSplash>(table.teleportSplash);
    table.tracer = [](Point start, Point end) { tracer(fx(), onWeapon(start, 1), end); };
    bind<trail>(table.trail);
}

void fillModelRecipes(abi::EffectFunctions& table) {
    using namespace effects;
    bind<animatedSprite>(table.animatedSprite);
    bind<attachToPlayer>(table.attachToPlayer);
    bind<bloodSprite>(table.bloodSprite);
    bind<breakModel>(table.breakModel);
    bind<bubbles>(table.bubbles);
    bind<bubbleTrail>(table.bubbleTrail);
    bind<detachFromPlayer>(table.detachFromPlayer);
    bind<explosion>(table.explosion);
    bind<fireField>(table.fireField);
    bind<fizz>(table.fizz);
    bind<funnelSprites>(table.funnelSprites);
    bind<makeExplosion>(table.makeExplosion);
    bind<makeSmoke>(table.makeSmoke);
    bind<makeWallPuff>(table.makeWallPuff);
    bind<modelSphere>(table.modelSphere);
    bind<muzzleFlash>(table.muzzleFlash);
    bind<playerSprites>(table.playerSprites);
    bind<projectile>(table.projectile);
    bind<ricochetSound>(table.ricochetSound);
    bind<ricochetSprite>(table.ricochetSprite);
    bind<rocketFlare>(table.rocketFlare);
    bind<sparks>(table.sparks);
    bind<sparkShower>(table.sparkShower);
    bind<spray>(table.spray);
    bind<spriteSpray>(table.spriteSpray);
    bind<spriteTrail>(table.spriteTrail);
    table.tempModel = [](Point origin, Point velocity, Point angles, float life, int model, int sound) {
        constexpr float kEjectorShare = 0.35f;
        return tempModel(fx(), onWeapon(origin, kEjectorShare), velocity, angles, life, model, sound);
    };
    bind<tempSprite>(table.tempSprite);
}

BeamEnd endAt(Point point) {
    return {point};
}

BeamEnd endAt(int entity) {
    return {{}, entity};
}

template <typename Start, typename End>
abi::Beam* addBeam(BeamShape shape, Start start, End end, int model, float life, float width, float amplitude,
                   float brightness, float speed, int frame, float frameRate, float r, float g, float b) {
    // Libraries give colours from 0 to 1 or from 0 to 255, and rely on the larger being clamped.
    return fx().beams.add(shape, endAt(start), endAt(end),
                          {model, frame, frameRate, life, width, amplitude, glm::min(Vec3(r, g, b), 1.0f),
                           std::min(brightness, 1.0f), speed});
}

template <BeamShape Shape, typename... Arguments>
void bindBeam(abi::Function<abi::Beam*(Arguments...)>& slot) {
    slot = [](Arguments... arguments) { return addBeam(Shape, arguments...); };
}

void fillBeamFunctions(abi::EffectFunctions& table) {
    table.roundBeam = addBeam<Point, Point>;
    bindBeam<BeamShape::Line>(table.beamFromEntity);
    bindBeam<BeamShape::Line>(table.beamBetweenEntities);
    bindBeam<BeamShape::Line>(table.beamBetweenPoints);
    bindBeam<BeamShape::Ring>(table.ringBeam);
    table.trailBeam = [](int entity, int model, float life, float width, float r, float g, float b,
                         float brightness) {
        return addBeam(BeamShape::Trail, entity, 0, model, life, width, 0, brightness, 0, 0, 0, r, g, b);
    };
    table.lightning = [](Point start, Point end, int model, float life, float width, float amplitude,
                         float brightness, float speed) {
        return addBeam(BeamShape::Line, start, end, model, life, width, amplitude, brightness, speed, 0, 0, 1,
                       1, 1);
    };
    table.killBeams = [](int entity) { fx().beams.kill(abi::entityOf(entity)); };
}

abi::TempEntity* addTemp(const Vec3* origin, const abi::Model* model, bool important) {
    return fx().temps.add(origin != nullptr ? *origin : Vec3(0), model, important);
}

void fillAllocators(abi::EffectFunctions& table) {
    table.newParticle = [](abi::Particle::OnFrame onFrame) {
        abi::Particle* particle = fx().particles.add(
            {}, {}, 0, 0, onFrame != nullptr ? abi::ParticleMotion::Custom : abi::ParticleMotion::Steady);
        if (particle != nullptr) particle->onFrame = onFrame;
        return particle;
    };
    table.newTracer = [](Point origin, Point velocity, float life) {
        return fx().particles.addTracer(origin, velocity, effects::kBulletColour, life, 0.8f);
    };
    table.customTracer = [](Point origin, Point velocity, float life, int colour, float length,
                            uint8_t context, abi::Particle::OnDeath onDeath) {
        abi::Particle* tracer = fx().particles.addTracer(origin, velocity, colour, life, length);
        if (tracer == nullptr) return;
        tracer->context = context;
        tracer->onDeath = onDeath;
    };
    table.newLight = [](int key) { return &fx().lights.add(key); };
    table.newModelLight = [](int key) { return &fx().lights.addForModels(key); };
    // Mods count on getting none for a sprite that is missing, and go on to read the model otherwise.
    table.newTempEntity = [](const Vec3* origin, const abi::Model* model) {
        return model != nullptr ? addTemp(origin, model, false) : nullptr;
    };
    table.newImportantTempEntity = [](const Vec3* origin, const abi::Model* model) {
        return model != nullptr ? addTemp(origin, model, true) : nullptr;
    };
    table.newUnseenTempEntity = [](const Vec3* origin) { return addTemp(origin, nullptr, false); };
    table.newCustomTempEntity = [](const Vec3* origin, const abi::Model* model, Bool important,
                                   abi::TempEntity::OnFrame onFrame) {
        abi::TempEntity* temp = addTemp(origin, model, important != 0);
        if (temp == nullptr) return temp;
        temp->flags |= abi::temp::kCustom;
        temp->onFrame = onFrame;
        temp->dieTime = world().time;
        return temp;
    };
}

Triangles& triangles() {
    return session().triangles;
}

void setColour(float r, float g, float b, float a) {
    triangles().colour = {r, g, b, a};
    triangles().brightness = 1;
}

// The screen is the HUD's plane.
Bool toScreen(Point point, Vec3& screen) {
    const View& view = session().view;
    const Vec3 seen = view.head.inverse() * point;
    screen = {Vec2(seen) / session().overlay.tangents(view) / std::max(-seen.z, 1e-3f), 0};
    return seen.z >= 0;
}

// Libraries ask in order to cull, so the view is wider than any headset's.
void matrix(int which, float* elements) {
    constexpr int kOpenGlProjection = 0x0ba7;
    constexpr float kHalfAngleCotangent = 0.1f;
    const Mat4 projection({kHalfAngleCotangent, 0, 0, 0}, {0, kHalfAngleCotangent, 0, 0},
                          {0, 0, -1.0001f, -1}, {0, 0, -2, 0});
    const Mat4 view = glm::transpose(Mat4(scene::matrixOf(session().view.head.inverse())));
    std::copy_n(&(which == kOpenGlProjection ? projection : view)[0].x, 16, elements);
}

}  // namespace

void fillEffectFunctions(abi::EffectFunctions& table) {
    fillParticleRecipes(table);
    fillModelRecipes(table);
    fillBeamFunctions(table);
    fillAllocators(table);

    table.findDecal = [](const char* name) { return fx().decals.find(textOf(name)); };
    table.decalTexture = [](int decal) { return decal; };
    table.placeDecal = [](int decal, int entity, int, Point origin, int flags) {
        constexpr int kPermanent = 1;
        fx().decals.place(decal, entity, origin, (flags & kPermanent) != 0);
    };
    table.removeDecals = [](int decal) { fx().decals.remove(decal); };
    table.packColour = [](int16_t* packed, int16_t) { *packed = 0; };  // Only the software renderer read it.
    table.nearestColour = [](uint8_t r, uint8_t g, uint8_t b) {
        return static_cast<int16_t>(effects::nearestColour(world().palette, {r, g, b}));
    };
    leaveUnfilled<"R_FireCustomDecal">(table.placeScaledDecal);
}

void fillTriangleFunctions(abi::TriangleFunctions& table) {
    table.setRenderMode = [](abi::RenderMode mode) { triangles().mode = mode; };
    table.begin = [](abi::Primitive primitive) { triangles().begin(primitive); };
    table.end = [] { triangles().end(); };
    table.addPoint = [](Point point) { triangles().add(point); };
    table.addVertex = [](float x, float y, float z) { triangles().add({x, y, z}); };
    table.setUv = [](float u, float v) { triangles().uv = {u, v}; };
    table.setColour = setColour;
    table.setColourBytes = [](uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
        const Vec4 colour = Vec4(r, g, b, a) / 255.0f;
        setColour(colour.r, colour.g, colour.b, colour.a);
    };
    table.setColourForMode = [](float r, float g, float b, float a, abi::RenderMode mode) {
        setColour(r, g, b, mode == abi::RenderMode::AlphaTest ? a / 255 : a);
    };
    table.setBrightness = [](float brightness) { triangles().brightness = brightness; };
    table.setTwoSided = [](Bool twoSided) { triangles().twoSided = twoSided != 0; };
    table.setSprite = [](const abi::Model* sprite, int frame) -> Bool {
        const scene::Picture picture = effects::Catalogue::pictureOf(sprite, frame);
        if (picture.sprite != nullptr) triangles().picture = picture;
        return picture.sprite != nullptr;
    };

    table.toScreen = toScreen;
    table.fromScreen = [](Point screen, Vec3& point) {
        const View& view = session().view;
        point = view.head * (Vec3(Vec2(screen) * session().overlay.tangents(view), -1) * view.unitsPerMetre);
    };
    table.mayBeVisible = [](Point, Point) -> Bool { return true; };
    table.lightAt = [](Point point, Vec3& light) {
        light =
            session().level ? world::lightAt(world().map(), point, session().lightStyles) * 255.0f : Vec3(0);
    };
    table.setFog = [](Point colour, float start, float end, Bool on) {
        if (!session().level) return;
        scene::Fog& fog = session().level->fog;
        fog = on ? scene::Fog{colour / 255.0f, start, end, fog.density, fog.coversSky} : scene::Fog{};
    };
    table.setFogDensity = [](float density, Bool coversSky) {
        if (!session().level) return;
        session().level->fog.density = density;
        session().level->fog.coversSky = coversSky != 0;
    };
    table.matrix = matrix;
}

}  // namespace fl::client::inline FL_WIDTH::bridge
