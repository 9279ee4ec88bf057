#include "graphics/glass/joins.h"

#include <algorithm>
#include <cmath>

namespace fl::glass {
namespace {

constexpr float kShortestStepPx = 1;

// Borders that lie on one another must not count as covering each other.
constexpr float kCoveredPx = 0.02f;

float depthInside(const RoundRect& shape, Vec2 point) {
    const Vec2 beyond = glm::abs(point - shape.centre()) - shape.size / 2.0f + shape.radius;
    return shape.radius - glm::length(glm::max(beyond, 0.0f)) - std::min(std::max(beyond.x, beyond.y), 0.0f);
}

// `share` runs from 0 to 1. An arc is at most a quarter of a circle.
Vec2 pointOn(const BorderPiece& piece, float share) {
    const Vec2 onChord = glm::mix(piece.from, piece.to, share);
    return piece.radius > 0 ? piece.centre + glm::normalize(onChord - piece.centre) * piece.radius : onChord;
}

// Four corners and four sides, clockwise as seen with y down.
std::array<BorderPiece, 8> borderOf(const RoundRect& shape) {
    std::array<BorderPiece, 8> pieces;
    Vec2 outward(0, -1);
    for (size_t side = 0; side < 4; ++side) {
        const Vec2 along(-outward.y, outward.x);
        const Vec2 inner = shape.size / 2.0f - shape.radius;
        const Vec2 centre = shape.centre() + (outward + along) * inner;
        const Vec2 cornerStart = centre + outward * shape.radius;
        pieces[2 * side] = {cornerStart - 2.0f * along * inner, cornerStart};
        pieces[2 * side + 1] = {cornerStart, centre + along * shape.radius, centre, shape.radius};
        outward = along;
    }
    return pieces;
}

// Adds the stretches of `piece` that lie inside none of `shapes`.
void addUncovered(const BorderPiece& piece, std::span<const RoundRect> shapes,
                  std::vector<BorderPiece>& border) {
    const auto depthAt = [&](float share) {
        const Vec2 point = pointOn(piece, share);
        float deepest = 0;  // It lies on its own shape's border.
        for (const RoundRect& shape : shapes) deepest = std::max(deepest, depthInside(shape, point));
        return deepest - kCoveredPx;
    };
    const auto add = [&](float first, float last) {
        border.push_back({pointOn(piece, first), pointOn(piece, last), piece.centre, piece.radius});
    };

    const float length = std::max(glm::distance(piece.from, piece.to), kShortestStepPx);
    float start = 0;
    float depth = depthAt(0);
    for (float share = 0; share < 1;) {
        const bool covered = depth > 0;
        float low = share;
        share = std::min(share + std::max(depth / 2, kShortestStepPx) / length, 1.0f);
        depth = depthAt(share);
        if (covered == (depth > 0)) continue;

        float high = share;
        for (int halving = 0; halving < 8; ++halving) {
            const float middle = (low + high) / 2;
            (covered == (depthAt(middle) > 0) ? low : high) = middle;
        }
        if (!covered) add(start, low);
        start = high;
    }
    if (depth <= 0) add(start, 1);
}

}  // namespace

bool touch(const RoundRect& a, const RoundRect& b) {
    const RoundRect reach{a.corner - b.size / 2.0f, a.size + b.size, a.radius + b.radius};
    return depthInside(reach, b.centre()) > -0.5f;
}

std::vector<BorderPiece> grownBorder(std::span<const RoundRect> shapes, const RoundRect& area) {
    std::vector<RoundRect> grown;
    for (const RoundRect& shape : shapes) grown.push_back(shape.grownBy(kFilletPx));

    std::vector<BorderPiece> border;
    for (const RoundRect& shape : grown) {
        for (BorderPiece piece : borderOf(shape)) {
            if (!area.overlaps({glm::min(piece.from, piece.to), glm::abs(piece.to - piece.from)})) continue;
            if (piece.radius == 0) {
                piece.from = glm::clamp(piece.from, area.corner, area.end());
                piece.to = glm::clamp(piece.to, area.corner, area.end());
            }
            addUncovered(piece, grown, border);
        }
    }
    return border;
}

}  // namespace fl::glass
