#include "lambdavr/game/client/effects/ribbons.h"

#include <algorithm>
#include <cmath>

namespace fl::effects {
namespace {

// The left and the right corner, without their place in the picture.
using Edge = std::array<scene::Corner, 2>;

Edge edgeOf(const Vec3& left, const Vec3& right, const Vec4& leftTint, const Vec4& rightTint) {
    const Rgba8 tint = scene::packedTint(leftTint);
    return {
        {{left, {0, 0}, tint}, {right, {1, 0}, rightTint == leftTint ? tint : scene::packedTint(rightTint)}}};
}

// Sprites do not wrap, so a quad ends wherever the picture does.
[[gnu::flatten]] void addBetween(std::vector<scene::Quad>& quads, const scene::Picture& picture,
                                 const Rung& from, const Rung& to) {
    constexpr int kMostRepeats = 256;
    const float run = to.v - from.v;
    float start = 0;
    Edge first = edgeOf(from.left, from.right, from.leftTint, from.rightTint);
    for (int repeat = 0; repeat < kMostRepeats && start < 1 && quads.size() < kMaxQuads; ++repeat) {
        const float base = std::floor(from.v) + static_cast<float>(repeat);
        const float end = run > 0 ? std::min((base + 1 - from.v) / run, 1.0f) : 1;
        const Edge last = end == 1
                              ? edgeOf(to.left, to.right, to.leftTint, to.rightTint)
                              : edgeOf(glm::mix(from.left, to.left, end), glm::mix(from.right, to.right, end),
                                       glm::mix(from.leftTint, to.leftTint, end),
                                       glm::mix(from.rightTint, to.rightTint, end));
        auto& corners =
            quads.emplace_back(scene::Quad{picture, {first[0], first[1], last[1], last[0]}}).corners;
        corners[0].uv.y = corners[1].uv.y = from.v + run * start - base;
        corners[2].uv.y = corners[3].uv.y = from.v + run * end - base;
        first = last;
        start = end;
    }
}

}  // namespace

void addStrip(std::vector<scene::Quad>& quads, const scene::Picture& picture, std::span<const Rung> rungs) {
    for (size_t index = 1; index < rungs.size(); ++index)
        addBetween(quads, picture, rungs[index - 1], rungs[index]);
}

void addRibbon(std::vector<scene::Quad>& quads, const scene::Picture& picture, std::span<const Knot> knots,
               float halfWidth, Vec3 head) {
    Rung previous;
    for (size_t index = 0; index < knots.size(); ++index) {
        const Knot& knot = knots[index];
        const Vec3 along =
            knots[std::min(index + 1, knots.size() - 1)].point - knots[index > 0 ? index - 1 : 0].point;
        const Vec3 across = directionOf(glm::cross(along, knot.point - head)) * halfWidth;
        const Rung rung{knot.point - across, knot.point + across, knot.v, knot.tint, knot.tint};
        if (index > 0) addBetween(quads, picture, previous, rung);
        previous = rung;
    }
}

}  // namespace fl::effects
