// The visible face that a line meets: its texture, for footsteps and bullet hits, and its light, for models.
#pragma once

#include <optional>
#include <span>

#include "goldsrc/world/trace.h"

namespace fl::world {

struct SurfaceHit {
    int face = 0;
    Vec3 point;  // In the model's frame.
};

std::optional<SurfaceHit> traceSurface(const BrushModel& model, Vec3 start, Vec3 end);

// Null if the line meets no face.
const goldsrc::MapTexture* traceTexture(const BrushModel& model, Vec3 start, Vec3 end);

// The lightmap of the first lit face of the world between the two points, filtered, with 1 for a sample of
// 255 and before any gamma. `styleScales` has the brightness of each light style, 1 being normal; styles
// past its end count as 1. White if the map was never lit; nothing if the line meets no lit face.
std::optional<Vec3> traceLight(const Bsp& bsp, Vec3 start, Vec3 end, std::span<const float> styleScales);

// Its two halves, for a caller who asks about one place again and again.
std::optional<SurfaceHit> traceLitFace(const Bsp& bsp, Vec3 start, Vec3 end);
std::optional<Vec3> lightOn(const Bsp& bsp, const std::optional<SurfaceHit>& hit,
                            std::span<const float> styleScales);

// The light on the floor below `point`, which is what a model there is lit by. Black over nothing.
Vec3 lightAt(const Bsp& bsp, Vec3 point, std::span<const float> styleScales);

}  // namespace fl::world
