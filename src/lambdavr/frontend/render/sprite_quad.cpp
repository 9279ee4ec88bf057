#include "lambdavr/frontend/render/sprite_quad.h"

#include <cmath>

#include "goldsrc/world/angles.h"

namespace fl::render {
namespace {

using goldsrc::SpriteFacing;

struct Axes {
    Vec3 right;
    Vec3 up;
};

Axes axesOf(const scene::SpriteInstance& sprite, const Head& head) {
    const SpriteFacing facing = sprite.model->sprite->facing;
    if (facing == SpriteFacing::Oriented) {
        const world::Directions directions = world::directionsOf(sprite.angles);
        return {directions.right, directions.up};
    }

    // Straight above or below the head, no direction is level.
    constexpr float kLeastUnits = 1e-3f;
    const Vec3 sight = sprite.origin - head.position();
    const float across = glm::length(Vec2(sight));
    const Vec3 right = across > kLeastUnits ? Vec3(sight.y, -sight.x, 0) / across : head.right();
    if (facing == SpriteFacing::ParallelUpright || facing == SpriteFacing::FacingUpright) {
        return {right, {0, 0, 1}};
    }

    const Vec3 up = glm::cross(right, sight) / glm::max(glm::length(sight), kLeastUnits);
    const float roll = glm::radians(sprite.angles.z);
    return {right * std::cos(roll) + up * std::sin(roll), up * std::cos(roll) - right * std::sin(roll)};
}

}  // namespace

std::array<Vec3, 4> cornersOf(const scene::SpriteInstance& sprite, const Head& head) {
    const goldsrc::SpriteFrame& frame = sprite.model->sprite->frames[sprite.frame];
    const Axes axes = axesOf(sprite, head);
    const Vec2 offset = Vec2(frame.topLeft) * sprite.scale;
    const Vec3 topLeft = sprite.origin + axes.right * offset.x + axes.up * offset.y;
    const Vec3 width = axes.right * (static_cast<float>(frame.image.width) * sprite.scale);
    const Vec3 height = axes.up * (static_cast<float>(frame.image.height) * sprite.scale);
    return {topLeft, topLeft + width, topLeft + width - height, topLeft - height};
}

}  // namespace fl::render
