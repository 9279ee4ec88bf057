// Where a picture is taken from, and how points in the map fall on it.
#pragma once

#include "core/base/math.h"

namespace fl::render {

// Nothing nearer to an eye is drawn: 2.5 cm at the usual scale. There is no far limit.
constexpr float kNearUnits = 1;

struct Eye {
    // In map units. The orientation takes the eye's axes (x right, y up, -z forward) to the map's (z up).
    Pose pose;
    Fov fov;
};

// From the map to Vulkan's clip space, with depth 1 at the near plane and 0 at infinity.
Mat4 clipFromMap(const Eye& eye);

// From the plane one unit in front of the eye to clip space: times xy, plus zw.
Vec4 clipFromTangent(const Fov& fov);

// Pixel positions run from (0, 0) at the top left corner to `size`, so a pixel's centre is at a half.
Vec2 pixelOf(const Eye& eye, IVec2 size, Vec3 point);

// The step in the map that moves one unit of depth along the ray through `pixel`.
Vec3 rayThrough(const Eye& eye, IVec2 size, Vec2 pixel);

// An eye's orientation for GoldSrc's view angles: pitch (down is positive), yaw and roll, in degrees.
Quat eyeOrientation(Vec3 viewAngles);

}  // namespace fl::render
