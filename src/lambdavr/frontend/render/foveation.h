// Foveation by a shading-rate attachment: every pixel is shaded around the gaze, and blocks of them beyond.
#pragma once

#include <span>

#include "graphics/gpu/buffer.h"
#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/render/eye.h"

namespace fl::render {

// As the attachment encodes them.
enum class Rate : uint8_t { Full = 0, TwoByTwo = 0b0101, FourByFour = 0b1010 };

constexpr float kFullRateDegrees = 25;
constexpr float kTwoByTwoDegrees = 45;

// Where one eye looks.
struct Fovea {
    Fov fov;
    Vec3 gaze;  // Of unit length, in the eye's axes.
};

// One rate for each `tile` of pixels, row by row. An Adreno takes one layer for both eyes, so a tile gets the
// finest rate that either wants.
void fillRates(std::span<const Fovea> foveas, IVec2 eyeSize, IVec2 tile, std::span<Rate> rates);

class ShadingRates {
public:
    ShadingRates(const gpu::Device& device, VkExtent2D eyeSize, uint32_t framesInFlight);

    // Outside any pass. Renews the rates if the size drawn, the gaze or the eyes' fields of view have
    // changed.
    const VkRenderingFragmentShadingRateAttachmentInfoKHR& follow(VkCommandBuffer commands, uint32_t slot,
                                                                  VkExtent2D drawn, std::span<const Eye> eyes,
                                                                  Vec3 gaze);

private:
    VkExtent2D tile_;
    gpu::Texture image_;
    std::vector<gpu::Buffer> staging_;  // For each frame in flight.
    VkRenderingFragmentShadingRateAttachmentInfoKHR attachment_;
    std::array<Fovea, 2> shown_{};
    IVec2 shownSize_;
};

}  // namespace fl::render
