#include "lambdavr/game/client/effects/messages.h"

#include <algorithm>
#include <tuple>

#include "goldsrc/abi/temp_entity_kinds.h"
#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/effects/recipes.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

using abi::BeamShape;
using abi::RenderFx;
using abi::RenderMode;
using enum abi::TempEntityKind;
using In = MessageReader&;

// The kinds of field.
uint8_t byte(In in) {
    return in.byte();
}
int word(In in) {
    return in.word();
}
int signedWord(In in) {
    return in.signedWord();
}
float coordinate(In in) {
    return in.coordinate();
}
Vec3 point(In in) {
    return in.point();
}
float units(In in) {
    return in.byte();
}
float tens(In in) {
    return units(in) * 10;
}
float tenths(In in) {
    return units(in) / 10;
}
float hundredths(In in) {
    return units(in) / 100;
}
float share(In in) {
    return units(in) / 255;
}
float wordUnits(In in) {
    return in.signedWord();
}
float wordTenths(In in) {
    return wordUnits(in) / 10;
}
Vec3 yaw(In in) {
    return {0, units(in) * 360 / 256, 0};
}
RenderMode renderMode(In in) {
    return static_cast<RenderMode>(in.byte());
}
abi::Colour colour(In in) {
    return {in.byte(), in.byte(), in.byte()};
}
Vec3 beamColour(In in) {
    return {share(in), share(in), share(in)};
}
BeamEnd fixedEnd(In in) {
    return {in.point()};
}
BeamEnd entityEnd(In in) {
    return {{}, in.word()};
}
int highDecal(In in) {
    return in.byte() + 256;
}

template <auto Width>
BeamStyle style(In in) {
    return {in.word(),      in.byte(),      tenths(in), tenths(in), Width(in),
            hundredths(in), beamColour(in), share(in),  tenths(in)};
}

// A field that the message leaves out.
template <auto Value>
auto always(In /*in*/) {
    return Value;
}

template <auto Recipe, auto... Fields>
bool play(Effects& fx, In in) {
    const std::tuple values{Fields(in)...};  // Braces read them in order.
    if (!in.cutShort()) std::apply([&](const auto&... value) { Recipe(fx, value...); }, values);
    return !in.cutShort();
}

// What follows are the effects whose messages differ from their recipes.

template <BeamShape Shape>
void beam(Effects& fx, const BeamEnd& start, const BeamEnd& end, const BeamStyle& look) {
    fx.beams.add(Shape, start, end, look);
}

void lightning(Effects& fx, const BeamEnd& start, const BeamEnd& end, float life, float width,
               float amplitude, int model) {
    fx.beams.add(BeamShape::Line, start, end,
                 {.model = model,
                  .life = life,
                  .width = width,
                  .amplitude = amplitude,
                  .brightness = 0.6f,
                  .speed = 3.5f});
}

void beamWithSprite(Effects& fx, const BeamEnd& start, const BeamEnd& end, int model, int sprite) {
    constexpr float kLife = 0.02f;
    fx.beams.add(BeamShape::Line, start, end,
                 {.model = model, .life = kLife, .width = 0.4f, .colour = {1, 0, 0}});
    tempSprite(fx, end.point, nullptr, 0.1f, sprite, RenderMode::Additive, RenderFx::None, 0.35f, kLife, 0);
}

void trailBeam(Effects& fx, const BeamEnd& start, int model, float life, float width, Vec3 tint,
               float brightness) {
    fx.beams.add(BeamShape::Trail, start, {},
                 {.model = model, .life = life, .width = width, .colour = tint, .brightness = brightness});
}

void killBeams(Effects& fx, int entity) {
    fx.beams.kill(abi::entityOf(entity));
}

void gunshot(Effects& fx, Vec3 origin) {
    particlePuff(fx, origin, {}, 0, 20);
    ricochetSound(fx, origin);
}

void tarExplosion(Effects& fx, Vec3 origin) {
    blobExplosion(fx, origin);
    fx.world.playAt(origin, kExplosions, 1, 1);
}

void loudColouredExplosion(Effects& fx, Vec3 origin, int firstColour, int colourCount) {
    colouredExplosion(fx, origin, firstColour, colourCount);
    fx.lights.add(0, origin, 350, {255, 255, 255}, 0.5f, 300);
    fx.world.playAt(origin, kExplosions, 1, 1);
}

void smoke(Effects& fx, Vec3 origin, int model, float scale, float frameRate) {
    makeSmoke(fx, animatedSprite(fx, origin, model, frameRate), scale);
}

void glowingTrail(Effects& fx, Vec3 start, Vec3 end, int model, int count, float life, float scale,
                  float speed, float scatter) {
    spriteTrail(fx, 0, start, end, model, count, life, scale > 0 ? scale : 1, scatter, 255, speed);
}

void sprite(Effects& fx, Vec3 origin, int model, float scale, float brightness) {
    tempSprite(fx, origin, nullptr, scale, model, RenderMode::Additive, RenderFx::None, brightness, 0,
               abi::temp::kAnimate);
}

void glowSprite(Effects& fx, Vec3 origin, int model, float life, float scale, float brightness) {
    tempSprite(fx, origin, nullptr, scale, model, RenderMode::Glow, RenderFx::NoDissipation, brightness, life,
               abi::temp::kFadeOut);
}

void streaks(Effects& fx, Vec3 origin, Vec3 direction, int tint, int count, float speed, int scatter) {
    streakSplash(fx, origin, direction, tint, count, speed, -scatter, scatter);
}

void light(Effects& fx, Vec3 origin, float radius, abi::Colour tint, float life, float decay) {
    fx.lights.add(0, origin, radius, tint, life, decay);
}

void modelLight(Effects& fx, int key, Vec3 origin, float radius, abi::Colour tint, float life, float shrink) {
    fx.lights.addForModels(key) = {
        origin, radius, tint, fx.world.time + life, life > 0 ? shrink / life : shrink, 0, key};
}

template <auto Draw>
void outline(Effects& fx, Vec3 from, Vec3 to, float life, abi::Colour tint) {
    Draw(fx, from, to, tint.r, tint.g, tint.b, life);
}

void funnel(Effects& fx, Vec3 origin, int model, int reverse) {
    funnelParticles(fx, origin, reverse);
    funnelSprites(fx, origin, model, reverse);
}

template <bool Permanent = false>
void decal(Effects& fx, Vec3 origin, int number, int entity) {
    fx.decals.place(number, entity, origin, Permanent);
}

void bulletHole(Effects& fx, Vec3 origin, int entity, int number) {
    decal(fx, origin, number, entity);
    bulletImpact(fx, origin);
    if (fx.world.randomInteger(0, 1) == 0) ricochetSound(fx, origin);
}

// Players have no logos of their own, so it is the decal that the message names.
void playerDecal(Effects& fx, int /*player*/, Vec3 origin, int entity, int number) {
    decal(fx, origin, number, entity);
}

void fizzIn(Effects& fx, int entity, int model, int density) {
    fizz(fx, fx.world.entity(entity), model, density);
}

void thrownModel(Effects& fx, Vec3 origin, Vec3 velocity, Vec3 angles, int model, int sound, float life) {
    tempModel(fx, origin, velocity, angles, life, model, sound);
}

void burstOfModels(Effects& fx, Vec3 origin, float speed, int model, int count, float life) {
    modelSphere(fx, origin, speed, life, count, model);
}

void debris(Effects& fx, Vec3 centre, Vec3 size, Vec3 velocity, float scatter, int model, int count,
            float life, int flags) {
    breakModel(fx, centre, size, velocity, scatter, life, count, model, flags);
}

void spit(Effects& fx, Vec3 origin, Vec3 direction, int model, int count, int speed, int spread) {
    spriteSpray(fx, origin, direction, model, count, speed * 2, spread);
}

void armourRicochet(Effects& fx, Vec3 origin, float scale) {
    ricochetSprite(fx, origin, fx.ricochetFlash, 0.1f, scale);
    ricochetSound(fx, origin);
}

void bloodSpray(Effects& fx, Vec3 origin, int sprayModel, int dropModel, int tint, float size) {
    bloodSprite(fx, origin, tint, sprayModel, dropModel, size);
}

void attachment(Effects& fx, int player, float height, int model, float life) {
    attachToPlayer(fx, player, model, height, life);
}

void buckshot(Effects& fx, Vec3 origin, Vec3 direction, float across, float up, int count, int number) {
    gunshots(fx, origin, direction, Vec3(across, up, 0) / 100.0f, count, 1, &number);
}

void customTracer(Effects& fx, Vec3 origin, Vec3 velocity, float life, int tint, float length) {
    fx.particles.addTracer(origin, velocity, tint, life, length);
}

struct Kind {
    abi::TempEntityKind number;
    bool (*play)(Effects&, In);
};

constexpr Kind kKinds[] = {
    {TE_BEAMPOINTS, play<beam<BeamShape::Line>, fixedEnd, fixedEnd, style<tenths>>},
    {TE_BEAMENTPOINT, play<beam<BeamShape::Line>, entityEnd, fixedEnd, style<tenths>>},
    {TE_GUNSHOT, play<gunshot, point>},
    {TE_EXPLOSION, play<explosion, point, word, tenths, units, byte>},
    {TE_TAREXPLOSION, play<tarExplosion, point>},
    {TE_SMOKE, play<smoke, point, word, tenths, units>},
    {TE_TRACER, play<tracer, point, point>},
    {TE_LIGHTNING, play<lightning, fixedEnd, fixedEnd, tenths, tenths, hundredths, word>},
    {TE_BEAMENTS, play<beam<BeamShape::Line>, entityEnd, entityEnd, style<tenths>>},
    {TE_SPARKS, play<sparkShower, point>},
    {TE_LAVASPLASH, play<lavaSplash, point>},
    {TE_TELEPORT, play<teleportSplash, point>},
    {TE_EXPLOSION2, play<loudColouredExplosion, point, byte, byte>},
    {TE_BSPDECAL, play<decal<true>, point, word, word>},
    {TE_IMPLOSION, play<implosion, point, units, byte, tenths>},
    {TE_SPRITETRAIL, play<glowingTrail, point, point, word, byte, tenths, tenths, tens, tens>},
    {TE_SPRITE, play<sprite, point, word, tenths, share>},
    {TE_BEAMSPRITE, play<beamWithSprite, fixedEnd, fixedEnd, word, word>},
    {TE_BEAMTORUS, play<beam<BeamShape::Torus>, fixedEnd, fixedEnd, style<units>>},
    {TE_BEAMDISK, play<beam<BeamShape::Disc>, fixedEnd, fixedEnd, style<units>>},
    {TE_BEAMCYLINDER, play<beam<BeamShape::Cylinder>, fixedEnd, fixedEnd, style<units>>},
    {TE_BEAMFOLLOW, play<trailBeam, entityEnd, word, tenths, units, beamColour, share>},
    {TE_GLOWSPRITE, play<glowSprite, point, word, tenths, tenths, share>},
    {TE_BEAMRING, play<beam<BeamShape::Ring>, entityEnd, entityEnd, style<tenths>>},
    {TE_STREAK_SPLASH, play<streaks, point, point, byte, word, wordUnits, signedWord>},
    {TE_DLIGHT, play<light, point, tens, colour, tenths, tens>},
    {TE_ELIGHT, play<modelLight, word, point, coordinate, colour, tenths, coordinate>},
    {TE_LINE, play<outline<particleLine>, point, point, wordTenths, colour>},
    {TE_BOX, play<outline<particleBox>, point, point, wordTenths, colour>},
    {TE_KILLBEAM, play<killBeams, word>},
    {TE_LARGEFUNNEL, play<funnel, point, word, word>},
    {TE_BLOODSTREAM, play<bloodStream, point, point, byte, byte>},
    {TE_SHOWLINE, play<showLine, point, point>},
    {TE_BLOOD, play<blood, point, point, byte, byte>},
    {TE_DECAL, play<decal<>, point, byte, word>},
    {TE_FIZZ, play<fizzIn, word, word, byte>},
    {TE_MODEL, play<thrownModel, point, point, yaw, word, byte, tenths>},
    {TE_EXPLODEMODEL, play<burstOfModels, point, coordinate, word, word, tenths>},
    {TE_BREAKMODEL, play<debris, point, point, point, tens, word, byte, tenths, byte>},
    {TE_GUNSHOTDECAL, play<bulletHole, point, word, byte>},
    {TE_SPRITE_SPRAY, play<spit, point, point, word, byte, byte, byte>},
    {TE_ARMOR_RICOCHET, play<armourRicochet, point, tenths>},
    {TE_PLAYERDECAL, play<playerDecal, byte, point, word, byte>},
    {TE_BUBBLES, play<bubbles, point, point, coordinate, word, byte, coordinate>},
    {TE_BUBBLETRAIL, play<bubbleTrail, point, point, coordinate, word, byte, coordinate>},
    {TE_BLOODSPRITE, play<bloodSpray, point, word, word, byte, units>},
    {TE_WORLDDECAL, play<decal<>, point, byte, always<0>>},
    {TE_WORLDDECALHIGH, play<decal<>, point, highDecal, always<0>>},
    {TE_DECALHIGH, play<decal<>, point, highDecal, word>},
    {TE_PROJECTILE, play<projectile, point, point, word, byte, byte, always<nullptr>>},
    {TE_SPRAY, play<spray, point, point, word, byte, byte, byte, renderMode>},
    {TE_PLAYERSPRITES, play<playerSprites, word, word, byte, byte>},
    {TE_PARTICLEBURST, play<particleBurst, point, word, byte, tenths>},
    {TE_FIREFIELD, play<fireField, point, word, word, byte, byte, tenths>},
    {TE_PLAYERATTACHMENT, play<attachment, byte, coordinate, word, wordTenths>},
    {TE_KILLPLAYERATTACHMENTS, play<detachFromPlayer, byte>},
    {TE_MULTIGUNSHOT, play<buckshot, point, point, coordinate, coordinate, byte, byte>},
    {TE_USERTRACER, play<customTracer, point, point, tenths, byte, tenths>},
};

}  // namespace

bool playMessage(Effects& fx, std::span<const uint8_t> message) {
    MessageReader in(message);
    const auto kind = std::ranges::find(kKinds, in.byte(), &Kind::number);
    return kind != std::end(kKinds) && kind->play(fx, in);
}

}  // namespace fl::effects::inline FL_WIDTH
