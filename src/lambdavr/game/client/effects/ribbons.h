// Strips of quads, for beams and tracers. They face the head's position, so both eyes see the same thing.
#pragma once

#include <span>

#include "lambdavr/link/scene/quads.h"

namespace fl::effects {

// Once a frame's list is this long, strips add no more to it. A single beam can ask for a quarter as many.
constexpr size_t kMaxQuads = 65536;

// A line across a strip. The picture's u runs from `left` to `right`, and it repeats along `v`.
struct Rung {
    Vec3 left;
    Vec3 right;
    float v = 0;
    Vec4 leftTint;
    Vec4 rightTint;
};

void addStrip(std::vector<scene::Quad>& quads, const scene::Picture& picture, std::span<const Rung> rungs);

// A point on a ribbon's middle line.
struct Knot {
    Vec3 point;
    float v = 0;
    Vec4 tint;
};

void addRibbon(std::vector<scene::Quad>& quads, const scene::Picture& picture, std::span<const Knot> knots,
               float halfWidth, Vec3 head);

// Of length 1, or zero if `vector` is.
inline Vec3 directionOf(Vec3 vector) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : Vec3(0);
}

}  // namespace fl::effects
