// Specks of colour, and tracers: streaks of light as long as they are fast.
#pragma once

#include "lambdavr/game/client/effects/client_world.h"

namespace fl::effects::inline FL_WIDTH {

constexpr size_t kMaxParticles = 4096;
constexpr size_t kMaxTracers = 2048;

// Among the tracers' colours.
constexpr int kBulletColour = 4;
constexpr int kSparkColour = 5;

class Particles {
public:
    explicit Particles(ClientWorld& world);

    // Both give null past the limit. The pointer holds until the next frame is drawn.
    abi::Particle* add(Vec3 origin, Vec3 velocity, int colour, float life,
                       abi::ParticleMotion motion = abi::ParticleMotion::Steady);
    abi::Particle* addTracer(Vec3 origin, Vec3 velocity, int colour, float life, float length,
                             abi::ParticleMotion motion = abi::ParticleMotion::Steady);

    // Once a frame. Each is drawn before it is moved, so that it is first seen where it starts.
    void drawAndMove(std::vector<scene::Quad>& quads);

    void clear();

private:
    void retire(libraries::SharedVector<abi::Particle>& particles) const;
    void draw(const abi::Particle& particle, std::vector<scene::Quad>& quads) const;
    void drawTracer(const abi::Particle& tracer, std::vector<scene::Quad>& quads) const;
    void move(abi::Particle& particle) const;

    ClientWorld& world_;
    libraries::SharedVector<abi::Particle> specks_;  // These never grow past their first capacity.
    libraries::SharedVector<abi::Particle> tracers_;
};

}  // namespace fl::effects::inline FL_WIDTH
