// Ground truth for a stereo pair: where points that the left eye sees must appear to the right eye.
#pragma once

#include <vector>

#include "lambdavr/frontend/render/eye.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::render {

// Pixel positions are those of pixelOf.
struct Probe {
    Vec2 leftPixel;
    Vec2 rightPixel;
    float depth = 0;  // Along the left eye's axis, in map units.
};

// Traces a grid of rays from the left eye into the world and its brush entities. It keeps those that end on
// an opaque face which both eyes see, with no model, sprite or glass in the way.
std::vector<Probe> traceProbes(const scene::Scene& scene, const Eye& left, const Eye& right, IVec2 eyeSize,
                               IVec2 grid = {10, 8});

}  // namespace fl::render
