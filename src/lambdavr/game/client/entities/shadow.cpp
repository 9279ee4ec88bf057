#include "lambdavr/game/client/entities/shadow.h"

#include "goldsrc/world/surfaces.h"

namespace fl::client {
namespace {

constexpr float kHighestUnits = 96;  // A model so far above the floor has none.
constexpr float kWidestUnits = 256;  // Anything wider is scenery.
constexpr float kSlackUnits = 8;
constexpr float kDarkness = 0.6f;
constexpr std::array<Vec2, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

}  // namespace

Vec3 Shadow::onFloor(Vec2 place) const {
    return {place, -floor_->heightOf({place, 0}) / floor_->normal.z};
}

void Shadow::findFloor(const goldsrc::Bsp& map, Vec3 foot, Vec2 reach) {
    constexpr Vec3 kStep(0, 0, 18);
    foot_ = foot;
    floor_.reset();
    const auto hit = world::traceSurface({map}, foot + kStep, foot - Vec3(0, 0, kHighestUnits));
    if (!hit) return;
    const goldsrc::Face& face = map.faces[hit->face];
    if (face.plane.normal.z < 0.7f || map.textureOf(face).kind == goldsrc::TextureKind::Sky) return;
    floor_ = face.plane;
    for (size_t corner = 0; corner < kCorners.size(); ++corner) {
        const Vec3 point = onFloor(Vec2(foot) + kCorners[corner] * reach / 2.0f);
        supported_[corner] = world::traceSurface({map}, point + kStep, point - Vec3(0, 0, 2)).has_value();
    }
}

void Shadow::cast(const Box& bounds, const scene::Picture& picture, scene::Scene& scene) {
    const Vec2 size = bounds.size();
    if (!(glm::length(size) < kWidestUnits)) return;
    const Vec2 reach = size * 0.6f + 3.0f;
    const Vec3 foot(Vec2(bounds.centre()), bounds.min.z);
    if (!foot_ || glm::distance(*foot_, foot) > kSlackUnits) findFloor(scene.assets->world(), foot, reach);
    if (!floor_) return;

    const float darkness = kDarkness * confine(1 - floor_->heightOf(foot) / kHighestUnits, 0.0f, 1.0f);
    scene::Quad& quad = scene.shadows.emplace_back(scene::Quad{picture});
    for (size_t corner = 0; corner < kCorners.size(); ++corner) {
        quad.corners[corner] = {onFloor(Vec2(foot) + kCorners[corner] * reach) + Vec3(0, 0, 0.1f),
                                kCorners[corner] / 2.0f + 0.5f,
                                scene::packedTint({0, 0, 0, supported_[corner] ? darkness : 0})};
    }
}

}  // namespace fl::client
