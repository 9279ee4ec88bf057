#include "lambdavr/game/client/effects/particles.h"

#include <algorithm>

#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

using abi::ParticleMotion;

constexpr auto kTracerColours = std::to_array<goldsrc::Rgb8>({
    {255, 255, 255},
    {255, 0, 0},
    {0, 255, 0},
    {0, 0, 255},
    {204, 204, 102},
    {255, 167, 17},
    {255, 130, 90},
    {55, 60, 144},
    {255, 130, 90},
    {255, 140, 90},
    {200, 130, 90},
    {255, 120, 70},
});

// The palette's colours that a burning particle passes through.
constexpr auto kEmbers = std::to_array<int16_t>({109, 107, 6, 5, 4, 3});
constexpr auto kFlames = std::to_array<int16_t>({111, 109, 107, 105, 103, 101, 99, 97});
constexpr auto kSparks = std::to_array<int16_t>({254, 253, 252, 111, 110, 109, 108, 103, 96});

// As a share of gravity. Negative rises.
float weightOf(ParticleMotion motion) {
    switch (motion) {
        case ParticleMotion::Steady:
        case ParticleMotion::Custom: return 0;
        case ParticleMotion::Falling: return 1;
        case ParticleMotion::Heavy: return 0.4f;
        case ParticleMotion::Blob:
        case ParticleMotion::Blob2: return 0.25f;
        case ParticleMotion::Dripping: return 0.2f;
        case ParticleMotion::Fire: return -0.05f;
        default: return 0.05f;
    }
}

}  // namespace

Particles::Particles(ClientWorld& world) : world_(world) {
    specks_.reserve(kMaxParticles);
    tracers_.reserve(kMaxTracers);
}

abi::Particle* Particles::add(Vec3 origin, Vec3 velocity, int colour, float life, ParticleMotion motion) {
    if (specks_.size() == kMaxParticles) return nullptr;
    return &specks_.emplace_back(abi::Particle{.origin = origin,
                                               .colour = static_cast<int16_t>(colour),
                                               .velocity = velocity,
                                               .dieTime = world_.time + life,
                                               .motion = motion});
}

abi::Particle* Particles::addTracer(Vec3 origin, Vec3 velocity, int colour, float life, float length,
                                    ParticleMotion motion) {
    if (tracers_.size() == kMaxTracers) return nullptr;
    return &tracers_.emplace_back(abi::Particle{.origin = origin,
                                                .colour = static_cast<int16_t>(colour),
                                                .velocity = velocity,
                                                .ramp = length,
                                                .dieTime = world_.time + life,
                                                .motion = motion});
}

void Particles::clear() {
    specks_.clear();
    tracers_.clear();
}

// By index here and below, because the library's callbacks may add more.
void Particles::retire(libraries::SharedVector<abi::Particle>& particles) const {
    for (size_t index = particles.size(); index-- > 0;) {
        abi::Particle& particle = particles[index];
        if (particle.dieTime >= world_.time) continue;
        if (particle.onDeath != nullptr) particle.onDeath(&particle);
        particle = particles.back();
        particles.pop_back();
    }
}

void Particles::drawAndMove(std::vector<scene::Quad>& quads) {
    retire(specks_);
    retire(tracers_);
    for (size_t index = specks_.size(); index-- > 0;) {
        draw(specks_[index], quads);
        move(specks_[index]);
    }
    for (size_t index = tracers_.size(); index-- > 0;) {
        drawTracer(tracers_[index], quads);
        move(tracers_[index]);
    }
}

void Particles::draw(const abi::Particle& particle, std::vector<scene::Quad>& quads) const {
    // It grows with distance, so that it never shrinks to nothing, and fades in its last sixteenth of a
    // second.
    const Vec3 sight = particle.origin - world_.head;
    const float halfSide = 0.5f + glm::length(sight) * 0.002f;
    const float opacity = std::min((particle.dieTime - world_.time) * 16 + 0.25f, 1.0f);
    const Rgba8 tint = scene::packedTint(Vec4(colourOf(world_.palette[particle.colour & 0xff]), 1) * opacity);

    const Vec3 right = directionOf(Vec3(sight.y + 1e-3f, -sight.x, 0)) * halfSide;
    const Vec3 up = glm::cross(right, directionOf(sight));
    const Vec3 middle = particle.origin;
    quads.push_back({world_.models.dot(),
                     {{{middle - right + up, {0, 0}, tint},
                       {middle + right + up, {1, 0}, tint},
                       {middle + right - up, {1, 1}, tint},
                       {middle - right - up, {0, 1}, tint}}}});
}

void Particles::drawTracer(const abi::Particle& tracer, std::vector<scene::Quad>& quads) const {
    const bool bullet = tracer.colour == kBulletColour;
    const float life = tracer.dieTime - world_.time;
    const Vec3 colour =
        colourOf(kTracerColours[static_cast<uint16_t>(tracer.colour) % kTracerColours.size()]);
    float brightness = bullet ? 0.5f : 1;
    if (tracer.motion == ParticleMotion::Falling) brightness *= std::min(life * 2 + 0.25f, 1.0f);
    const Vec4 tint(colour * brightness, 0);

    const Vec3 tip = tracer.origin + tracer.velocity * (tracer.ramp * std::min(life, 0.1f));
    const std::array<Knot, 2> knots{{{tracer.origin, 0, tint}, {tip, 0.9f, tint}}};
    addRibbon(quads, world_.models.dot(), knots, bullet ? 1 : 0.6f, world_.head);
}

void Particles::move(abi::Particle& particle) const {
    const float seconds = world_.frameSeconds;
    const auto burn = [&](std::span<const int16_t> colours, float stepsPerSecond) {
        particle.ramp += stepsPerSecond * seconds;
        if (particle.ramp >= 0 && particle.ramp < static_cast<float>(colours.size())) {
            particle.colour = colours[static_cast<size_t>(particle.ramp)];
        } else {
            particle.dieTime = 0;
        }
    };
    if (particle.motion != ParticleMotion::Custom) particle.origin += particle.velocity * seconds;
    particle.velocity.z -= world_.gravity * weightOf(particle.motion) * seconds;
    switch (particle.motion) {
        case ParticleMotion::Fire: burn(kEmbers, 5); break;
        case ParticleMotion::Explode:
            burn(kFlames, 10);
            particle.velocity *= 1 + 4 * seconds;
            break;
        case ParticleMotion::Explode2:
            burn(kFlames, 15);
            particle.velocity *= 1 - seconds;
            break;
        case ParticleMotion::Blob:
        case ParticleMotion::Blob2:
            particle.ramp = glm::mod(particle.ramp, static_cast<float>(kSparks.size()) - 1);
            burn(kSparks, 10);
            particle.velocity *= Vec3(Vec2(1 - seconds / 2), 1);
            break;
        case ParticleMotion::Custom:
            if (particle.onFrame != nullptr) particle.onFrame(&particle, seconds);
            break;
        default: break;
    }
}

}  // namespace fl::effects::inline FL_WIDTH
