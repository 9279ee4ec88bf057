#include "lambdavr/game/client/entities/looks.h"

#include <algorithm>
#include <cmath>

namespace fl::client {
namespace {

using abi::RenderFx;
using abi::RenderMode;
using scene::Blend;

// GoldSrc steps some effects once a frame. We step them at this rate, whatever the display's.
constexpr float kStepsPerSecond = 60;

Vec3 colourOf(const abi::EntityState& entity) {
    return Vec3(entity.renderColour[0], entity.renderColour[1], entity.renderColour[2]) / 255.0f;
}

// From 0 to 1, new at each step, and the same in every replay.
float noiseOf(const abi::EntityState& entity, double time) {
    uint64_t hash = static_cast<uint64_t>(time * kStepsPerSecond) << 16 ^ static_cast<uint64_t>(entity.index);
    for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15u;
    return static_cast<float>(hash >> 40) / (1 << 24);
}

// On the scale of renderAmount, 0 to 255.
float amountOf(const abi::EntityState& entity, const Moment& moment) {
    const auto amount = static_cast<float>(entity.renderAmount);
    const double phase = entity.index * 363.0;  // Keeps neighbours out of step.
    const auto wave = [&](double rate) { return static_cast<float>(std::sin(moment.time * rate + phase)); };
    const auto flicker = [&](double slow, double fast) {
        return std::sin(moment.time * slow) + wave(fast) < 0;
    };
    const auto ghost = [&] { return noiseOf(entity, moment.time) * 64 - 32; };
    const float steps = moment.effectSeconds * kStepsPerSecond;
    switch (entity.renderFx) {
        case RenderFx::PulseSlow: return amount + 16 * wave(2);
        case RenderFx::PulseFast: return amount + 16 * wave(8);
        case RenderFx::PulseSlowWide: return amount + 64 * wave(2);
        case RenderFx::PulseFastWide: return amount + 64 * wave(8);
        case RenderFx::FadeSlow: return amount - steps;
        case RenderFx::FadeFast: return amount - steps * 4;
        case RenderFx::SolidSlow: return amount + steps;
        case RenderFx::SolidFast: return amount + steps * 4;
        case RenderFx::StrobeSlow: return wave(4) < 0 ? 0 : amount;
        case RenderFx::StrobeFast: return wave(16) < 0 ? 0 : amount;
        case RenderFx::StrobeFaster: return wave(36) < 0 ? 0 : amount;
        case RenderFx::FlickerSlow: return flicker(2, 17) ? 0 : amount;
        case RenderFx::FlickerFast: return flicker(16, 23) ? 0 : amount;
        case RenderFx::Distort: return 180 + ghost();
        case RenderFx::Hologram: return 180 * std::min(1 - (moment.distance - 100) / 400, 1.0f) + ghost();
        default: return amount;
    }
}

}  // namespace

float opacityOf(const abi::EntityState& entity, const Moment& moment) {
    if (entity.renderMode == RenderMode::Normal) return 1;
    return std::clamp(amountOf(entity, moment) / 255, 0.0f, 1.0f);
}

scene::Look brushLook(const abi::EntityState& entity, float opacity) {
    switch (entity.renderMode) {
        case RenderMode::Normal:
        case RenderMode::AlphaTest: return {};
        case RenderMode::Colour: return {Blend::Tinted, colourOf(entity), opacity};
        case RenderMode::Additive: return {Blend::Additive, Vec3(1), opacity};
        default: return {Blend::Translucent, Vec3(1), opacity};
    }
}

scene::Look studioLook(const abi::EntityState& entity, float opacity) {
    if (entity.renderMode == RenderMode::Additive) return {Blend::Additive, Vec3(1), opacity};
    return {opacity < 1 ? Blend::Translucent : Blend::Opaque, Vec3(1), opacity};
}

scene::Look spriteLook(const abi::EntityState& entity, float opacity) {
    // Map editors leave the colour black when none was chosen.
    const Vec3 colour = colourOf(entity) == Vec3(0) ? Vec3(1) : colourOf(entity);
    switch (entity.renderMode) {
        case RenderMode::Normal: return {Blend::Opaque, colour};
        case RenderMode::Glow:
        case RenderMode::Additive: return {Blend::Additive, colour, opacity};
        default: return {Blend::Translucent, colour, opacity};
    }
}

scene::SurfaceMotion surfaceMotionOf(const abi::EntityState& entity) {
    // A conveyor keeps its speed in its colour: red is the sign, and the rest counts sixteenths.
    const auto& [backwards, high, low] = entity.renderColour;
    const float speed = static_cast<float>(high << 8 | low) / 16;
    return {.toggled = entity.frame != 0,
            .scrollSpeed = backwards != 0 ? -speed : speed,
            .waveHeight = entity.scale};
}

Vec3 stretchOf(const abi::EntityState& entity, const Moment& moment) {
    if (entity.renderFx == RenderFx::Explode) {
        const float width =
            std::clamp(1 + static_cast<float>(moment.time - entity.animationTime) * 10, 1.0f, 2.0f);
        return {width, width, 1};
    }
    if (entity.renderFx == RenderFx::Distort || entity.renderFx == RenderFx::Hologram) {
        // One step in fifty glitches.
        const float glitch = noiseOf(entity, moment.time) * 50;
        if (glitch < 1) return glitch < 0.5f ? Vec3(1 + glitch, 1, 1) : Vec3(1, 1, 0.5f + glitch);
    }
    return Vec3(1);
}

}  // namespace fl::client
