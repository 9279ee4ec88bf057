#include "graphics/gpu/readback.h"

#include <algorithm>

namespace fl::gpu {

Readback::Readback(const Device& device, VkCommandBuffer commands, VkImage image, VkExtent2D size, Use use,
                   uint32_t layer)
    : size_(size),
      buffer_(device, sizeof(Rgba8) * size.width * size.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
              Memory::Readback) {
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, layer, 1},
                                 .imageExtent = {size.width, size.height, 1}};
    transition(commands, image, use, Use::CopySource);
    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_, 1, &copy);
    transition(commands, image, Use::CopySource, use);
    finishTransfers(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
}

Image Readback::image() const {
    Image picture(static_cast<int>(size_.width), static_cast<int>(size_.height));
    std::ranges::copy(buffer_.mapped<const Rgba8>(), picture.pixels.begin());
    return picture;
}

void finishTransfers(VkCommandBuffer commands, VkPipelineStageFlags2 stages, VkAccessFlags2 access) {
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                                   .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                   .dstStageMask = stages,
                                   .dstAccessMask = access};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace fl::gpu
