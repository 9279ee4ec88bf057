// What there is to draw and where from, as plain data.
#pragma once

#include "glassd/spec/spec.h"
#include "graphics/glass/live_glass.h"
#include "graphics/glass/plan.h"

namespace fl::glassd {

constexpr float kUsualEyeOffsetMetres = 0.032f;

// Where a surface is in the room, and how that is known.
struct Placement {
    glass::Quad quad;
    std::string source = "none";
};

struct Scene {
    Spec spec;
    glass::LiveGlass liveGlass;         // It shows `spec`.
    std::vector<Placement> placements;  // One for each surface.
    float metresPerPx = glass::kDefaultMetresPerPx;

    Pose head{{}, {0, 1.1f, 0}};
    std::array<Vec3, 2> eyesInHead{{{-kUsualEyeOffsetMetres, 0, 0}, {kUsualEyeOffsetMetres, 0, 0}}};

    glass::Viewpoint viewpointOf(size_t surface) const {
        const bool stereo = liveGlass.surfaces()[surface].layout().eyes == 2;
        const auto eye = [&](size_t index) { return stereo ? head * eyesInHead[index] : head.position; };
        return {placements[surface].quad, {eye(0), eye(1)}, metresPerPx};
    }
};

}  // namespace fl::glassd
