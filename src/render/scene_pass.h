// The one render pass of a frame. Its depth and multisampled colour never leave a tiled GPU's tile memory.
#pragma once

#include "gpu/texture.h"
#include "render/renderer.h"

namespace fl::render {

class ScenePass {
public:
    ScenePass(const gpu::Device& device, const Settings& settings);

    // Clears only the depth. End it with vkCmdEndRendering, which resolves into `target`.
    void begin(VkCommandBuffer commands, VkImageView target) const;

private:
    uint32_t viewMask_;
    gpu::Texture depth_;
    gpu::Texture multisampled_;  // None with one sample.
};

}  // namespace fl::render
