#include "graphics/gpu/transfer.h"

#include <cstring>

#include "graphics/gpu/passes.h"
#include "graphics/gpu/readback.h"

namespace fl::gpu {

Uploader::Uploader(const Device& device)
    : device_(device), commands_(device), recording_(commands_.begin()) {}

VkBuffer Uploader::stage(ByteSpan contents) {
    const Buffer& staging =
        staging_.emplace_back(device_, contents.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Memory::Upload);
    std::memcpy(staging.mapped().data(), contents.data(),
                contents.size());  // ranges::copy goes byte by byte.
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
    const VkRect2D whole{{}, texture.shape().size};
    updateMips(commands, texture, previous, {&whole, 1});
}

Image download(const Device& device, VkImage image, VkExtent2D size, Use use, uint32_t layer) {
    Commands commands(device);
    const Readback readback(device, commands.begin(), image, size, use, layer);
    commands.submit();
    commands.wait();
    return readback.image();
}

}  // namespace fl::gpu
