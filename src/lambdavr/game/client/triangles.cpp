#include "lambdavr/game/client/triangles.h"

#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::client::inline FL_WIDTH {

using abi::Primitive;
using abi::RenderMode;

void Triangles::start(std::vector<scene::Quad>* quads, bool onHud) {
    quads_ = quads;
    onHud_ = onHud;
    mode = RenderMode::Normal;
    picture = world_.models.white();
    colour = Vec4(1);
    brightness = 1;
    twoSided = false;
}

void Triangles::begin(Primitive primitive) {
    primitive_ = primitive;
    corners_.clear();
}

void Triangles::add(Vec3 point) {
    const float opacity = mode == RenderMode::Normal ? 1 : colour.a;
    const bool adds = mode == RenderMode::Additive || mode == RenderMode::Glow;
    corners_.push_back(
        {point, uv, scene::packedTint({Vec3(colour) * brightness * opacity, adds ? 0 : opacity})});
}

// The front is the side from which the corners run clockwise.
void Triangles::addFace(size_t first, size_t second, size_t third, size_t fourth) {
    const Vec3 origin = corners_[first].position;
    const Vec3 back = glm::cross(corners_[second].position - origin, corners_[third].position - origin);
    if (!twoSided && !onHud_ && glm::dot(back, world_.head - origin) > 0) return;
    quads_->push_back({picture,
                       {corners_[first], corners_[second], corners_[third], corners_[fourth]},
                       mode == RenderMode::Normal});
}

// About a pixel wide.
void Triangles::addLine(const scene::Corner& from, const scene::Corner& to) {
    scene::Quad quad{picture, {from, from, to, to}, mode == RenderMode::Normal};
    for (size_t index = 0; scene::Corner & corner : quad.corners) {
        const Vec3 sight = onHud_ ? Vec3(0, 0, 0.5f) : (corner.position - world_.head) / 1000.0f;
        const Vec3 across = glm::cross(effects::directionOf(to.position - from.position), sight);
        corner.position += index == 0 || index == 3 ? across : -across;
        ++index;
    }
    quads_->push_back(quad);
}

void Triangles::end() {
    const size_t count = quads_ != nullptr ? corners_.size() : 0;
    for (size_t last = 1; last < count; ++last) {
        switch (primitive_) {
            case Primitive::Triangles:
                if (last % 3 == 2) addFace(last - 2, last - 1, last, last);
                break;
            case Primitive::Fan:
            case Primitive::Polygon:
                if (last >= 2) addFace(0, last - 1, last, last);
                break;
            case Primitive::Quads:
                if (last % 4 == 3) addFace(last - 3, last - 2, last - 1, last);
                break;
            case Primitive::Lines:
                if (last % 2 == 1) addLine(corners_[last - 1], corners_[last]);
                break;
            case Primitive::Strip:
                if (last >= 2) addFace(last - 2 + last % 2, last - 1 - last % 2, last, last);
                break;
            case Primitive::QuadStrip:
                if (last >= 3 && last % 2 == 1) addFace(last - 3, last - 2, last, last - 1);
                break;
        }
    }
    corners_.clear();
}

}  // namespace fl::client::inline FL_WIDTH
