#include "lambdavr/link/scene/rays.h"

#include <algorithm>

#include "goldsrc/world/surfaces.h"

namespace fl::scene {

bool crosses(const Box& box, Vec3 start, Vec3 end) {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float step = end[axis] - start[axis];
        if (step == 0) {
            if (start[axis] < box.min[axis] || start[axis] > box.max[axis]) return false;
            continue;
        }
        const float atMin = (box.min[axis] - start[axis]) / step;
        const float atMax = (box.max[axis] - start[axis]) / step;
        enters = std::max(enters, std::min(atMin, atMax));
        leaves = std::min(leaves, std::max(atMin, atMax));
    }
    return enters <= leaves;
}

std::optional<RayHit> traceRay(const Scene& scene, Vec3 start, Vec3 end, Obstacles obstacles) {
    if (!scene.assets) return std::nullopt;

    // Each hit shortens the line, so the last is the nearest.
    std::optional<RayHit> nearest;
    const auto trace = [&](const goldsrc::Model& model, const Pose& pose, Blend blend) {
        const Pose back = pose.inverse();
        const Vec3 from = back * start;
        const Vec3 to = back * (nearest ? nearest->point : end);
        if (!crosses(model.bounds, from, to)) return;
        if (const auto hit = world::traceSurface({*model.bsp, model.submodel}, from, to)) {
            nearest = {pose * hit->point, model.bsp->textureOf(model.bsp->faces[hit->face]).kind, blend};
        }
    };
    trace(*scene.assets->models.front(), Pose{}, Blend::Opaque);
    for (const BrushInstance& brush : scene.brushes) {
        if (obstacles == Obstacles::OpaqueBrushes && brush.look.blend != Blend::Opaque) continue;
        trace(*brush.model, brush.pose, brush.look.blend);
    }
    return nearest;
}

}  // namespace fl::scene
