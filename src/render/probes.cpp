#include "render/probes.h"

#include <algorithm>

#include "scene/rays.h"

namespace fl::render {
namespace {

constexpr float kFarthestUnits = 32768;

bool isCovered(const scene::Scene& scene, Vec3 eye, Vec3 point) {
    const auto studioCovers = [&](const scene::StudioInstance& one) {
        return scene::crosses(one.bounds, eye, point);
    };
    const auto spriteCovers = [&](const scene::SpriteInstance& one) {
        const float reach = glm::length(Vec2(one.model->sprite->size)) * one.scale * 0.5f;
        return scene::crosses(Box{one.origin, one.origin}.grownBy(reach), eye, point);
    };
    return std::ranges::any_of(scene.studioModels, studioCovers) ||
           std::ranges::any_of(scene.sprites, spriteCovers);
}

// The point on a plain, opaque face that is the first thing along the ray.
std::optional<Vec3> pointSeen(const scene::Scene& scene, Vec3 eye, Vec3 direction) {
    const auto hit = scene::traceRay(scene, eye, eye + glm::normalize(direction) * kFarthestUnits);
    if (!hit || hit->kind != goldsrc::TextureKind::Plain || hit->blend != scene::Blend::Opaque)
        return std::nullopt;
    if (isCovered(scene, eye, hit->point)) return std::nullopt;
    return hit->point;
}

}  // namespace

std::vector<Probe> traceProbes(const scene::Scene& scene, const Eye& left, const Eye& right, IVec2 eyeSize,
                               IVec2 grid) {
    std::vector<Probe> probes;
    for (int cell = 0; cell < grid.x * grid.y; ++cell) {
        const Vec2 share = (Vec2(cell % grid.x, cell / grid.x) + 0.5f) / Vec2(grid);
        const Vec2 leftPixel = glm::floor(share * Vec2(eyeSize)) + 0.5f;
        const Vec3 ray = rayThrough(left, eyeSize, leftPixel);
        const std::optional<Vec3> point = pointSeen(scene, left.pose.position, ray);
        if (!point) continue;

        const std::optional<Vec3> again = pointSeen(scene, right.pose.position, *point - right.pose.position);
        if (!again || glm::distance(*point, *again) > 1) continue;

        const Vec2 rightPixel = pixelOf(right, eyeSize, *point);
        if (rightPixel != glm::clamp(rightPixel, Vec2(0), Vec2(eyeSize))) continue;
        probes.push_back(
            {leftPixel, rightPixel, glm::distance(*point, left.pose.position) / glm::length(ray)});
    }
    return probes;
}

}  // namespace fl::render
