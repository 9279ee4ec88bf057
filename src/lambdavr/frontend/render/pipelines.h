// Every pipeline, layout and sampler of the renderer, all made at the start.
#pragma once

#include "graphics/gpu/descriptors.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::render {

constexpr VkFormat kLightmapFormat = VK_FORMAT_R8G8B8A8_UNORM;

// In the order of drawing, which keeps a tiled GPU's coarse depth test alive. Only Blended leaves depth
// alone.
enum class Coverage : uint8_t { Opaque, Cutout, Blended };

// LitBrush adds dynamic lights. The two that end in Atmosphere add fog and the highlight as well, which most
// draws can do without. A Filter is a quad that multiplies what is behind it, and Hud one that is never
// fogged or shaded coarsely.
enum class Shader : uint8_t {
    Brush,
    LitBrush,
    BrushAtmosphere,
    Water,
    WaterAtmosphere,
    Decal,
    Sky,
    Studio,
    TwoSidedStudio,
    Quad,
    Filter,
    Hud,
    Vignette,
    Hidden,
    InsetEdge,
    Backdrop,
};

inline uint32_t viewMaskOf(const RendererOptions& options) {
    return (1u << options.views) - 1;
}

// Lavapipe 22 leaves clipped triangles queued when it moves on to the next view, and then draws both views'
// into one layer. There, each draw has a second instance that collapses to an unclipped point, which empties
// the queue.
bool needsViewFlush(const gpu::Device& device);

// What loaded assets need in order to be bound. Any thread may use it.
struct Bindings {
    Bindings(const gpu::Device& device, const RendererOptions& options);

    gpu::SetLayout frame;
    gpu::SetLayout texture;
    gpu::SetLayout lightSamples;
    gpu::Sampler repeating;
    gpu::Sampler crisp;  // Repeating, with square texels close up.
    gpu::Sampler clamped;
};

// For one number of samples.
class Pipelines {
public:
    Pipelines(const gpu::Device& device, const RendererOptions& options, VkSampleCountFlagBits samples,
              const Bindings& bindings);

    VkPipelineLayout sceneLayout() const { return sceneLayout_; }
    VkPipeline scene(Shader shader, Coverage coverage) const;
    uint32_t instancesPerDraw() const { return instancesPerDraw_; }

    VkPipelineLayout lightmapLayout() const { return lightmapLayout_; }
    VkPipeline lightmap() const { return lightmap_; }

private:
    static constexpr size_t kShaderCount = static_cast<size_t>(Shader::Backdrop) + 1;
    static constexpr size_t kCoverageCount = 3;

    uint32_t instancesPerDraw_;
    gpu::PipelineLayout sceneLayout_;
    gpu::PipelineLayout lightmapLayout_;
    std::array<std::array<gpu::Pipeline, kCoverageCount>, kShaderCount> scene_;
    gpu::Pipeline lightmap_;
};

}  // namespace fl::render
