// What a line of sight meets in a Scene.
#pragma once

#include <optional>

#include "lambdavr/link/scene/scene.h"

namespace fl::scene {

struct RayHit {
    Vec3 point;
    goldsrc::TextureKind kind = goldsrc::TextureKind::Plain;
    Blend blend = Blend::Opaque;
};

enum class Obstacles { All, OpaqueBrushes };

// The nearest face of the world or of a brush entity. Studio models and sprites do not count.
std::optional<RayHit> traceRay(const Scene& scene, Vec3 start, Vec3 end,
                               Obstacles obstacles = Obstacles::All);

// Whether the line passes through the box.
bool crosses(const Box& box, Vec3 start, Vec3 end);

}  // namespace fl::scene
