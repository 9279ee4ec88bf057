#include "lambdavr/frontend/render/probes.h"

#include <algorithm>

#include "lambdavr/frontend/render/head.h"
#include "lambdavr/link/scene/hud_placement.h"
#include "lambdavr/link/scene/rays.h"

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

bool isBehindHud(const scene::Hud& hud, const std::array<Eye, 2>& eyes, Vec3 point) {
    constexpr float kMarginPixels = 8;
    if (hud.quads.empty() || hud.distance <= 0) return false;
    const Mat3 placed = scene::placementOf(hud, Head(eyes).pose());
    return std::ranges::any_of(eyes, [&](const Eye& eye) {
        const Mat3 fromEye(placed[0], placed[1], placed[2] - eye.pose.position);
        const Vec3 crossing = glm::inverse(fromEye) * (point - eye.pose.position);
        const Vec3 pixel(Vec2(crossing) / crossing.z, 0);
        return std::ranges::any_of(hud.quads, [&](const scene::Quad& quad) {
            return Box{quad.corners[0].position, quad.corners[2].position}
                .grownBy(kMarginPixels)
                .overlaps({pixel, pixel});
        });
    });
}

// The point on a plain, opaque face that is the first thing along the ray.
std::optional<Vec3> pointSeen(const scene::Scene& scene, Vec3 eye, Vec3 direction) {
    const auto hit = scene::traceRay(scene, eye, eye + glm::normalize(direction) * kFarthestUnits);
    if (!hit || hit->kind != goldsrc::TextureKind::Plain || hit->blend != scene::Blend::Opaque)
        return std::nullopt;
    if (isCovered(scene, eye, hit->point)) return std::nullopt;
    return hit->point;
}

std::optional<Probe> probeAt(const scene::Scene& scene, const Eye& left, const Eye& right, IVec2 eyeSize,
                             Vec2 leftPixel) {
    const Vec3 ray = rayThrough(left, eyeSize, leftPixel);
    const std::optional<Vec3> point = pointSeen(scene, left.pose.position, ray);
    if (!point) return std::nullopt;

    const std::optional<Vec3> again = pointSeen(scene, right.pose.position, *point - right.pose.position);
    if (!again || glm::distance(*point, *again) > 1) return std::nullopt;

    if (isBehindHud(scene.hud, {left, right}, *point)) return std::nullopt;

    const Vec2 rightPixel = pixelOf(right, eyeSize, *point);
    if (rightPixel != glm::clamp(rightPixel, Vec2(0), Vec2(eyeSize))) return std::nullopt;
    return Probe{leftPixel, rightPixel, glm::distance(*point, left.pose.position) / glm::length(ray)};
}

}  // namespace

std::vector<Probe> traceProbes(const scene::Scene& scene, const Eye& left, const Eye& right, IVec2 eyeSize,
                               IVec2 grid) {
    // Disparity is measured on a block of pixels, and a block across the edge of something has two.
    const auto sameDisparityAt = [&](const Probe& probe, Vec2 offset) {
        const std::optional<Probe> corner = probeAt(scene, left, right, eyeSize, probe.leftPixel + offset);
        return corner && glm::distance(corner->rightPixel, probe.rightPixel + offset) < 0.75f;
    };
    const std::array<Vec2, 4> corners{{{-6, -6}, {6, -6}, {-6, 6}, {6, 6}}};

    std::vector<Probe> probes;
    for (int cell = 0; cell < grid.x * grid.y; ++cell) {
        const Vec2 share = (Vec2(cell % grid.x, cell / grid.x) + 0.5f) / Vec2(grid);
        const std::optional<Probe> probe =
            probeAt(scene, left, right, eyeSize, glm::floor(share * Vec2(eyeSize)) + 0.5f);
        if (probe &&
            std::ranges::all_of(corners, [&](Vec2 corner) { return sameDisparityAt(*probe, corner); })) {
            probes.push_back(*probe);
        }
    }
    return probes;
}

}  // namespace fl::render
