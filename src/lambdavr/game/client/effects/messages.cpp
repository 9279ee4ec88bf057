#include "lambdavr/game/client/effects/messages.h"

#include <algorithm>
#include <tuple>

#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/effects/recipes.h"

namespace fl::effects {
namespace {

using abi::BeamShape;
using abi::RenderFx;
using abi::RenderMode;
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
    fx.stage.playAt(origin, kExplosions, 1, 1);
}

void loudColouredExplosion(Effects& fx, Vec3 origin, int firstColour, int colourCount) {
    colouredExplosion(fx, origin, firstColour, colourCount);
    fx.lights.add(0, origin, 350, {255, 255, 255}, 0.5f, 300);
    fx.stage.playAt(origin, kExplosions, 1, 1);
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
        origin, radius, tint, fx.stage.time + life, life > 0 ? shrink / life : shrink, 0, key};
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
    if (fx.stage.randomInteger(0, 1) == 0) ricochetSound(fx, origin);
}

// Players have no logos of their own, so it is the decal that the message names.
void playerDecal(Effects& fx, int /*player*/, Vec3 origin, int entity, int number) {
    decal(fx, origin, number, entity);
}

void fizzIn(Effects& fx, int entity, int model, int density) {
    fizz(fx, fx.stage.entity(entity), model, density);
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
    int number;
    bool (*play)(Effects&, In);
};

constexpr Kind kKinds[] = {
    {0, play<beam<BeamShape::Line>, fixedEnd, fixedEnd, style<tenths>>},
    {1, play<beam<BeamShape::Line>, entityEnd, fixedEnd, style<tenths>>},
    {2, play<gunshot, point>},
    {3, play<explosion, point, word, tenths, units, byte>},
    {4, play<tarExplosion, point>},
    {5, play<smoke, point, word, tenths, units>},
    {6, play<tracer, point, point>},
    {7, play<lightning, fixedEnd, fixedEnd, tenths, tenths, hundredths, word>},
    {8, play<beam<BeamShape::Line>, entityEnd, entityEnd, style<tenths>>},
    {9, play<sparkShower, point>},
    {10, play<lavaSplash, point>},
    {11, play<teleportSplash, point>},
    {12, play<loudColouredExplosion, point, byte, byte>},
    {13, play<decal<true>, point, word, word>},
    {14, play<implosion, point, units, byte, tenths>},
    {15, play<glowingTrail, point, point, word, byte, tenths, tenths, tens, tens>},
    {17, play<sprite, point, word, tenths, share>},
    {18, play<beamWithSprite, fixedEnd, fixedEnd, word, word>},
    {19, play<beam<BeamShape::Torus>, fixedEnd, fixedEnd, style<units>>},
    {20, play<beam<BeamShape::Disc>, fixedEnd, fixedEnd, style<units>>},
    {21, play<beam<BeamShape::Cylinder>, fixedEnd, fixedEnd, style<units>>},
    {22, play<trailBeam, entityEnd, word, tenths, units, beamColour, share>},
    {23, play<glowSprite, point, word, tenths, tenths, share>},
    {24, play<beam<BeamShape::Ring>, entityEnd, entityEnd, style<tenths>>},
    {25, play<streaks, point, point, byte, word, wordUnits, signedWord>},
    {27, play<light, point, tens, colour, tenths, tens>},
    {28, play<modelLight, word, point, coordinate, colour, tenths, coordinate>},
    {30, play<outline<particleLine>, point, point, wordTenths, colour>},
    {31, play<outline<particleBox>, point, point, wordTenths, colour>},
    {99, play<killBeams, word>},
    {100, play<funnel, point, word, word>},
    {101, play<bloodStream, point, point, byte, byte>},
    {102, play<showLine, point, point>},
    {103, play<blood, point, point, byte, byte>},
    {104, play<decal<>, point, byte, word>},
    {105, play<fizzIn, word, word, byte>},
    {106, play<thrownModel, point, point, yaw, word, byte, tenths>},
    {107, play<burstOfModels, point, coordinate, word, word, tenths>},
    {108, play<debris, point, point, point, tens, word, byte, tenths, byte>},
    {109, play<bulletHole, point, word, byte>},
    {110, play<spit, point, point, word, byte, byte, byte>},
    {111, play<armourRicochet, point, tenths>},
    {112, play<playerDecal, byte, point, word, byte>},
    {113, play<bubbles, point, point, coordinate, word, byte, coordinate>},
    {114, play<bubbleTrail, point, point, coordinate, word, byte, coordinate>},
    {115, play<bloodSpray, point, word, word, byte, units>},
    {116, play<decal<>, point, byte, always<0>>},
    {117, play<decal<>, point, highDecal, always<0>>},
    {118, play<decal<>, point, highDecal, word>},
    {119, play<projectile, point, point, word, byte, byte, always<nullptr>>},
    {120, play<spray, point, point, word, byte, byte, byte, renderMode>},
    {121, play<playerSprites, word, word, byte, byte>},
    {122, play<particleBurst, point, word, byte, tenths>},
    {123, play<fireField, point, word, word, byte, byte, tenths>},
    {124, play<attachment, byte, coordinate, word, wordTenths>},
    {125, play<detachFromPlayer, byte>},
    {126, play<buckshot, point, point, coordinate, coordinate, byte, byte>},
    {127, play<customTracer, point, point, tenths, byte, tenths>},
};

}  // namespace

bool playMessage(Effects& fx, std::span<const uint8_t> message) {
    MessageReader in(message);
    const auto kind = std::ranges::find(kKinds, in.byte(), &Kind::number);
    return kind != std::end(kKinds) && kind->play(fx, in);
}

}  // namespace fl::effects
