#include "graphics/gpu/passes.h"

#include <algorithm>

namespace fl::gpu {
namespace {

// Fills the texels of `mip` that any part of `area` falls into.
VkImageBlit blitBelow(const VkRect2D& area, const TextureShape& shape, uint32_t mip) {
    const VkExtent2D above = mipSize(shape.size, mip - 1);
    const VkExtent2D size = mipSize(shape.size, mip);
    const auto end = [mip](int32_t start, uint32_t length, uint32_t limit) {
        return static_cast<int32_t>(std::min(((start + length - 1) >> mip) + 1, limit));
    };
    const auto source = [](int32_t at, uint32_t limit, uint32_t limitAbove) {
        return static_cast<int32_t>(std::cmp_equal(at, limit) ? limitAbove : 2 * at);
    };
    const VkOffset3D first{area.offset.x >> mip, area.offset.y >> mip, 0};
    const VkOffset3D last{end(area.offset.x, area.extent.width, size.width),
                          end(area.offset.y, area.extent.height, size.height), 1};
    return {.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip - 1, 0, shape.layers},
            .srcOffsets = {{2 * first.x, 2 * first.y, 0},
                           {source(last.x, size.width, above.width),
                            source(last.y, size.height, above.height), 1}},
            .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, shape.layers},
            .dstOffsets = {first, last}};
}

}  // namespace

void beginColourPass(VkCommandBuffer commands, VkImageView target, VkRect2D area, VkAttachmentLoadOp load,
                     VkClearColorValue clear) {
    const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                               .imageView = target,
                                               .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                               .loadOp = load,
                                               .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                               .clearValue = {.color = clear}};
    const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &attachment};
    vkCmdBeginRendering(commands, &pass);
}

void updateMips(VkCommandBuffer commands, const Texture& texture, Use previous,
                std::span<const VkRect2D> changed) {
    const TextureShape& shape = texture.shape();
    const bool whole = changed.front().extent.width == shape.size.width &&
                       changed.front().extent.height == shape.size.height;
    transition(commands, texture, previous, Use::CopySource, Contents::Keep, {.mips = 1});
    if (shape.mips > 1) {
        transition(commands, texture, Use::Sampled, Use::CopyDestination,
                   whole ? Contents::Discard : Contents::Keep, {.firstMip = 1});
    }
    for (uint32_t mip = 1; mip < shape.mips; ++mip) {
        const Subresources level{.firstMip = mip, .mips = 1};
        for (const VkRect2D& area : changed) {
            // In a small mip, two areas fall into the same texels.
            if (&area != changed.data())
                transition(commands, texture, Use::CopyDestination, Use::CopyDestination, Contents::Keep,
                           level);
            const VkImageBlit blit = blitBelow(area, shape, mip);
            vkCmdBlitImage(commands, texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, texture,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
        }
        transition(commands, texture, Use::CopyDestination, Use::CopySource, Contents::Keep, level);
    }
    transition(commands, texture, Use::CopySource, Use::Sampled);
}

}  // namespace fl::gpu
