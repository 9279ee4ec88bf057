#include "lambdavr/frontend/display/layer.h"

namespace fl::frontend {

// A copy, not a blit, which would decode a runtime's sRGB image.
void copyImage(VkCommandBuffer commands, VkImage source, gpu::Use sourceUse, uint32_t sourceLayer,
               VkImage destination, gpu::Use destinationUse, VkExtent2D size) {
    gpu::transition(commands, source, sourceUse, gpu::Use::CopySource);
    gpu::transition(commands, destination, destinationUse, gpu::Use::CopyDestination, gpu::Contents::Discard);
    const VkImageCopy region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, sourceLayer, 1},
                             .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .extent = {size.width, size.height, 1}};
    vkCmdCopyImage(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, destination,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    gpu::transition(commands, source, gpu::Use::CopySource, sourceUse);
    gpu::transition(commands, destination, gpu::Use::CopyDestination, destinationUse);
}

}  // namespace fl::frontend
