// How host and guest both reckon where a moving thing is.
#pragma once

#include "goldsrc/world/angles.h"

namespace fl::protocol {

// Each angle goes the shorter way round.
inline world::Placement between(const world::Placement& from, const world::Placement& to, float share) {
    Vec3 turn;
    for (int axis = 0; axis < 3; ++axis) turn[axis] = world::angleBetween(from.angles[axis], to.angles[axis]);
    return {from.origin + (to.origin - from.origin) * share, from.angles + turn * share};
}

inline Vec3 toMap(const world::Placement& frame, Vec3 local) {
    return frame.origin + (frame.rotated() ? world::matrixOf(frame.angles) * local : local);
}

// Where a point that is fixed to something goes when that moves.
inline Vec3 carried(Vec3 point, const world::Placement& from, const world::Placement& to) {
    return toMap(to, from.toLocal(point));
}

// To the left, about the vertical.
inline Vec3 turned(Vec3 vector, float degrees) {
    return degrees == 0 ? vector : world::matrixOf({0, degrees, 0}) * vector;
}

}  // namespace fl::protocol
