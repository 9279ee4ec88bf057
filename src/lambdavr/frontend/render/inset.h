// Foveation that draws fewer pixels: the whole view at half size, and an inset at full density round the
// gaze.
#pragma once

#include <optional>
#include <span>

#include "core/base/image.h"
#include "graphics/gpu/vulkan.h"
#include "lambdavr/frontend/render/eye.h"
#include "lambdavr/link/scene/quads.h"

namespace fl::render {

constexpr float kInsetDegrees = 25;

// The share of its width and height, at each side, over which it fades out. inset_edge.vert has it too.
constexpr float kInsetEdgeShare = 0.05f;

// Below a scale of 1, in multiples of 16: an Adreno stores any other rectangle slowly.
VkExtent2D shrunk(VkExtent2D size, float scale);

// The size of an image that holds any inset of eyes of that size.
inline VkExtent2D roomForInset(VkExtent2D eyeSize) {
    return shrunk(eyeSize, 2.0f / 3);
}

// A rectangle of each eye's picture. Its pixels are exactly those that the picture would have at full size.
struct Inset {
    VkExtent2D fullSize{};
    VkExtent2D size{};
    std::array<IVec2, 2> corners;  // At the top left, for each eye.

    // What the whole view is drawn at.
    VkExtent2D surroundSize() const { return shrunk(fullSize, 0.5f); }

    Fov partOf(const Fov& whole, size_t view) const;
};

// `gaze` is a direction in the head's axes. Without one, the inset lies straight ahead and holds the HUD too.
Inset placeInset(VkExtent2D fullSize, std::span<const Eye> eyes, const std::optional<Vec3>& gaze,
                 const scene::Hud& hud);

// One eye at full size, as a compositor shows it. The alpha of `sharp` is not premultiplied.
Image composeInset(const Inset& inset, size_t view, const Image& surround, const Image& sharp);

}  // namespace fl::render
