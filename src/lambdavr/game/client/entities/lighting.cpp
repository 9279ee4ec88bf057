#include "lambdavr/game/client/entities/lighting.h"

#include <algorithm>

namespace fl::client {
namespace {

float brightestOf(Vec3 colour) {
    return std::max({colour.r, colour.g, colour.b});
}

bool isSunlit(const LightProbe::Surroundings& around, Vec3 point) {
    constexpr float kReachUnits = 8192;
    if (brightestOf(around.sky.lightColour) <= 0 || around.sky.lightDirection == Vec3(0)) return false;
    const goldsrc::MapTexture* texture =
        world::traceTexture({around.world}, point, point - around.sky.lightDirection * kReachUnits);
    return texture != nullptr && texture->kind == goldsrc::TextureKind::Sky;
}

std::optional<world::SurfaceHit> floorFrom(const LightProbe::Surroundings& around, Vec3 start, Vec3 towards) {
    constexpr float kReachUnits = 2048;
    return world::traceLitFace(around.world, start, start + towards * kReachUnits);
}

Vec3 lightOn(const LightProbe::Surroundings& around, const std::optional<world::SurfaceHit>& floor) {
    return world::lightOn(around.world, floor, around.styles).value_or(Vec3(0));
}

// Light leans away from the brighter side of the floor.
Vec3 leaningDirection(const LightProbe::Surroundings& around, Vec3 start, Vec3 towards) {
    constexpr float kSpreadUnits = 16;
    Vec3 direction = towards;
    for (const Vec3& corner : {Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0)}) {
        const Vec3 light = lightOn(around, floorFrom(around, start + corner * kSpreadUnits, towards));
        direction -= corner * glm::dot(light, Vec3(1.0f / 3));
    }
    return glm::normalize(direction);
}

}  // namespace

scene::LightStyles lightStylesAt(const protocol::LightStyles& patterns, double time) {
    constexpr float kPerLetter = 22.0f / 256;  // So 'm' is a little over 1, as in GoldSrc.
    const auto tenths = static_cast<size_t>(std::max(time, 0.0) * 10);
    scene::LightStyles styles = scene::normalLightStyles();
    for (size_t style = 0; style < styles.size(); ++style) {
        const std::string& pattern = patterns[style];
        if (pattern.empty()) continue;
        const int letter = static_cast<unsigned char>(pattern[tenths % pattern.size()]) - 'a';
        styles[style] = static_cast<float>(std::max(letter, 0)) * kPerLetter;
    }
    return styles;
}

scene::ModelLight LightProbe::lightAt(const Surroundings& around, Vec3 origin, bool fromCeiling) {
    const Vec3 towards(0, 0, fromCeiling ? 1 : -1);
    const Vec3 start = origin - towards * 8.0f;  // An origin often lies just in the floor.
    if (origin_ != start) {
        origin_ = start;
        constexpr float kTexelUnits = 16;
        const float slack = std::min(glm::distance(around.head, start) / 32 - 1, kTexelUnits);
        if (!surveyedAt_ || !(glm::distance(*surveyedAt_, start) < slack)) {
            surveyedAt_ = start;
            sunlit_ = isSunlit(around, start);
            direction_ = sunlit_ ? glm::normalize(around.sky.lightDirection)
                                 : leaningDirection(around, start, towards);
        }
        if (!sunlit_) floor_ = floorFrom(around, start, towards);
    }

    constexpr float kDirectShare = 0.9f;
    const Vec3 light = glm::min(sunlit_ ? around.sky.lightColour / 255.0f : lightOn(around, floor_), 1.0f);
    const float strength = brightestOf(light);
    return {.direction = direction_,
            .colour = strength > 0 ? light / strength : Vec3(1),
            .ambient = strength * (1 - kDirectShare),
            .direct = strength * kDirectShare};
}

}  // namespace fl::client
