// Passes over one colour image, or a part of it.
#pragma once

#include "graphics/gpu/texture.h"

namespace fl::gpu {

// End it with vkCmdEndRendering.
void beginColourPass(VkCommandBuffer commands, VkImageView target, VkRect2D area, VkAttachmentLoadOp load,
                     VkClearColorValue clear = {});

// As generateMips, but only below the `changed` areas of mip 0. The rest of each mip is kept.
void updateMips(VkCommandBuffer commands, const Texture& texture, Use previous,
                std::span<const VkRect2D> changed);

}  // namespace fl::gpu
