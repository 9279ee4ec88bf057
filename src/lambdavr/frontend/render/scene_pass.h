// A render pass of the scene. Its depth and multisampled colour never leave a tiled GPU's tile memory.
#pragma once

#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::render {

class ScenePass {
public:
    struct Targets {
        VkExtent2D size{};  // From the top left corner.
        VkImageView colour = nullptr;
        VkImageView depth = nullptr;      // May be null.
        const void* foveation = nullptr;  // Vulkan's description of the shading rates or density map, if any.
    };

    ScenePass(const gpu::Device& device, const RendererOptions& options, VkSampleCountFlagBits samples);

    // Clears only the depth. End it with vkCmdEndRendering, which resolves into the targets.
    void begin(VkCommandBuffer commands, const Targets& targets) const;

private:
    VkRenderingAttachmentInfo colourFor(VkCommandBuffer commands, VkImageView target) const;
    VkRenderingAttachmentInfo depthFor(VkCommandBuffer commands, VkImageView target) const;

    uint32_t viewMask_;
    gpu::Texture depth_;
    gpu::Texture multisampled_;  // None with one sample.
};

}  // namespace fl::render
