#include "lambdavr/frontend/render/renderer.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "lambdavr/frontend/render/frame_builder.h"
#include "lambdavr/frontend/render/scene_pass.h"

namespace fl::render {
namespace {

// What one frame in flight has to itself.
struct Slot {
    Slot(const gpu::Device& device, const Bindings& bindings)
        : uniforms(device, sizeof(FrameUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, gpu::Memory::Upload),
          bones(device, kMaxBonesPerFrame * sizeof(scene::BoneMatrix), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                gpu::Memory::Upload),
          quadVertices(device, kMaxQuadsPerFrame * sizeof(QuadVertex) * 4, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                       gpu::Memory::Upload),
          decalVertices(device, kMaxDecalPiecesPerFrame * sizeof(BrushVertex) * 4,
                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Memory::Upload),
          set(device, bindings.frame, {{.buffer = uniforms}, {.buffer = bones}}) {}

    gpu::Buffer uniforms;
    gpu::Buffer bones;
    gpu::Buffer quadVertices;
    gpu::Buffer decalVertices;
    gpu::DescriptorSet set;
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

FrameUniforms uniformsOf(const scene::Scene& scene, std::span<const Eye> eyes, const Head& head,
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
    for (size_t view = 0; view < eyes.size(); ++view) {
        uniforms.clipFromMap[view] = clipFromMap(eyes[view]);
        uniforms.clipFromTangent[view] = clipFromTangent(eyes[view].fov);
        uniforms.eyePosition[view] = Vec4(eyes[view].pose.position, 1);
    }
    return uniforms;
}

}  // namespace

struct Renderer::Parts {
    Parts(const gpu::Device& gpu, const RendererOptions& chosen)
        : device(gpu),
          options(chosen),
          bindings(device, options),
          pipelines(device, options, bindings),
          pass(device, options),
          store(device, bindings, options.framesInFlight),
          quadIndices(makeQuadIndices(device)),
          builder(options.cull) {
        for (uint32_t slot = 0; slot < options.framesInFlight; ++slot) slots.emplace_back(device, bindings);
    }

    const gpu::Device& device;
    RendererOptions options;
    Bindings bindings;
    Pipelines pipelines;
    ScenePass pass;
    AssetStore store;
    gpu::Buffer quadIndices;
    std::vector<Slot> slots;
    FrameBuilder builder;
    DrawList draws;
    std::shared_ptr<const gpu::Buffer> hiddenArea;
};

Renderer::Renderer(const gpu::Device& device, const RendererOptions& options) {
    FL_ASSERT(options.views >= 1 && options.views <= kMaxViews);
    FL_ASSERT(options.viewFormat == VK_FORMAT_R8G8B8A8_UNORM ||
              options.viewFormat == VK_FORMAT_B8G8R8A8_UNORM);
    const VkPhysicalDeviceLimits& limits = device.properties().limits;
    if ((limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts & options.samples) == 0) {
        fail("{} cannot draw with {} samples a pixel; choose 1 or 4", device.properties().deviceName,
             static_cast<int>(options.samples));
    }
    parts_ = std::make_unique<Parts>(device, options);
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

    FrameStats stats;
    parts.draws.clear();
    if (own.assets) {
        const Head head(eyes);
        const FrameMemory memory{slot,
                                 own.bones.mapped<scene::BoneMatrix>(),
                                 {own.quadVertices.mapped<QuadVertex>(),
                                  {own.quadVertices, parts.quadIndices},
                                  own.decalVertices.mapped<BrushVertex>(),
                                  {own.decalVertices, parts.quadIndices}}};
        stats = parts.builder.build(scene, *own.assets, head, headset.hands, memory, parts.draws);
        own.uniforms.mapped<FrameUniforms>().front() = uniformsOf(scene, eyes, head, parts.builder.lights());
        for (const auto& [bsp, map] : own.assets->maps) {
            stats.relit |= map->lightmaps.refresh(commands, parts.pipelines, own.set, scene.lightStyles);
        }
    }

    parts.pass.begin(commands, slot, eyes, target, headset);
    own.set.bind(commands, parts.pipelines.sceneLayout(), kFrameSet);
    if (own.hiddenArea) recordHiddenArea(commands, parts.pipelines, *own.hiddenArea);
    parts.draws.record(commands, parts.pipelines, stats);
    vkCmdEndRendering(commands);
    return stats;
}

void Renderer::hide(const HiddenArea& area) {
    FL_ASSERT(area[0].size() % 3 == 0 && area[1].size() % 3 == 0);
    parts_->hiddenArea = std::make_shared<gpu::Buffer>(makeHiddenArea(parts_->device, area));
}

void Renderer::resize(VkExtent2D eyeSize) {
    parts_->options.eyeSize = eyeSize;
    parts_->pass = ScenePass(parts_->device, parts_->options);
}

}  // namespace fl::render
