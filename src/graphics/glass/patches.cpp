#include "graphics/glass/patches.h"

#include <algorithm>
#include <cmath>

namespace fl::glass {
namespace {

// With fewer, the straight segments between samples show as facets.
constexpr float kSamplesPerDetail = 3;

// Large enough for a window at the finest step. They bound the patches of an absurd pane.
constexpr float kMaxFaceSteps = 160;
constexpr float kMaxSideSteps = 240;

}  // namespace

TexelRect PatchPacker::take(IVec2 size) {
    if (next_.x + size.x > kPatchColumns) next_ = {0, extent_.y};
    const TexelRect taken{next_, size};
    next_.x += size.x;
    extent_ = glm::max(extent_, taken.end());
    return taken;
}

PanePatches placePatches(PaneBlock& block, float texelsPerPx, float detailPx, PatchPacker& packer) {
    const auto stepFor = [&](float frost) {
        const float step = detailPx * std::min(std::exp2(frost) / kSamplesPerDetail, 1.5f);
        return std::max(step, 2 / texelsPerPx);
    };

    // Samples lie on the edges too, so a patch is never read outside its own texels.
    const Vec2 faceSteps =
        glm::clamp(glm::ceil(2.0f * block.halfSize / stepFor(block.frost)), 1.0f, kMaxFaceSteps);
    const TexelRect face = packer.take(IVec2(faceSteps) + 1);
    block.faceCentre = Vec2(face.corner) + Vec2(face.size) / 2.0f;
    block.faceDensity = faceSteps / (2.0f * block.halfSize);

    // The rim is four strips, one under the other. Each runs from the middle of the top or bottom, round
    // a corner, to the middle of a side. Its rows crowd toward the outline, where the highlight is.
    const Vec2 straight = glm::max(block.halfSize - block.radius, 0.001f);
    const Vec2 sideSteps = glm::clamp(glm::ceil(straight / stepFor(block.bandFrost)), 1.0f, kMaxSideSteps);
    block.cornerColumns = std::clamp(std::ceil(2.5f * std::sqrt(block.radius * texelsPerPx)), 2.0f, 32.0f);
    block.rimRows = std::clamp(std::ceil(3.8f * std::sqrt(block.band * texelsPerPx)), 3.0f, 32.0f);
    const TexelRect rim =
        packer.take(IVec2(sideSteps.x + block.cornerColumns + sideSteps.y + 1, 4 * block.rimRows));
    block.rimOrigin = Vec2(rim.corner) + Vec2(sideSteps.x, 0) + 0.5f;
    block.rimDensity = sideSteps / straight;
    return {face, rim};
}

}  // namespace fl::glass
