// Vectors, boxes and rigid poses. Everything starts at zero, or as the identity.
#pragma once

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

namespace fl {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using IVec2 = glm::ivec2;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using Quat = glm::quat;

constexpr float kPi = 3.14159265358979323846f;

// A clamp for numbers from outside, which may be anything: NaN becomes `low`.
template <typename Number>
constexpr Number confine(Number value, Number low, Number high) {
    return value > low ? glm::min(value, high) : low;
}

// An axis-aligned box.
struct Box {
    Vec3 min;
    Vec3 max;

    Vec3 size() const { return max - min; }
    Vec3 centre() const { return (min + max) * 0.5f; }
    Box movedBy(Vec3 offset) const { return {min + offset, max + offset}; }
    Box grownBy(float margin) const { return {min - margin, max + margin}; }
    Box joinedWith(const Box& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }

    // Boxes that only touch count as overlapping.
    bool overlaps(const Box& other) const {
        return min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z &&  //
               max.x >= other.min.x && max.y >= other.min.y && max.z >= other.min.z;
    }
};

// A rotation followed by a translation.
struct Pose {
    Quat orientation;
    Vec3 position;

    Vec3 operator*(Vec3 point) const { return orientation * point + position; }
    Pose operator*(const Pose& inner) const {
        return {orientation * inner.orientation, *this * inner.position};
    }

    Pose inverse() const {
        const Quat back = glm::conjugate(orientation);
        return {back, back * -position};
    }
};

// A view frustum that need not be symmetric: the angle of each side from the axis, in radians.
// Left and down are negative.
struct Fov {
    float left = 0;
    float right = 0;
    float up = 0;
    float down = 0;
};

}  // namespace fl
