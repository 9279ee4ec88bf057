#include "lambdavr/game/client/effects/lights.h"

#include <algorithm>

#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

Vec3 litColourOf(const abi::DynamicLight& light) {
    return Vec3(light.colour.r, light.colour.g, light.colour.b) / (light.dark ? -255.0f : 255.0f);
}

// A model has one light, which leans towards each source by that source's share.
void brighten(scene::ModelLight& light, Vec3 added, Vec3 direction) {
    const float before = light.ambient + light.direct;
    const Vec3 sum = glm::clamp(light.colour * before + added, 0.0f, 1.0f);
    const float strength = std::max({sum.r, sum.g, sum.b, 1e-3f});
    const float ambientShare = before > 0 ? light.ambient / before : 0;
    const Vec3 leaning = light.direction * before + direction * std::max({added.r, added.g, added.b, 0.0f});
    light = {.direction = leaning != Vec3(0) ? directionOf(leaning) : light.direction,
             .colour = sum / strength,
             .ambient = strength * ambientShare,
             .direct = strength * (1 - ambientShare)};
}

// `fullDepth` is how far inside its radius the light is at its full colour. A small light on a large model
// counts for less.
void lightModels(scene::Scene& scene, const abi::DynamicLight& light, float fullDepth) {
    for (scene::StudioInstance& model : scene.studioModels) {
        const Vec3 nearest = glm::clamp(light.origin, model.bounds.min, model.bounds.max);
        const float depth = light.radius - glm::distance(nearest, light.origin);
        if (depth <= 0) continue;
        brighten(model.light,
                 litColourOf(light) * (depth / std::max(fullDepth, glm::length(model.bounds.size()))),
                 directionOf(model.bounds.centre() - light.origin));
    }
}

}  // namespace

abi::DynamicLight& Lights::take(Pool& pool, int key) const {
    auto slot = key != 0 ? std::ranges::find(pool, key, &abi::DynamicLight::key) : pool.end();
    if (slot == pool.end()) slot = std::ranges::min_element(pool, {}, &abi::DynamicLight::dieTime);
    return *slot = {.dieTime = world_.time, .key = key};
}

void Lights::add(int key, Vec3 origin, float radius, abi::Colour colour, float life, float decay) {
    add(key) = {origin, radius, colour, world_.time + life, decay, 0, key};
}

void Lights::shine(scene::Scene& scene) {
    for (abi::DynamicLight& light : everywhere_) {
        if (!isLit(light)) continue;
        scene.lights.push_back({light.origin, light.radius, litColourOf(light)});
        lightModels(scene, light, 255);
        light.radius -= light.decay * world_.frameSeconds;
    }
    for (abi::DynamicLight& light : onModels_) {
        if (!isLit(light)) continue;
        if (light.key > 0) light.origin = world_.pointOf(light.key).value_or(light.origin);
        lightModels(scene, light, light.radius);
        light.radius -= light.decay * world_.frameSeconds;
    }
}

void Lights::clear() {
    everywhere_ = {};
    onModels_ = {};
}

}  // namespace fl::effects::inline FL_WIDTH
