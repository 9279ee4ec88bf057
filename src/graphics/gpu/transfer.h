// Moving data to and from the GPU, when loading and dumping.
#pragma once

#include "core/base/image.h"
#include "graphics/gpu/buffer.h"
#include "graphics/gpu/commands.h"
#include "graphics/gpu/texture.h"

namespace fl::gpu {

// Gathers uploads into one submission. What it returns is ready once finish() has run.
class Uploader {
public:
    explicit Uploader(const Device& device);

    Buffer buffer(ByteSpan contents, VkBufferUsageFlags usage);

    // `texels` is mip 0 of every layer, tightly packed; the other mips are filtered from it.
    // The texture is left as Use::Sampled.
    Texture texture(TextureShape shape, ByteSpan texels);

    void finish();

private:
    VkBuffer stage(ByteSpan contents);

    const Device& device_;
    std::vector<Buffer> staging_;
    Commands commands_;
    VkCommandBuffer recording_;
};

// Filters every other mip from mip 0, which was last used as `previous`. Leaves all as Use::Sampled.
void generateMips(VkCommandBuffer commands, const Texture& texture, Use previous);

// Reads one layer of an image with four bytes a texel, as they are stored. The image stays in `use`.
Image download(const Device& device, VkImage image, VkExtent2D size, Use use, uint32_t layer = 0);

}  // namespace fl::gpu
