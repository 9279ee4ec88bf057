#include "lambdavr/frontend/render/pipelines.h"

#include <cstddef>

#include "core/base/error.h"
#include "graphics/gpu/pipeline.h"
#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/render/shader_data.h"

namespace fl::render {
namespace {

constexpr uint32_t kBackdropVertex[] =
#include "backdrop.vert.inc"
    ;
constexpr uint32_t kBackdropFragment[] =
#include "backdrop.frag.inc"
    ;
constexpr uint32_t kHiddenAreaVertex[] =
#include "hidden_area.vert.inc"
    ;
constexpr uint32_t kInsetEdgeVertex[] =
#include "inset_edge.vert.inc"
    ;
constexpr uint32_t kInsetEdgeFragment[] =
#include "inset_edge.frag.inc"
    ;
constexpr uint32_t kVignetteVertex[] =
#include "vignette.vert.inc"
    ;
constexpr uint32_t kVignetteFragment[] =
#include "vignette.frag.inc"
    ;
constexpr uint32_t kBrushVertex[] =
#include "brush.vert.inc"
    ;
constexpr uint32_t kBrushFragment[] =
#include "brush.frag.inc"
    ;
constexpr uint32_t kSkyVertex[] =
#include "sky.vert.inc"
    ;
constexpr uint32_t kSkyFragment[] =
#include "sky.frag.inc"
    ;
constexpr uint32_t kStudioVertex[] =
#include "studio.vert.inc"
    ;
constexpr uint32_t kQuadVertex[] =
#include "quad.vert.inc"
    ;
constexpr uint32_t kTintedFragment[] =
#include "tinted.frag.inc"
    ;
constexpr uint32_t kLightmapVertex[] =
#include "lightmap.vert.inc"
    ;
constexpr uint32_t kLightmapFragment[] =
#include "lightmap.frag.inc"
    ;

constexpr VkFormat kFloat1 = VK_FORMAT_R32_SFLOAT;
constexpr VkFormat kFloat2 = VK_FORMAT_R32G32_SFLOAT;
constexpr VkFormat kFloat3 = VK_FORMAT_R32G32B32_SFLOAT;
constexpr VkFormat kFloat4 = VK_FORMAT_R32G32B32A32_SFLOAT;

gpu::PipelineShape brushShape() {
    return {.vertexShader = kBrushVertex,
            .fragmentShader = kBrushFragment,
            .vertexBuffers = {{0, sizeof(BrushVertex)}},
            .attributes = {{0, 0, kFloat3, offsetof(BrushVertex, position)},
                           {1, 0, kFloat2, offsetof(BrushVertex, uv)},
                           {2, 0, kFloat2, offsetof(BrushVertex, lightUv)},
                           {3, 0, kFloat1, offsetof(BrushVertex, scrollScale)},
                           {4, 0, VK_FORMAT_R8G8B8A8_UINT, offsetof(BrushVertex, cycles)}},
            .cull = VK_CULL_MODE_BACK_BIT};
}

gpu::PipelineShape shapeOf(Shader shader) {
    using goldsrc::StudioVertex;
    gpu::PipelineShape shape = brushShape();
    switch (shader) {
        case Shader::Backdrop: return {.vertexShader = kBackdropVertex, .fragmentShader = kBackdropFragment};
        case Shader::Vignette: return {.vertexShader = kVignetteVertex, .fragmentShader = kVignetteFragment};
        case Shader::InsetEdge:
            return {.vertexShader = kInsetEdgeVertex,
                    .fragmentShader = kInsetEdgeFragment,
                    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
        case Shader::Hidden:
            return {.vertexShader = kHiddenAreaVertex,
                    .fragmentShader = kBackdropFragment,
                    .vertexBuffers = {{0, sizeof(Vec4)}},
                    .attributes = {{0, 0, kFloat4, 0}}};
        case Shader::Brush:
        case Shader::LitBrush:
        case Shader::BrushAtmosphere:
        case Shader::Decal: break;
        case Shader::Water:
        case Shader::WaterAtmosphere: shape.cull = VK_CULL_MODE_NONE; break;
        case Shader::Sky:
            shape.vertexShader = kSkyVertex;
            shape.fragmentShader = kSkyFragment;
            shape.attributes.resize(1);
            break;
        case Shader::Studio:
        case Shader::TwoSidedStudio:
            return {.vertexShader = kStudioVertex,
                    .fragmentShader = kTintedFragment,
                    .vertexBuffers = {{0, sizeof(StudioVertex)}},
                    .attributes = {{0, 0, kFloat3, offsetof(StudioVertex, position)},
                                   {1, 0, kFloat3, offsetof(StudioVertex, normal)},
                                   {2, 0, kFloat2, offsetof(StudioVertex, texel)},
                                   {3, 0, VK_FORMAT_R8G8_UINT, offsetof(StudioVertex, bone)}},
                    .cull = shader == Shader::Studio ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE};
        case Shader::Quad:
        case Shader::Filter:
        case Shader::Hud:
            return {.vertexShader = kQuadVertex,
                    .fragmentShader = kTintedFragment,
                    .vertexBuffers = {{0, sizeof(QuadVertex)}},
                    .attributes = {{0, 0, kFloat4, offsetof(QuadVertex, position)},
                                   {1, 0, kFloat3, offsetof(QuadVertex, uv)},
                                   {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(QuadVertex, tint)}}};
    }
    return shape;
}

gpu::Pipeline makeScenePipeline(const gpu::Device& device, const RendererOptions& options,
                                VkSampleCountFlagBits samples, VkPipelineLayout layout, Shader shader,
                                Coverage coverage) {
    const bool multisampled = samples != VK_SAMPLE_COUNT_1_BIT;
    gpu::PipelineShape shape = shapeOf(shader);
    shape.layout = layout;
    const bool water = shader == Shader::Water || shader == Shader::WaterAtmosphere;
    const bool decal = shader == Shader::Decal;
    const bool atmosphere = decal || shader == Shader::Quad || shader == Shader::BrushAtmosphere ||
                            shader == Shader::WaterAtmosphere;
    shape.constants = {static_cast<uint32_t>(coverage),
                       multisampled,
                       water,
                       needsViewFlush(device),
                       atmosphere,
                       decal,
                       atmosphere || shader == Shader::LitBrush};
    shape.frontFace = VK_FRONT_FACE_CLOCKWISE;
    shape.blend = coverage == Coverage::Blended ? gpu::Blend::Premultiplied : gpu::Blend::None;
    if (shader == Shader::Filter) shape.blend = gpu::Blend::Multiply;
    shape.depth = coverage == Coverage::Blended ? gpu::Depth::Test : gpu::Depth::TestAndWrite;
    if (shader == Shader::InsetEdge) {
        shape.blend = gpu::Blend::OnlyAlpha;
        shape.depth = gpu::Depth::Off;
    }
    shape.alphaToCoverage = coverage == Coverage::Cutout && multisampled;
    shape.colourFormat = options.viewFormat;
    shape.depthFormat = options.depthFormat;
    shape.samples = samples;
    shape.viewMask = viewMaskOf(options);
    shape.foveation = device.features().foveation;
    shape.fullRate = coverage == Coverage::Cutout || shader == Shader::Hud;  // Coarse holes flicker.
    return gpu::makePipeline(device, shape);
}

gpu::Pipeline makeLightmapPipeline(const gpu::Device& device, VkPipelineLayout layout) {
    return gpu::makePipeline(device,
                             {.layout = layout,
                              .vertexShader = kLightmapVertex,
                              .fragmentShader = kLightmapFragment,
                              .vertexBuffers = {{0, sizeof(LightPatch), VK_VERTEX_INPUT_RATE_INSTANCE}},
                              .attributes = {{0, 0, kFloat4, offsetof(LightPatch, corners)},
                                             {1, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(LightPatch, size)},
                                             {2, 0, VK_FORMAT_R8G8B8A8_UINT, offsetof(LightPatch, styles)}},
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                              .colourFormat = kLightmapFormat});
}

gpu::Sampler makeRepeatingSampler(const gpu::Device& device, const RendererOptions& options, bool crisp) {
    return gpu::makeSampler(device, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                     .wrapV = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                     .anisotropy = options.anisotropy,
                                     .magnifiesNearest = crisp});
}

}  // namespace

bool needsViewFlush(const gpu::Device& device) {
    const VkPhysicalDeviceProperties& gpu = device.properties();
    return gpu.vendorID == VK_VENDOR_ID_MESA && gpu.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
           VK_API_VERSION_MAJOR(gpu.driverVersion) < 25;
}

Bindings::Bindings(const gpu::Device& device, const RendererOptions& options)
    : frame(device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      texture(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      lightSamples(device, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      repeating(makeRepeatingSampler(device, options, false)),
      crisp(makeRepeatingSampler(device, options, true)),
      clamped(gpu::makeSampler(device, {})) {}

Pipelines::Pipelines(const gpu::Device& device, const RendererOptions& options, VkSampleCountFlagBits samples,
                     const Bindings& bindings)
    : instancesPerDraw_(needsViewFlush(device) ? 2 : 1),
      sceneLayout_(gpu::makePipelineLayout(device, {bindings.frame, bindings.texture, bindings.texture},
                                           sizeof(DrawConstants))),
      lightmapLayout_(gpu::makePipelineLayout(device, {bindings.frame, bindings.lightSamples})),
      lightmap_(makeLightmapPipeline(device, lightmapLayout_)) {
    const auto compile = [&](Shader shader, std::initializer_list<Coverage> coverages) {
        for (const Coverage coverage : coverages) {
            scene_[static_cast<size_t>(shader)][static_cast<size_t>(coverage)] =
                makeScenePipeline(device, options, samples, sceneLayout_, shader, coverage);
        }
    };
    compile(Shader::Brush, {Coverage::Opaque, Coverage::Cutout, Coverage::Blended});
    compile(Shader::Water, {Coverage::Opaque, Coverage::Blended});
    compile(Shader::LitBrush, {Coverage::Opaque, Coverage::Cutout});
    compile(Shader::BrushAtmosphere, {Coverage::Opaque, Coverage::Cutout, Coverage::Blended});
    compile(Shader::WaterAtmosphere, {Coverage::Opaque, Coverage::Blended});
    compile(Shader::Decal, {Coverage::Blended});
    compile(Shader::Filter, {Coverage::Blended});
    compile(Shader::Sky, {Coverage::Opaque});
    compile(Shader::Studio, {Coverage::Opaque, Coverage::Cutout, Coverage::Blended});
    compile(Shader::TwoSidedStudio, {Coverage::Opaque, Coverage::Cutout, Coverage::Blended});
    compile(Shader::Hud, {Coverage::Blended});
    compile(Shader::Vignette, {Coverage::Blended});
    compile(Shader::Hidden, {Coverage::Opaque});
    compile(Shader::InsetEdge, {Coverage::Blended});
    compile(Shader::Quad, {Coverage::Cutout, Coverage::Blended});
    compile(Shader::Backdrop, {Coverage::Opaque});
}

VkPipeline Pipelines::scene(Shader shader, Coverage coverage) const {
    VkPipeline pipeline = scene_[static_cast<size_t>(shader)][static_cast<size_t>(coverage)];
    FL_ASSERT(pipeline != nullptr);
    return pipeline;
}

}  // namespace fl::render
