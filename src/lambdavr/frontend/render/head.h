// Both eyes as one viewer, so that culling and sorting happen once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "lambdavr/frontend/render/eye.h"

namespace fl::render {

class Head {
public:
    enum class Place { Outside, Crossing, Inside };

    explicit Head(std::span<const Eye> eyes);

    Vec3 position() const { return position_; }
    Quat orientation() const { return orientation_; }
    Pose pose() const { return {orientation_, position_}; }
    Vec3 forward() const { return forward_; }
    Vec3 right() const { return right_; }

    // Every eye is within this distance of the position.
    float radius() const { return radius_; }

    // Where `box` is in a frustum that holds every eye's.
    Place placeOf(const Box& box) const {
        const Vec3 centre = box.centre();
        const Vec3 half = box.max - centre;
        const Four height = inward_[0] * centre.x + inward_[1] * centre.y + inward_[2] * centre.z - distance_;
        const Four reach = magnitude_[0] * half.x + magnitude_[1] * half.y + magnitude_[2] * half.z;
        const auto any = [](auto truths) {
            const auto halves = std::bit_cast<std::array<uint64_t, 2>>(truths);
            return (halves[0] | halves[1]) != 0;
        };
        if (any(height < -reach)) return Place::Outside;
        return any(height < reach) ? Place::Crossing : Place::Inside;
    }

    bool mayShow(const Box& box) const { return placeOf(box) != Place::Outside; }

    float distanceSquaredTo(const Box& box) const {
        const Vec3 gap = glm::clamp(position_, box.min, box.max) - position_;
        return glm::dot(gap, gap);
    }

private:
    using Four [[gnu::vector_size(16)]] = float;  // One for each side of the frustum.

    Vec3 position_;
    Quat orientation_;
    Vec3 forward_;
    Vec3 right_;
    float radius_ = 0;

    // The sides' planes, axis by axis. All zero lets everything pass.
    Four inward_[3]{};
    Four magnitude_[3]{};
    Four distance_{};
};

}  // namespace fl::render
