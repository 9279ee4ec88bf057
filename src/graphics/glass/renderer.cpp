#include "graphics/glass/renderer.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/error.h"
#include "graphics/glass/leftovers.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"
#include "graphics/gpu/transfer.h"

namespace fl::glass {
namespace {

constexpr uint32_t kOutlineVertex[] =
#include "outline.vert.inc"
    ;
constexpr uint32_t kShadeFragment[] =
#include "shade.frag.inc"
    ;
constexpr uint32_t kEraseFragment[] =
#include "erase.frag.inc"
    ;
constexpr uint32_t kFaceFragment[] =
#include "face.frag.inc"
    ;
constexpr uint32_t kPaneFragment[] =
#include "pane.frag.inc"
    ;
constexpr uint32_t kJoinFragment[] =
#include "join.frag.inc"
    ;
constexpr uint32_t kFlatFragment[] =
#include "flat.frag.inc"
    ;
constexpr uint32_t kShadowFragment[] =
#include "shadow.frag.inc"
    ;

// Ten bits leave the dither something to work with, and filter as fast as eight.
constexpr VkFormat kPatchFormat = VK_FORMAT_A2B10G10R10_UNORM_PACK32;

constexpr size_t kPieceBytes = std::max(sizeof(JoinBlock), sizeof(CasterBlock));

// The descriptor sets. Shading reads the room and the layers below; the output reads one layer.
constexpr uint32_t kUniformSet = 0;
constexpr uint32_t kSourceSet = 1;
constexpr uint32_t kFirstBackerSet = 2;

// The two triangle strips of outline.vert.
constexpr uint32_t kRingVertices = 34;
constexpr uint32_t kFaceVertices = 16;

gpu::PipelineShape shapeOf(Program program, DebugView debugView) {
    const auto shading = [&](VkBool32 rim, VkBool32 overGlass) {
        return gpu::PipelineShape{.fragmentShader = kShadeFragment,
                                  .constants = {rim, overGlass, static_cast<uint32_t>(debugView)},
                                  .colourFormat = kPatchFormat};
    };
    const auto output = [&](gpu::Spirv shader, gpu::Blend blend, VkBool32 variant = VK_FALSE) {
        return gpu::PipelineShape{
            .fragmentShader = shader, .constants = {variant}, .blend = blend, .colourFormat = kOutputFormat};
    };
    switch (program) {
        case Program::ShadeFace: return shading(VK_FALSE, VK_FALSE);
        case Program::ShadeRim: return shading(VK_TRUE, VK_FALSE);
        case Program::ShadeFaceOverGlass: return shading(VK_FALSE, VK_TRUE);
        case Program::ShadeRimOverGlass: return shading(VK_TRUE, VK_TRUE);
        case Program::Erase: return output(kEraseFragment, gpu::Blend::None);
        case Program::LonePane: return output(kPaneFragment, gpu::Blend::None);
        case Program::Face: return output(kFaceFragment, gpu::Blend::None);
        case Program::Pane: return output(kPaneFragment, gpu::Blend::Premultiplied);
        case Program::Join:
            return {.fragmentShader = kJoinFragment,
                    .constants = {VK_TRUE, VK_FALSE, static_cast<uint32_t>(debugView)},
                    .colourFormat = kOutputFormat};
        case Program::Flat: return output(kFlatFragment, gpu::Blend::Premultiplied);
        case Program::Shadow: return output(kShadowFragment, gpu::Blend::Atop);
        case Program::Hole: break;
    }
    return output(kShadowFragment, gpu::Blend::Atop, VK_TRUE);
}

gpu::Texture emptyPatches(const gpu::Device& device) {
    gpu::Uploader uploader(device);
    gpu::Texture texture = uploader.texture({.format = kPatchFormat, .size = {1, 1}}, Image(1, 1).bytes());
    uploader.finish();
    return texture;
}

}  // namespace

std::span<const NamedShader> materialShaders() {
    static constexpr NamedShader kShaders[] = {
        {"outline.vert", kOutlineVertex}, {"shade.frag", kShadeFragment}, {"erase.frag", kEraseFragment},
        {"face.frag", kFaceFragment},     {"pane.frag", kPaneFragment},   {"flat.frag", kFlatFragment},
        {"shadow.frag", kShadowFragment}, {"join.frag", kJoinFragment}};
    return kShaders;
}

Room::Room(const Renderer& renderer, VkImageView map, uint32_t mapWidth, const RoomSphere& where)
    : sphere(where),
      map_(renderer.device_, renderer.imageLayout_, {{map, renderer.roomSampler_}}),
      mipBias_(std::log2(static_cast<float>(mapWidth) / 1024)) {}

Renderer::Renderer(const gpu::Device& device, const RendererOptions& options)
    : device_(device),
      uniformLayout_(device,
                     {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC}),
      imageLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makePipelineLayout(device, {uniformLayout_, imageLayout_, imageLayout_, imageLayout_},
                                      sizeof(Outline))),
      roomSampler_(gpu::makeSampler(device, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT})),
      patchSampler_(gpu::makeSampler(device, {.mipFilter = VK_SAMPLER_MIPMAP_MODE_NEAREST})),
      noPatches_(emptyPatches(device)),
      noPatchesSet_(device, imageLayout_, {{noPatches_.view(), patchSampler_}}) {
    for (size_t index = 0; index < kPrograms; ++index) {
        gpu::PipelineShape shape = shapeOf(static_cast<Program>(index), options.debugView);
        shape.layout = layout_;
        shape.vertexShader = options.shaders.choose(kOutlineVertex);
        shape.fragmentShader = options.shaders.choose(shape.fragmentShader);
        shape.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
        pipelines_[index] = gpu::makePipeline(device, shape);
    }
}

void Renderer::draw(VkCommandBuffer commands, const Room& room, std::span<const Job> jobs) const {
    for (const Job& job : jobs) {
        FL_ASSERT(job.picture.layout.bufferSize() == IVec2(job.canvas.size_.width, job.canvas.size_.height));
        makePlan(job.picture, job.viewpoint, room.sphere, room.mipBias_, job.canvas.plan_);
        prepare(job.canvas);
    }

    const auto eachUsing = [&](size_t layer, const auto& action) {
        for (const Job& job : jobs) {
            if (!job.canvas.plan_.layers[layer].draws.empty())
                action(job.canvas, job.canvas.patches_[layer].texture);
        }
    };
    for (size_t layer = 0; layer < kLayers; ++layer) {
        // The canvas's last draw has finished, so there is nothing to wait for.
        eachUsing(layer, [&](const Canvas&, VkImage patches) {
            gpu::transition(commands, patches, gpu::Use::None, gpu::Use::ColourTarget,
                            gpu::Contents::Discard);
        });
    }
    for (size_t layer = 0; layer < kLayers; ++layer) {
        eachUsing(layer, [&](const Canvas& canvas, VkImage) { shade(commands, room, canvas, layer); });
        eachUsing(layer, [&](const Canvas&, VkImage patches) {
            gpu::transition(commands, patches, gpu::Use::ColourTarget, gpu::Use::Sampled);
        });
    }
    for (const Job& job : jobs) compose(commands, room, job.canvas);
}

// Memory only grows, in powers of two, so that a steady scene allocates nothing.
void Renderer::prepare(Canvas& canvas) const {
    const Plan& plan = canvas.plan_;
    const size_t bytes = plan.uniforms.size() + kPieceBytes;
    if (canvas.uniforms_.size() < bytes) {
        canvas.uniforms_ = {device_, std::bit_ceil(bytes), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                            gpu::Memory::Upload};
        canvas.uniformSet_ = {device_,
                              uniformLayout_,
                              {{.buffer = canvas.uniforms_, .bytes = sizeof(ViewBlock)},
                               {.buffer = canvas.uniforms_, .bytes = kPieceBytes}}};
    }
    std::copy_n(plan.uniforms.data(), plan.uniforms.size(), canvas.uniforms_.mapped().data());

    // All layers have one size, so that one factor turns any patch's texels into coordinates.
    for (const Plan::Layer& layer : plan.layers) {
        canvas.patchSize_.width =
            std::max(canvas.patchSize_.width, std::bit_ceil(extentOf(layer.extent).width));
        canvas.patchSize_.height =
            std::max(canvas.patchSize_.height, std::bit_ceil(extentOf(layer.extent).height));
    }
    for (size_t layer = 0; layer < kLayers; ++layer) {
        Canvas::Patches& patches = canvas.patches_[layer];
        const VkExtent2D size = patches.texture.shape().size;
        const bool current = size.width == canvas.patchSize_.width && size.height == canvas.patchSize_.height;
        if (current || plan.layers[layer].draws.empty()) continue;
        patches.texture = {device_,
                           {.format = kPatchFormat,
                            .size = canvas.patchSize_,
                            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}};
        patches.set = {device_, imageLayout_, {{patches.texture.view(), patchSampler_}}};
    }
}

// What glass of that layer sees.
void Renderer::bindBehind(VkCommandBuffer commands, const Room& room, const Canvas& canvas,
                          size_t layer) const {
    room.map_.bind(commands, layout_, kSourceSet);
    for (uint32_t below = 0; below + 1 < kLayers; ++below) {
        (below < layer ? canvas.patches_[below].set : noPatchesSet_)
            .bind(commands, layout_, kFirstBackerSet + below);
    }
}

void Renderer::shade(VkCommandBuffer commands, const Room& room, const Canvas& canvas, size_t layer) const {
    const Plan::Layer& planned = canvas.plan_.layers[layer];
    gpu::beginColourPass(commands, canvas.patches_[layer].texture.view(), {{}, extentOf(planned.extent)},
                         VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    bindBehind(commands, room, canvas, layer);
    record(commands, room, canvas, planned.draws, canvas.patchSize_);
    vkCmdEndRendering(commands);
}

void Renderer::compose(VkCommandBuffer commands, const Room& room, Canvas& canvas) const {
    const VkExtent2D drawn = extentOf(canvas.plan_.output.extent);
    const VkExtent2D stale = std::exchange(canvas.drawn_, drawn);
    const VkExtent2D area{std::max(drawn.width, stale.width), std::max(drawn.height, stale.height)};
    if (area.width == 0) return;

    Plan& plan = canvas.plan_;
    const bool inPlace = !plan.output.draws.empty() && !canvas.lastOutput_.empty();
    if (inPlace) eraseLeftovers(canvas.lastOutput_, plan);
    canvas.lastOutput_ = plan.output.draws;
    gpu::beginColourPass(commands, canvas.view_, {{}, area},
                         inPlace ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR);
    if (inPlace) record(commands, room, canvas, plan.erasures, canvas.size_);
    record(commands, room, canvas, plan.output.draws, canvas.size_);
    vkCmdEndRendering(commands);
}

void Renderer::record(VkCommandBuffer commands, const Room& room, const Canvas& canvas,
                      std::span<const Draw> draws, VkExtent2D targetSize) const {
    gpu::setViewport(commands, {{}, targetSize});
    std::optional<Program> program;
    std::optional<size_t> source;
    std::optional<TexelRect> scissor;
    for (const Draw& draw : draws) {
        if (std::exchange(program, draw.program) != draw.program) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                              pipelines_[static_cast<size_t>(draw.program)]);
        }
        if (draw.program == Program::Join) {
            bindBehind(commands, room, canvas, 0);
            source.reset();
        }
        if (draw.stretches && std::exchange(source, draw.stretches) != draw.stretches) {
            canvas.patches_[*source].set.bind(commands, layout_, kSourceSet);
        }
        if (std::exchange(scissor, draw.scissor) != draw.scissor) {
            const VkRect2D area{{scissor->corner.x, scissor->corner.y}, extentOf(scissor->size)};
            vkCmdSetScissor(commands, 0, 1, &area);
        }
        canvas.uniformSet_.bind(commands, layout_, kUniformSet,
                                std::array{draw.viewOffset, draw.pieceOffset});

        Outline outline = draw.outline;
        outline.clipPerTexel = 2.0f / Vec2(targetSize.width, targetSize.height);
        outline.uvPerPatchTexel = 1.0f / Vec2(canvas.patchSize_.width, canvas.patchSize_.height);
        gpu::pushConstants(commands, layout_, outline);
        if (draw.part != Part::Face) vkCmdDraw(commands, kRingVertices, 1, 0, 0);
        if (draw.part != Part::Ring) vkCmdDraw(commands, kFaceVertices, 1, kRingVertices, 0);
    }
}

}  // namespace fl::glass
