// A studio model as posed triangles, sorted into the pieces that hang together.
#pragma once

#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/avatar/hands/limbs.h"

namespace fl::hands {

struct Triangle {
    std::array<Vec3, 3> corners;
    std::array<uint8_t, 3> bones{};
    int texture = 0;
    bool usual = false;  // Of its part's first variant.
    bool hidden = false;

    float area() const;
    Vec3 nearestTo(Vec3 point) const;
    bool isCrossedBy(Vec3 from, Vec3 to) const;
};

// Counted through all parts, variants and meshes.
std::vector<Triangle> trianglesOf(const goldsrc::StudioModel& model, const world::Bones& bones);

// Triangles that share corners, whichever meshes they are in.
struct Shell {
    std::vector<Triangle*> triangles;
    BoneSet bones;
    Box bounds;
};

std::vector<Shell> shellsOf(std::vector<Triangle>& triangles);

// A copy that takes the same bones, bodies and skins, and has no animation. Throws if it is too large to
// write.
goldsrc::ModelPtr withoutTriangles(const goldsrc::Model& model, const std::vector<bool>& hidden);

}  // namespace fl::hands
