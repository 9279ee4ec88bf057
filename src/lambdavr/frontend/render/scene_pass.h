// The one render pass of a frame. Its depth and multisampled colour never leave a tiled GPU's tile memory.
#pragma once

#include <optional>

#include "lambdavr/frontend/render/foveation.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::render {

class ScenePass {
public:
    ScenePass(const gpu::Device& device, const RendererOptions& options);

    // Clears only the depth. End it with vkCmdEndRendering, which resolves into `target`.
    void begin(VkCommandBuffer commands, uint32_t slot, std::span<const Eye> eyes, VkImageView target,
               const HeadsetFrame& headset);

private:
    VkRenderingAttachmentInfo colourFor(VkCommandBuffer commands, VkImageView target) const;
    VkRenderingAttachmentInfo depthFor(VkCommandBuffer commands, VkImageView target) const;

    uint32_t viewMask_;
    gpu::Foveation foveation_;
    std::optional<ShadingRates> rates_;
    gpu::Texture depth_;
    gpu::Texture multisampled_;  // None with one sample.
};

}  // namespace fl::render
