// Textures of one size share a texture array, so that one draw can use them all without
// descriptor indexing. None is padded or resampled to fit.
#pragma once

#include "goldsrc/formats/indexed_image.h"
#include "graphics/gpu/transfer.h"
#include "lambdavr/frontend/render/pipelines.h"

namespace fl::render {

// What putting an asset on the GPU takes. It records transfers, and submits nothing.
struct Loader {
    const gpu::Device& device;
    const Bindings& bindings;
    gpu::Uploader& uploader;

    template <typename Item>
    gpu::Buffer buffer(const std::vector<Item>& items, VkBufferUsageFlags usage) const {
        return uploader.buffer(std::as_bytes(std::span(items)), usage);
    }
};

// A texture that is ready to bind.
struct TextureArray {
    gpu::Texture texture;
    gpu::DescriptorSet set;
    gpu::DescriptorSet crispSet{};  // Only of one that repeats.

    const gpu::DescriptorSet& setFor(bool crisp) const { return crisp ? crispSet : set; }
};

// Stretches `image` if it has another size, which only an odd animation frame or side of a sky has.
void appendLayer(Bytes& layers, const Image& image, IVec2 size);

// Makes the mips.
TextureArray uploadTextureArray(const Loader& loader, IVec2 size, ByteSpan layers, VkImageViewType type,
                                VkSampler sampler);

struct ArrayLayer {
    uint32_t textureArray = 0;
    uint32_t layer = 0;
};

class TextureArrayBuilder {
public:
    // The frames of an animation go into consecutive layers, at the size of the first.
    ArrayLayer add(std::span<const Image> frames);
    ArrayLayer add(const Image& image) { return add({&image, 1}); }

    std::vector<TextureArray> upload(const Loader& loader, VkSampler sampler) const;

private:
    struct Stack {
        IVec2 size;
        uint32_t layers = 0;
        Bytes texels;
    };

    std::vector<Stack> stacks_;
};

// A map's or a model's texture, brightened as GoldSrc does from texture gamma 2.0 to screen gamma 2.5.
Image decodeTexture(const goldsrc::IndexedImage& image, bool masked);

}  // namespace fl::render
