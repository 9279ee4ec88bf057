#include "lambdavr/frontend/render/renderer.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "lambdavr/frontend/render/foveation.h"
#include "lambdavr/frontend/render/frame_builder.h"
#include "lambdavr/frontend/render/scene_pass.h"

namespace fl::render {
namespace {

// The uniforms of one pass.
struct PassUniforms {
    PassUniforms(const gpu::Device& device, const Bindings& bindings, const gpu::Buffer& bones)
        : buffer(device, sizeof(FrameUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, gpu::Memory::Upload),
          set(device, bindings.frame, {{.buffer = buffer}, {.buffer = bones}}) {}

    void write(FrameUniforms uniforms, std::span<const Eye> eyes) const {
        for (size_t view = 0; view < eyes.size(); ++view) {
            uniforms.clipFromMap[view] = clipFromMap(eyes[view]);
            uniforms.clipFromTangent[view] = clipFromTangent(eyes[view].fov);
            uniforms.eyePosition[view] = Vec4(eyes[view].pose.position, 1);
        }
        buffer.mapped<FrameUniforms>().front() = uniforms;
    }

    gpu::Buffer buffer;
    gpu::DescriptorSet set;
};

// What one frame in flight has to itself.
struct Slot {
    Slot(const gpu::Device& device, const Bindings& bindings)
        : bones(device, kMaxBonesPerFrame * sizeof(scene::BoneMatrix), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                gpu::Memory::Upload),
          quadVertices(device, kMaxQuadsPerFrame * sizeof(QuadVertex) * 4, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                       gpu::Memory::Upload),
          decalVertices(device, kMaxDecalPiecesPerFrame * sizeof(BrushVertex) * 4,
                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Memory::Upload),
          whole(device, bindings, bones),
          inset(device, bindings, bones) {}

    gpu::Buffer bones;
    gpu::Buffer quadVertices;
    gpu::Buffer decalVertices;
    PassUniforms whole;
    PassUniforms inset;
    std::shared_ptr<const GpuAssets> assets;        // Held until the GPU has drawn them.
    std::shared_ptr<const gpu::Buffer> hiddenArea;  // Likewise.
};

gpu::Buffer makeQuadIndices(const gpu::Device& device) {
    constexpr std::array<uint32_t, 6> kCorners{0, 1, 2, 0, 2, 3};
    gpu::Buffer buffer(device, kMaxQuadsPerFrame * sizeof(kCorners), VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                       gpu::Memory::Upload);
    for (uint32_t count = 0; uint32_t& index : buffer.mapped<uint32_t>()) {
        index = count / 6 * 4 + kCorners[count % 6];
        ++count;
    }
    return buffer;
}

// A vertex holds a corner for each eye. The eye with fewer triangles has empty ones.
gpu::Buffer makeHiddenArea(const gpu::Device& device, const HiddenArea& area) {
    gpu::Buffer buffer(device, std::max(area[0].size(), area[1].size()) * sizeof(Vec4),
                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Memory::Upload);
    for (size_t index = 0; Vec4 & vertex : buffer.mapped<Vec4>()) {
        const auto cornerOf = [&](const std::vector<Vec2>& eye) {
            return index < eye.size() ? eye[index] : Vec2();
        };
        vertex = {cornerOf(area[0]), cornerOf(area[1])};
        ++index;
    }
    return buffer;
}

// First in the pass, so that the depth test rejects all else there.
void recordHiddenArea(VkCommandBuffer commands, const Pipelines& pipelines, const gpu::Buffer& vertices) {
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      pipelines.scene(Shader::Hidden, Coverage::Opaque));
    vkCmdBindVertexBuffers(commands, 0, 1, vertices.address(), &start);
    vkCmdDraw(commands, gpu::countOf(vertices.mapped<Vec4>()), pipelines.instancesPerDraw(), 0, 0);
}

// Last in the pass.
void recordInsetEdge(VkCommandBuffer commands, const Pipelines& pipelines) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      pipelines.scene(Shader::InsetEdge, Coverage::Blended));
    vkCmdDraw(commands, 10, 1, 0, 0);
}

LightSlices slicesOf(std::span<const scene::PointLight> lights) {
    const auto sliceAt = [](float units) {
        constexpr float kFarthest = 1 << 24;
        return static_cast<int>(std::floor(confine(units, -kFarthest, kFarthest) / kLightSliceUnits));
    };
    LightSlices slices{};
    for (uint32_t bit = 1; const scene::PointLight& light : lights) {
        for (int axis = 0; axis < 3; ++axis) {
            const int first = sliceAt(light.origin[axis] - light.radius);
            const int last = std::min(sliceAt(light.origin[axis] + light.radius), first + kLightSlices - 1);
            for (int slice = first; slice <= last; ++slice) slices[slice & (kLightSlices - 1)][axis] |= bit;
        }
        bit <<= 1;
    }
    return slices;
}

// All but the eyes.
FrameUniforms uniformsOf(const scene::Scene& scene, const Head& head,
                         std::span<const scene::PointLight> lights) {
    const scene::Fog& fog = scene.fog;
    FrameUniforms uniforms{.headRight = head.right(),
                           .time = static_cast<float>(scene.time),
                           .lightStyles = scene.lightStyles,
                           .headPosition = head.position(),
                           .clearRadians = glm::radians(std::max(scene.clearDegrees, 0.0f)),
                           .fogColour = fog.colour,
                           .skyFog = fog.exists() && fog.coversSky ? 1.0f : 0.0f,
                           .fogDensity = fog.density,
                           .lightSlices = slicesOf(lights)};
    if (fog.end > fog.start) {
        uniforms.fogSlope = 1 / (fog.end - fog.start);
        uniforms.fogClearness = fog.end * uniforms.fogSlope;
    }
    for (size_t index = 0; const scene::PointLight& light : lights)
        uniforms.lights[index++] = {Vec4(light.origin, light.radius), Vec4(light.colour / 255.0f, 0)};
    return uniforms;
}

}  // namespace

struct Renderer::Parts {
    Parts(const gpu::Device& gpu, const RendererOptions& chosen)
        : device(gpu),
          options(chosen),
          bindings(device, options),
          store(device, bindings, options.framesInFlight),
          quadIndices(makeQuadIndices(device)),
          builder(options.cull) {
        for (uint32_t slot = 0; slot < options.framesInFlight; ++slot) slots.emplace_back(device, bindings);
    }

    const gpu::Device& device;
    RendererOptions options;
    Bindings bindings;
    std::map<VkSampleCountFlagBits, Pipelines> pipelines;
    std::map<VkSampleCountFlagBits, ScenePass> passes;
    std::optional<ShadingRates> rates;
    AssetStore store;
    gpu::Buffer quadIndices;
    std::vector<Slot> slots;
    FrameBuilder builder;
    DrawList draws;
    std::shared_ptr<const gpu::Buffer> hiddenArea;
    float lightExponent = 1;
    bool crispTextures = false;
};

VkSampleCountFlags sampleCountsOf(const gpu::Device& device) {
    const VkPhysicalDeviceLimits& limits = device.properties().limits;
    return limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts &
           (VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_2_BIT | VK_SAMPLE_COUNT_4_BIT);
}

Renderer::Renderer(const gpu::Device& device, const RendererOptions& options) {
    FL_ASSERT(options.views >= 1 && options.views <= kMaxViews);
    FL_ASSERT(options.viewFormat == VK_FORMAT_R8G8B8A8_UNORM ||
              options.viewFormat == VK_FORMAT_B8G8R8A8_UNORM);
    parts_ = std::make_unique<Parts>(device, options);
    change(options.eyeSize, options.samples);
}

Renderer::~Renderer() = default;

void Renderer::prepare(const scene::Scene& scene) {
    if (scene.assets) parts_->store.prepareAhead(scene.assets);
}

FrameStats Renderer::record(VkCommandBuffer commands, uint32_t slot, const scene::Scene& scene,
                            std::span<const Eye> eyes, VkImageView target, const HeadsetFrame& headset) {
    Parts& parts = *parts_;
    FL_ASSERT(slot < parts.slots.size() && eyes.size() == parts.options.views);
    Slot& own = parts.slots[slot];
    own.assets = scene.assets ? parts.store.prepare(scene.assets) : nullptr;
    own.hiddenArea = own.assets ? parts.hiddenArea : nullptr;
    parts.store.submitUploads();

    const VkSampleCountFlagBits samples = headset.samples.value_or(parts.passes.rbegin()->first);
    const Pipelines& pipelines = parts.pipelines.at(samples);
    FrameStats stats;
    FrameUniforms uniforms;
    parts.draws.clear();
    if (own.assets) {
        const Head head(eyes);
        const FrameMemory memory{slot,
                                 own.bones.mapped<scene::BoneMatrix>(),
                                 {own.quadVertices.mapped<QuadVertex>(),
                                  {own.quadVertices, parts.quadIndices},
                                  own.decalVertices.mapped<BrushVertex>(),
                                  {own.decalVertices, parts.quadIndices}}};
        stats = parts.builder.build(scene, *own.assets, head, headset.hands, parts.crispTextures, memory,
                                    parts.draws);
        uniforms = uniformsOf(scene, head, parts.builder.lights());
        uniforms.lightExponent = parts.lightExponent;
        for (const auto& [bsp, map] : own.assets->maps) {
            stats.relit |= map->lightmaps.refresh(commands, pipelines, own.whole.set, scene.lightStyles,
                                                  parts.lightExponent);
        }
    }

    const auto beginAndDraw = [&](const ScenePass::Targets& targets, const PassUniforms& into,
                                  std::span<const Eye> from) {
        into.write(uniforms, from);
        parts.passes.at(samples).begin(commands, targets);
        into.set.bind(commands, pipelines.sceneLayout(), kFrameSet);
        if (own.hiddenArea) recordHiddenArea(commands, pipelines, *own.hiddenArea);
        parts.draws.record(commands, pipelines, stats);
    };

    ScenePass::Targets whole{headset.size.value_or(parts.options.eyeSize), target, headset.depth};
    const VkRenderingFragmentDensityMapAttachmentInfoEXT density{
        .sType = VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_INFO_EXT,
        .imageView = headset.densityMap,
        .imageLayout = VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT};
    if (headset.densityMap != nullptr) whole.foveation = &density;
    if (parts.rates && headset.coarseAround)
        whole.foveation = &parts.rates->follow(commands, slot, whole.size, eyes, *headset.coarseAround);
    beginAndDraw(whole, own.whole, eyes);
    vkCmdEndRendering(commands);
    if (!headset.inset) return stats;

    std::array<Eye, kMaxViews> narrowed;
    for (size_t view = 0; view < eyes.size(); ++view)
        narrowed[view] = {eyes[view].pose, headset.inset->partOf(eyes[view].fov, view)};
    beginAndDraw({headset.inset->size, headset.insetTarget, headset.insetDepth}, own.inset,
                 std::span(narrowed).first(eyes.size()));
    recordInsetEdge(commands, pipelines);
    vkCmdEndRendering(commands);
    return stats;
}

void Renderer::hide(const HiddenArea& area) {
    FL_ASSERT(area[0].size() % 3 == 0 && area[1].size() % 3 == 0);
    parts_->hiddenArea = std::make_shared<gpu::Buffer>(makeHiddenArea(parts_->device, area));
}

void Renderer::adjust(float brightness, bool crispTextures) {
    parts_->lightExponent = 1 / brightness;
    parts_->crispTextures = crispTextures;
}

void Renderer::change(VkExtent2D eyeSize, VkSampleCountFlags samples) {
    Parts& parts = *parts_;
    const gpu::Device& device = parts.device;
    FL_ASSERT(samples != 0 && (samples & ~sampleCountsOf(device)) == 0);
    parts.options.eyeSize = eyeSize;
    parts.options.samples = samples;
    parts.passes.clear();
    for (const auto count : {VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_2_BIT, VK_SAMPLE_COUNT_4_BIT}) {
        if ((samples & count) == 0) continue;
        parts.pipelines.try_emplace(count, device, parts.options, count, parts.bindings);
        parts.passes.try_emplace(count, device, parts.options, count);
    }
    if (device.features().foveation == gpu::Foveation::ShadingRate)
        parts.rates.emplace(device, eyeSize, parts.options.framesInFlight);
}

}  // namespace fl::render
