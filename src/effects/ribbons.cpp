#include "effects/ribbons.h"

#include <algorithm>
#include <cmath>

namespace fl::effects {
namespace {

// Sprites do not wrap, so a quad ends wherever the picture does.
void addBetween(std::vector<scene::Quad>& quads, const scene::Picture& picture, const Rung& from,
                const Rung& to) {
    constexpr int kMostRepeats = 256;
    const float run = to.v - from.v;
    float start = 0;
    for (int repeat = 0; repeat < kMostRepeats && start < 1 && quads.size() < kMaxQuads; ++repeat) {
        const float base = std::floor(from.v) + static_cast<float>(repeat);
        const float end = run > 0 ? std::min((base + 1 - from.v) / run, 1.0f) : 1;
        const auto corner = [&](float share, bool right) {
            return scene::Corner{
                right ? glm::mix(from.right, to.right, share) : glm::mix(from.left, to.left, share),
                {right ? 1 : 0, from.v + run * share - base},
                scene::packedTint(right ? glm::mix(from.rightTint, to.rightTint, share)
                                        : glm::mix(from.leftTint, to.leftTint, share))};
        };
        quads.push_back(
            {picture, {corner(start, false), corner(start, true), corner(end, true), corner(end, false)}});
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
