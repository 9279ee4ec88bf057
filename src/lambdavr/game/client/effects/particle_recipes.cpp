#include <algorithm>
#include <cmath>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/client/effects/recipes.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

using Motion = abi::ParticleMotion;

// Calls `make` for points along the line, `spacing` apart.
void along(Vec3 start, Vec3 end, float spacing, const auto& make) {
    const float steps = glm::distance(start, end) / spacing;
    const int count = steps < kMaxParticles ? static_cast<int>(steps) + 1 : 0;
    for (int step = 0; step < count; ++step)
        make(start + directionOf(end - start) * (spacing * static_cast<float>(step)));
}

int limitedParticles(int count) {
    return std::min<int>(count, kMaxParticles);
}

}  // namespace

void blobExplosion(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    for (int count = 0; count < 1024; ++count) {
        const Vec3 start = origin + world.scatter(16);
        const Vec3 velocity = world.scatter(256);
        fx.particles.add(start, velocity, 150, world.random(1, 1.4f), Motion::Blob);
    }
}

void blood(Effects& fx, Vec3 origin, Vec3 direction, int colour, int speed) {
    ClientWorld& world = fx.world;
    for (int clot = 0; clot < limitedParticles(speed / 2); ++clot) {
        const Vec3 start = origin + world.scatter(3);
        const Vec3 velocity =
            (directionOf(direction) + world.scatter(0.06f)) * static_cast<float>(3 * (speed - clot));
        for (int drop = 0; drop < 8; ++drop) {
            const int shade = colour + world.randomInteger(0, 9);
            fx.particles.add(start + world.scatter(1), velocity, shade, 1.5f, Motion::Heavy);
        }
    }
}

void bloodStream(Effects& fx, Vec3 origin, Vec3 direction, int colour, int speed) {
    constexpr int kDrops = 100;
    ClientWorld& world = fx.world;
    for (int drop = 0; drop < kDrops; ++drop) {
        const Vec3 droop(0, 0, 0.05f - 0.005f * static_cast<float>(drop));
        const Vec3 velocity =
            (directionOf(direction) - droop + world.scatter(0.03f)) * static_cast<float>(speed);
        fx.particles.add(origin, velocity, colour + world.randomInteger(0, 9), 2, Motion::Heavy);
    }
    for (int drop = 0; drop < limitedParticles(speed / 2); ++drop) {
        const Vec3 heading = directionOf(direction) + world.scatter(0.2f);
        const float pace = static_cast<float>(speed) * world.random(0.2f, 1);
        fx.particles.add(origin, heading * pace, colour + world.randomInteger(0, 9), 3, Motion::Dripping);
    }
}

// Dust and a few sparks, of which there is less far away.
void bulletImpact(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    const auto amount =
        static_cast<int>(std::clamp(10 - glm::distance(origin, world.head) / 100, 1.0f, 10.0f));
    sparkStreaks(fx, origin, 2, -200, 200);
    for (int speck = 0; speck < amount * 4; ++speck) {
        const Vec3 heading = world.scatter(1);
        fx.particles.add(origin, heading * world.random(50, 100), 3 - amount * 3 / 10, 0.5f, Motion::Falling);
    }
}

void colouredExplosion(Effects& fx, Vec3 origin, int firstColour, int colourCount) {
    for (int count = 0; count < 512; ++count) {
        const Vec3 start = origin + fx.world.scatter(16);
        fx.particles.add(start, fx.world.scatter(256), firstColour + count % std::max(colourCount, 1), 0.3f,
                         Motion::Sinking);
    }
}

// A swarm that circles the entity, for this frame.
void entityParticles(Effects& fx, const abi::ClientEntity* entity) {
    constexpr int kCount = 160;
    constexpr float kGoldenDegrees = 137.508f;
    for (int speck = 0; entity != nullptr && speck < kCount; ++speck) {
        const auto place = static_cast<float>(speck);
        const Vec3 home(glm::degrees(std::asin(2 * (place + 0.5f) / kCount - 1)), place * kGoldenDegrees, 0);
        const Vec3 orbit = world::directionsOf(home * glm::fract(fx.world.time / 60) * 8.0f).forward;
        fx.particles.add(entity->origin + world::directionsOf(home).forward * 64.0f + orbit * 16.0f, {}, 111,
                         0);
    }
}

void flickerParticles(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    for (int count = 0; count < 15; ++count) {
        const Vec3 velocity = world.randomIn({{-32, -32, 80}, {32, 32, 143}});
        fx.particles.add(origin + world.scatter(8), velocity, 254, 2, Motion::Blob2);
    }
}

// From a layer in the air down to the origin, or the other way.
void funnelParticles(Effects& fx, Vec3 origin, abi::Bool reverse) {
    for (int count = 0; count < 512; ++count) {
        const Vec3 offset = fx.world.randomIn({{-256, -256, 100}, {256, 256, 800}});
        const float seconds = glm::length(offset) / (offset.z / 8 + fx.world.random(64, 128));
        fx.particles.add(reverse ? origin : origin + offset, offset / (reverse ? seconds : -seconds), 244,
                         seconds);
    }
}

void gunshots(Effects& fx, Vec3 origin, Vec3 direction, Vec3 spread, int count, int decalCount,
              const int* decals) {
    ClientWorld& world = fx.world;
    const world::Directions axes = world::directionsOf(world::anglesOf(direction) * Vec3(-1, 1, 1));
    for (int shot = 0; shot < limitedParticles(count); ++shot) {
        const Vec3 stray = (world.scatter(0.5f) + world.scatter(0.5f)) * spread;
        const Vec3 end = origin + (axes.forward + axes.right * stray.x + axes.up * stray.y) * 4096.0f;
        const abi::MoveTrace hit = fx.solids.trace(origin, end, abi::move_trace::kIgnoreStudio);
        if (hit.body < 0) continue;
        if (shot % 2 == 0) ricochetSound(fx, hit.sweep.end);
        bulletImpact(fx, hit.sweep.end);
        if (decalCount <= 0 || decals == nullptr) continue;
        fx.decals.place(decals[shot % decalCount], fx.solids.body(hit.body)->entity, hit.sweep.end);
    }
}

void implosion(Effects& fx, Vec3 centre, float radius, int count, float life) {
    for (int streak = 0; life > 0 && streak < limitedParticles(count); ++streak) {
        const Vec3 offset = fx.world.randomIn({{-1, -1, 0}, Vec3(1)}) * radius;
        fx.particles.addTracer(centre + offset, -offset / life, kBulletColour, life, 0.8f);
    }
}

void lavaSplash(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    for (int count = 0; count < 1024; ++count) {
        const Vec3 offset = world.randomIn({{-128, -128, 0}, {128, 128, 64}});
        const Vec3 velocity = directionOf(Vec3(Vec2(offset), 256)) * world.random(50, 114);
        fx.particles.add(origin + offset, velocity, 224 + count % 8, world.random(2, 2.6f), Motion::Sinking);
    }
}

void particleBox(Effects& fx, Vec3 min, Vec3 max, uint8_t r, uint8_t g, uint8_t b, float life) {
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 start = glm::mix(min, max, Vec3(corner & 1, corner >> 1 & 1, corner >> 2));
        for (int axis = 0; axis < 3; ++axis) {
            if ((corner >> axis & 1) != 0) continue;
            Vec3 end = start;
            end[axis] = max[axis];
            particleLine(fx, start, end, r, g, b, life);
        }
    }
}

void particleBurst(Effects& fx, Vec3 origin, int radius, int colour, float life) {
    ClientWorld& world = fx.world;
    for (int count = 0; life > 0 && count < 1024; ++count) {
        const Vec3 velocity = world.scatter(static_cast<float>(radius)) / life;
        fx.particles.add(origin, velocity, colour + count % 11, life * world.random(0.7f, 1.3f));
    }
}

void particleExplosion(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    for (int count = 0; count < 1024; ++count) {
        const Vec3 start = origin + world.scatter(16);
        abi::Particle* flame = fx.particles.add(start, world.scatter(256), 111, 5,
                                                count % 2 == 0 ? Motion::Explode : Motion::Explode2);
        if (flame != nullptr) flame->ramp = world.random(0, 3);
    }
}

void particleLine(Effects& fx, Vec3 start, Vec3 end, uint8_t r, uint8_t g, uint8_t b, float life) {
    const int colour = nearestColour(fx.world.palette, {r, g, b});
    along(start, end, 2, [&](Vec3 point) { fx.particles.add(point, {}, colour, life); });
}

void particlePuff(Effects& fx, Vec3 origin, Vec3 direction, int colour, int count) {
    if (count == 255 || count == 1024) return particleExplosion(fx, origin);  // Quake's code for one.
    ClientWorld& world = fx.world;
    for (int speck = 0; speck < limitedParticles(count); ++speck) {
        const Vec3 start = origin + world.scatter(8);
        fx.particles.add(start, direction * 15.0f, (colour & ~7) + speck % 8, world.random(0, 0.4f),
                         Motion::Sinking);
    }
}

void showLine(Effects& fx, Vec3 start, Vec3 end) {
    along(start, end, 5, [&](Vec3 point) { fx.particles.add(point, {}, 75, 30); });
}

void sparkStreaks(Effects& fx, Vec3 origin, int count, int minSpeed, int maxSpeed) {
    for (int spark = 0; spark < limitedParticles(count); ++spark) {
        const Vec3 velocity =
            fx.world.randomIn({Vec3(static_cast<float>(minSpeed)), Vec3(static_cast<float>(maxSpeed))});
        fx.particles.addTracer(origin, velocity, kSparkColour, fx.world.random(0.1f, 0.5f), 0.5f,
                               Motion::Falling);
    }
}

void streakSplash(Effects& fx, Vec3 origin, Vec3 direction, int colour, int count, float speed, int minSpeed,
                  int maxSpeed) {
    for (int streak = 0; streak < limitedParticles(count); ++streak) {
        const Vec3 stray =
            fx.world.randomIn({Vec3(static_cast<float>(minSpeed)), Vec3(static_cast<float>(maxSpeed))});
        fx.particles.addTracer(origin, direction * speed + stray, colour, fx.world.random(0.1f, 0.5f), 1,
                               Motion::Falling);
    }
}

void teleportSplash(Effects& fx, Vec3 origin) {
    ClientWorld& world = fx.world;
    for (int count = 0; count < 896; ++count) {
        const Vec3 offset = world.randomIn({{-16, -16, -24}, {16, 16, 32}});
        const Vec3 velocity = directionOf(offset) * world.random(50, 114);
        fx.particles.add(origin + offset, velocity, 7 + count % 8, world.random(0.2f, 0.34f),
                         Motion::Sinking);
    }
}

void tracer(Effects& fx, Vec3 start, Vec3 end) {
    constexpr float kSpeed = 6000;
    const Vec3 direction = directionOf(end - start);
    const Vec3 origin = start + direction * fx.world.random(20, 40);
    fx.particles.addTracer(origin, direction * kSpeed, kBulletColour,
                           glm::dot(end - origin, direction) / kSpeed, 0.8f);
}

void trail(Effects& fx, Vec3 start, Vec3 end, int type) {
    enum Type { Rocket, Smoke, Blood, Green, LightBlood, Orange, Purple };
    ClientWorld& world = fx.world;
    along(start, end, type == LightBlood ? 6 : 3, [&](Vec3 point) {
        const Vec3 near = point + world.scatter(3);
        if (type == Rocket || type == Smoke) {
            abi::Particle* ember = fx.particles.add(near, {}, type == Rocket ? 109 : 6, 2, Motion::Fire);
            if (ember != nullptr) ember->ramp = world.random(0, 3) + (type == Smoke ? 2.0f : 0.0f);
        } else if (type == Blood || type == LightBlood) {
            fx.particles.add(near, {}, world.randomInteger(67, 70), 2, Motion::Sinking);
        } else {
            const int colour = type == Green ? 52 : type == Orange ? 230 : 152;
            fx.particles.add(point, (near - point) * 10.0f, colour, 0.5f);
        }
    });
}

}  // namespace fl::effects::inline FL_WIDTH
