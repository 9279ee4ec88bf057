#include "gpu/transfer.h"

#include <algorithm>

namespace fl::gpu {
namespace {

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

VkOffset3D farCorner(VkExtent2D size) {
    return {static_cast<int32_t>(size.width), static_cast<int32_t>(size.height), 1};
}

}  // namespace

Uploader::Uploader(const Device& device)
    : device_(device), commands_(device), recording_(commands_.begin()) {}

VkBuffer Uploader::stage(ByteSpan contents) {
    const Buffer& staging =
        staging_.emplace_back(device_, contents.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Memory::Upload);
    std::ranges::copy(contents, staging.mapped().begin());
    return staging;
}

Buffer Uploader::buffer(ByteSpan contents, VkBufferUsageFlags usage) {
    Buffer buffer(device_, contents.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, Memory::Device);
    if (!contents.empty()) {
        const VkBufferCopy copy{.size = contents.size()};
        vkCmdCopyBuffer(recording_, stage(contents), buffer, 1, &copy);
    }
    return buffer;
}

Texture Uploader::texture(TextureShape shape, ByteSpan texels) {
    shape.usage |=
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    Texture texture(device_, shape);
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, shape.layers},
                                 .imageExtent = {shape.size.width, shape.size.height, 1}};
    transition(recording_, texture, Use::None, Use::CopyDestination, Contents::Discard, {.mips = 1});
    vkCmdCopyBufferToImage(recording_, stage(texels), texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                           &copy);
    generateMips(recording_, texture, Use::CopyDestination);
    return texture;
}

void Uploader::finish() {
    finishTransfers(recording_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT);
    commands_.submit();
    recording_ = commands_.begin();
    staging_.clear();
}

void generateMips(VkCommandBuffer commands, const Texture& texture, Use previous) {
    const TextureShape& shape = texture.shape();
    transition(commands, texture, previous, Use::CopySource, Contents::Keep, {.mips = 1});
    for (uint32_t mip = 1; mip < shape.mips; ++mip) {
        const Subresources level{.firstMip = mip, .mips = 1};
        const VkImageBlit blit{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip - 1, 0, shape.layers},
                               .srcOffsets = {{}, farCorner(mipSize(shape.size, mip - 1))},
                               .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, shape.layers},
                               .dstOffsets = {{}, farCorner(mipSize(shape.size, mip))}};
        transition(commands, texture, Use::Sampled, Use::CopyDestination, Contents::Discard, level);
        vkCmdBlitImage(commands, texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, texture,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
        transition(commands, texture, Use::CopyDestination, Use::CopySource, Contents::Keep, level);
    }
    transition(commands, texture, Use::CopySource, Use::Sampled);
}

Image download(const Device& device, VkImage image, VkExtent2D size, Use use, uint32_t layer) {
    Image picture(static_cast<int>(size.width), static_cast<int>(size.height));
    const Buffer readback(device, picture.bytes().size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Memory::Readback);
    runNow(device, [&](VkCommandBuffer commands) {
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, layer, 1},
                                     .imageExtent = {size.width, size.height, 1}};
        transition(commands, image, use, Use::CopySource);
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback, 1, &copy);
        transition(commands, image, Use::CopySource, use);
        finishTransfers(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    });
    std::ranges::copy(readback.mapped<const Rgba8>(), picture.pixels.begin());
    return picture;
}

}  // namespace fl::gpu
