// Draws surfaces of glass over a map of the room. docs/developers/glass-material.md has the design.
#pragma once

#include <array>

#include "graphics/glass/plan.h"
#include "graphics/glass/shader_replacements.h"
#include "graphics/gpu/buffer.h"
#include "graphics/gpu/descriptors.h"
#include "graphics/gpu/texture.h"

namespace fl::glass {

// Shows one step of the material instead of the glass.
enum class DebugView { Off, Backdrop, Light, Bezel, MapCoordinates, Knowledge };

// Not an sRGB format: the renderer encodes, and then premultiplies.
constexpr VkFormat kOutputFormat = VK_FORMAT_R8G8B8A8_UNORM;

struct RendererOptions {
    DebugView debugView = DebugView::Off;
    ShaderReplacements shaders;
};

std::span<const NamedShader> materialShaders();

inline VkExtent2D extentOf(IVec2 size) {
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

class Renderer;

// The caller's map of the room: equirectangular with -z in the middle, with a full chain of mips, sampled
// as linear light (an sRGB format), and with how well each texel is known in alpha.
class Room {
public:
    Room(const Renderer& renderer, VkImageView map, uint32_t mapWidth, const RoomSphere& where);

    RoomSphere sphere;

private:
    friend Renderer;

    gpu::DescriptorSet map_;
    float mipBias_;
};

// One of the caller's images, with the memory that drawing into it needs. Between draws the image must keep
// its contents: only glass that has moved is wiped.
class Canvas {
public:
    Canvas(VkImageView view, VkExtent2D size) : view_(view), size_(size), drawn_(size) {}

    VkExtent2D size() const { return size_; }

private:
    friend Renderer;

    struct Patches {
        gpu::Texture texture;
        gpu::DescriptorSet set;
    };

    VkImageView view_;
    VkExtent2D size_;
    VkExtent2D drawn_;  // From the top left.
    Plan plan_;
    std::vector<Draw> lastOutput_;
    gpu::Buffer uniforms_;
    gpu::DescriptorSet uniformSet_;
    VkExtent2D patchSize_{};
    std::array<Patches, kLayers> patches_;
};

struct Job {
    const Picture& picture;
    Viewpoint viewpoint;
    Canvas& canvas;  // As large as picture.layout.bufferSize().
};

class Renderer {
public:
    explicit Renderer(const gpu::Device& device, const RendererOptions& options = {});

    // Records all of a frame's surfaces together, so that they share their barriers. The room's map must be
    // in Use::Sampled and each canvas's image in Use::ColourTarget, where they stay. The last draw into each
    // canvas must have finished. The result is premultiplied sRGB.
    void draw(VkCommandBuffer commands, const Room& room, std::span<const Job> jobs) const;

private:
    friend Room;

    void prepare(Canvas& canvas) const;
    void bindBehind(VkCommandBuffer commands, const Room& room, const Canvas& canvas, size_t layer) const;
    void shade(VkCommandBuffer commands, const Room& room, const Canvas& canvas, size_t layer) const;
    void compose(VkCommandBuffer commands, const Room& room, Canvas& canvas) const;
    void record(VkCommandBuffer commands, const Room& room, const Canvas& canvas, std::span<const Draw> draws,
                VkExtent2D targetSize) const;

    const gpu::Device& device_;
    gpu::SetLayout uniformLayout_;
    gpu::SetLayout imageLayout_;
    gpu::PipelineLayout layout_;
    gpu::Sampler roomSampler_;
    gpu::Sampler patchSampler_;
    std::array<gpu::Pipeline, kPrograms> pipelines_;

    // Bound in place of a layer that is not shaded yet. It has the patches' format, because a software
    // driver compiles a shader again for each format that it samples.
    gpu::Texture noPatches_;
    gpu::DescriptorSet noPatchesSet_;
};

}  // namespace fl::glass
