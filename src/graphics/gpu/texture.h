// Images on the GPU: their memory, views, samplers and the barriers between their uses.
#pragma once

#include "graphics/gpu/device.h"

namespace fl::gpu {

struct TextureShape {
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D size{};
    VkImageUsageFlags usage = 0;  // TRANSIENT_ATTACHMENT gets tile memory only, where the GPU has it.
    uint32_t mips = 1;
    uint32_t layers = 1;
    VkImageViewType viewType = VK_IMAGE_VIEW_TYPE_2D;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageCreateFlags flags = 0;
    VkFormat otherFormat = VK_FORMAT_UNDEFINED;  // That it may be viewed in too.
};

// Some mips and layers of an image. The default is all of a colour image.
struct Subresources {
    uint32_t firstMip = 0;
    uint32_t mips = VK_REMAINING_MIP_LEVELS;
    uint32_t firstLayer = 0;
    uint32_t layers = VK_REMAINING_ARRAY_LAYERS;
};

// An image with its memory and a view of all of it.
class Texture {
public:
    Texture() = default;
    Texture(const Device& device, const TextureShape& shape);
    Texture(Texture&& other) noexcept { *this = std::move(other); }
    Texture& operator=(Texture&& other) noexcept;
    ~Texture();

    operator VkImage() const { return image_; }
    VkImageView view() const { return view_; }
    const TextureShape& shape() const { return shape_; }

private:
    VmaAllocator allocator_ = nullptr;
    VmaAllocation allocation_ = nullptr;
    VkImage image_ = nullptr;
    ImageView view_;
    TextureShape shape_;
};

// The length of a chain that ends at one texel.
uint32_t fullMipCount(VkExtent2D size);
VkExtent2D mipSize(VkExtent2D size, uint32_t mip);

ImageView makeView(const Device& device, VkImage image, VkFormat format, VkImageViewType type,
                   Subresources part = {});

struct SamplerShape {
    VkFilter filter = VK_FILTER_LINEAR;
    VkSamplerMipmapMode mipFilter = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    VkSamplerAddressMode wrapU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;  // The border is transparent black.
    VkSamplerAddressMode wrapV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    float anisotropy = 1;           // Capped at what the GPU has.
    bool magnifiesNearest = false;  // Whatever the filter.
};

Sampler makeSampler(const Device& device, const SamplerShape& shape);

// What an image is used for, which settles its layout and what a barrier has to wait for.
enum class Use {
    None,
    ColourTarget,
    DepthTarget,
    DepthStencilTarget,
    ShadingRate,
    Sampled,
    CopySource,
    CopyDestination,
    Present
};

// Which of the three kinds of target an image of this format can be.
Use targetUseOf(VkFormat format);

enum class Contents { Keep, Discard };

// Orders `next` after `previous`. Discard spares a tiled GPU from preserving what is about to be overwritten.
void transition(VkCommandBuffer commands, VkImage image, Use previous, Use next,
                Contents contents = Contents::Keep, Subresources part = {});

}  // namespace fl::gpu
