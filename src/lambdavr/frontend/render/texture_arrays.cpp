#include "lambdavr/frontend/render/texture_arrays.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace fl::render {
namespace {

// All that Vulkan promises, and what fits the byte that shaders get.
constexpr uint32_t kMaxLayers = 256;

std::array<uint8_t, 256> textureGammaTable() {
    std::array<uint8_t, 256> table{};
    for (int level = 0; level < 256; ++level) {
        table[level] = static_cast<uint8_t>(std::pow(level / 255.0, 2.0 / 2.5) * 255);
    }
    return table;
}

}  // namespace

void appendLayer(Bytes& layers, const Image& image, IVec2 size) {
    if (IVec2(image.width, image.height) == size) {
        layers.insert(layers.end(), image.bytes().begin(), image.bytes().end());
        return;
    }
    Image stretched(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            stretched.at(x, y) = image.at(x * image.width / size.x, y * image.height / size.y);
        }
    }
    appendLayer(layers, stretched, size);
}

TextureArray uploadTextureArray(const Loader& loader, IVec2 size, ByteSpan layers, VkImageViewType type,
                                VkSampler sampler) {
    const VkExtent2D extent{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
    gpu::TextureShape shape{.format = VK_FORMAT_R8G8B8A8_UNORM,
                            .size = extent,
                            .mips = gpu::fullMipCount(extent),
                            .layers = gpu::countOf(layers) / (extent.width * extent.height * 4),
                            .viewType = type};
    if (type == VK_IMAGE_VIEW_TYPE_CUBE) shape.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;

    TextureArray textureArray{.texture = loader.uploader.texture(shape, layers)};
    const auto setWith = [&](VkSampler chosen) -> gpu::DescriptorSet {
        return {loader.device,
                loader.bindings.texture,
                {{.view = textureArray.texture.view(), .sampler = chosen}}};
    };
    textureArray.set = setWith(sampler);
    if (sampler == loader.bindings.repeating) textureArray.crispSet = setWith(loader.bindings.crisp);
    return textureArray;
}

ArrayLayer TextureArrayBuilder::add(std::span<const Image> frames) {
    FL_ASSERT(!frames.empty() && frames.size() <= kMaxLayers);
    const IVec2 size(frames.front().width, frames.front().height);
    auto stack = std::ranges::find_if(stacks_, [&](const Stack& one) {
        return one.size == size && one.layers + frames.size() <= kMaxLayers;
    });
    if (stack == stacks_.end()) stack = stacks_.insert(stack, Stack{.size = size});

    const ArrayLayer place{static_cast<uint32_t>(stack - stacks_.begin()), stack->layers};
    stack->layers += gpu::countOf(frames);
    for (const Image& frame : frames) appendLayer(stack->texels, frame, size);
    return place;
}

std::vector<TextureArray> TextureArrayBuilder::upload(const Loader& loader, VkSampler sampler) const {
    std::vector<TextureArray> textureArrays;
    textureArrays.reserve(stacks_.size());
    for (const Stack& stack : stacks_) {
        textureArrays.push_back(
            uploadTextureArray(loader, stack.size, stack.texels, VK_IMAGE_VIEW_TYPE_2D_ARRAY, sampler));
    }
    return textureArrays;
}

Image decodeTexture(const goldsrc::IndexedImage& image, bool masked) {
    static const std::array<uint8_t, 256> gamma = textureGammaTable();
    goldsrc::IndexedImage brightened = image;
    for (goldsrc::Rgb8& colour : brightened.palette)
        colour = {gamma[colour.r], gamma[colour.g], gamma[colour.b]};
    return brightened.decode(masked ? goldsrc::Transparency::Masked : goldsrc::Transparency::Opaque);
}

}  // namespace fl::render
