// Both eyes as one viewer, so that culling and sorting happen once.
#pragma once

#include <array>
#include <span>

#include "render/eye.h"

namespace fl::render {

class Head {
public:
    // A bit for each side of the frustum that a box may still cross.
    using Sides = unsigned;
    static constexpr Sides kAllSides = 0b1111;
    static constexpr Sides kOutside = ~0u;

    explicit Head(std::span<const Eye> eyes);

    Vec3 position() const { return position_; }
    Quat orientation() const { return orientation_; }
    Vec3 forward() const { return forward_; }
    Vec3 right() const { return right_; }

    // Every eye is within this distance of the position.
    float radius() const { return radius_; }

    // Tests `box` against those `sides` of a frustum that holds every eye's. Returns kOutside, or the sides
    // that the box crosses: what lies within it needs testing against only those.
    Sides clip(const Box& box, Sides sides = kAllSides) const {
        const Vec3 centre = box.centre();
        const Vec3 half = box.max - centre;
        for (unsigned side = 0; side < planes_.size(); ++side) {
            if ((sides >> side & 1) == 0) continue;
            const Vec3 inward(planes_[side]);
            const float height = glm::dot(inward, centre) - planes_[side].w;
            const float reach = glm::dot(glm::abs(inward), half);
            if (height < -reach) return kOutside;
            if (height > reach) sides &= ~(1u << side);
        }
        return sides;
    }

    float distanceSquaredTo(const Box& box) const {
        const Vec3 gap = glm::clamp(position_, box.min, box.max) - position_;
        return glm::dot(gap, gap);
    }

private:
    Vec3 position_;
    Quat orientation_;
    Vec3 forward_;
    Vec3 right_;
    float radius_ = 0;
    std::array<Vec4, 4> planes_;  // The inward normal and its distance. All zero lets everything pass.
};

}  // namespace fl::render
