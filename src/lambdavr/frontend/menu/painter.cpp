#include "lambdavr/frontend/menu/painter.h"

#include <algorithm>
#include <bit>

#include "graphics/gpu/commands.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"
#include "lambdavr/frontend/menu/glass_layer.h"
#include "lambdavr/frontend/menu/mark_atlas.h"

namespace fl::menu {
namespace {

constexpr uint32_t kMarkVertex[] =
#include "mark.vert.inc"
    ;
constexpr uint32_t kMarkFragment[] =
#include "mark.frag.inc"
    ;

gpu::Pipeline markPipeline(const gpu::Device& device, VkPipelineLayout layout, VkFormat format) {
    constexpr VkFormat kFour = VK_FORMAT_R32G32B32A32_SFLOAT;
    return gpu::makePipeline(device,
                             {.layout = layout,
                              .vertexShader = kMarkVertex,
                              .fragmentShader = kMarkFragment,
                              .vertexBuffers = {{0, sizeof(Mark), VK_VERTEX_INPUT_RATE_INSTANCE}},
                              .attributes = {{0, 0, kFour, offsetof(Mark, centre)},
                                             {1, 0, kFour, offsetof(Mark, firstTexel)},
                                             {2, 0, kFour, offsetof(Mark, colour)},
                                             {3, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Mark, radius)}},
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                              .blend = gpu::Blend::Premultiplied,
                              .colourFormat = format});
}

}  // namespace

class Painter::Passes {
public:
    Passes(const gpu::Device& device, VkFormat viewFormat, size_t framesInFlight)
        : glass(device, framesInFlight),
          device_(device),
          sampler_(gpu::makeSampler(device, {})),
          setLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
          layout_(gpu::makePipelineLayout(device, {setLayout_}, sizeof(Vec2))),
          pipeline_(markPipeline(device, layout_, viewFormat)),
          atlasTexture_(device, {.format = VK_FORMAT_R8G8B8A8_UNORM,
                                 .size = {MarkAtlas::kSide, MarkAtlas::kSide},
                                 .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT}),
          atlasSet_(device, setLayout_, {{atlasTexture_.view(), sampler_}}),
          slots_(framesInFlight) {
        for (size_t slot = 0; slot < framesInFlight; ++slot)
            slots_[slot].glassSet = {device, setLayout_, {{glass.picture(slot), sampler_}}};
    }

    void record(VkCommandBuffer commands, size_t slot, const Panel& panel, VkImageView target) {
        const Vec2 size(kPanelWidth, kPanelHeight);
        std::vector<Mark> marks = atlas_.marksOf(panel);
        marks.insert(marks.begin(), {size / 2.0f, size / 2.0f, {}, size, Colour(1)});  // The glass.

        Slot& own = slots_[slot];
        fill(own.marks, std::as_bytes(std::span(marks)), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        uploadAtlas(commands, own.texels);
        if (!panel.isBanner) glass.draw(commands, slot, panel.plates);

        gpu::beginColourPass(commands, target, {{}, kPanelExtent}, VK_ATTACHMENT_LOAD_OP_CLEAR);
        gpu::setViewport(commands, {{}, kPanelExtent});
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(commands, 0, 1, own.marks.address(), &offset);
        gpu::pushConstants(commands, layout_, size);
        if (!panel.isBanner) {
            own.glassSet.bind(commands, layout_, 0);
            vkCmdDraw(commands, 4, 1, 0, 0);
        }
        atlasSet_.bind(commands, layout_, 0);
        vkCmdDraw(commands, 4, gpu::countOf(marks) - 1, 0, 1);
        vkCmdEndRendering(commands);
    }

    GlassLayer glass;

private:
    struct Slot {
        gpu::Buffer marks;
        gpu::Buffer texels;
        gpu::DescriptorSet glassSet;
    };

    void fill(gpu::Buffer& buffer, ByteSpan contents, VkBufferUsageFlags usage) const {
        if (buffer.size() < contents.size())
            buffer = {device_, std::bit_ceil(contents.size()), usage, gpu::Memory::Upload};
        std::ranges::copy(contents, buffer.mapped().begin());
    }

    void uploadAtlas(VkCommandBuffer commands, gpu::Buffer& staging) {
        const auto [first, end] = atlas_.takeChangedRows();
        if (first >= end) return;
        constexpr size_t kRowBytes = MarkAtlas::kSide * sizeof(Rgba8);
        const auto rows = static_cast<uint32_t>(end - first);
        fill(staging, atlas_.image().bytes().subspan(first * kRowBytes, rows * kRowBytes),
             VK_BUFFER_USAGE_TRANSFER_SRC_BIT);

        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageOffset = {0, first, 0},
                                     .imageExtent = {MarkAtlas::kSide, rows, 1}};
        gpu::transition(commands, atlasTexture_, std::exchange(atlasUse_, gpu::Use::Sampled),
                        gpu::Use::CopyDestination);
        vkCmdCopyBufferToImage(commands, staging, atlasTexture_, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                               &copy);
        gpu::transition(commands, atlasTexture_, gpu::Use::CopyDestination, gpu::Use::Sampled);
    }

    const gpu::Device& device_;
    gpu::Sampler sampler_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    MarkAtlas atlas_;
    gpu::Texture atlasTexture_;
    gpu::Use atlasUse_ = gpu::Use::None;
    gpu::DescriptorSet atlasSet_;
    std::vector<Slot> slots_;
};

Painter::Painter(const gpu::Device& device, VkFormat viewFormat, size_t framesInFlight)
    : passes_(std::make_unique<Passes>(device, viewFormat, framesInFlight)) {}

Painter::~Painter() = default;

void Painter::setBackdrop(VkCommandBuffer commands, size_t slot, const Backdrop& backdrop) {
    passes_->glass.setBackdrop(commands, slot, backdrop);
}

void Painter::record(VkCommandBuffer commands, size_t slot, const Panel& panel, VkImageView target) {
    passes_->record(commands, slot, panel, target);
}

}  // namespace fl::menu
