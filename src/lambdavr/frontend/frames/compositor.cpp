#include "lambdavr/frontend/frames/compositor.h"

#include <glm/gtc/quaternion.hpp>

#include "graphics/gpu/commands.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"
#include "lambdavr/frontend/render/eye.h"

namespace fl::frontend {
namespace {

constexpr uint32_t kVertexShader[] =
#include "layer.vert.inc"
    ;
constexpr uint32_t kFragmentShader[] =
#include "layer.frag.inc"
    ;

// In centimetres, as the renderer's projection cuts off at one unit.
Mat4 clipFromCorner(const input::View& view, const Layer& layer) {
    constexpr float kScale = 100;
    Mat4 placement = glm::mat4_cast(layer.pose.orientation);
    placement[0] *= layer.metres.x * kScale;
    placement[1] *= layer.metres.y * kScale;
    placement[3] = Vec4(layer.pose.position * kScale, 1);
    return render::clipFromMap({{view.pose.orientation, view.pose.position * kScale}, view.fov}) * placement;
}

}  // namespace

Compositor::Compositor(const gpu::Device& device, VkFormat format, uint32_t framesInFlight)
    : device_(device),
      sampler_(gpu::makeSampler(device, {})),
      setLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makePipelineLayout(device, {setLayout_}, sizeof(Mat4))),
      blended_(makePipeline(format, false)),
      opaque_(makePipeline(format, true)),
      sets_(framesInFlight) {}

gpu::Pipeline Compositor::makePipeline(VkFormat format, bool opaque) const {
    return gpu::makePipeline(device_, {.layout = layout_,
                                       .vertexShader = kVertexShader,
                                       .fragmentShader = kFragmentShader,
                                       .constants = {opaque ? 1u : 0u},
                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                       .blend = gpu::Blend::Premultiplied,
                                       .colourFormat = format});
}

void Compositor::begin(uint32_t slot) {
    slot_ = slot;
    sets_[slot].clear();
}

void Compositor::record(VkCommandBuffer commands, VkImage image, VkImageView target, VkExtent2D size,
                        VkAttachmentLoadOp load, const input::View& view, std::span<const Layer> layers) {
    gpu::transition(commands, image, gpu::Use::ColourTarget, gpu::Use::ColourTarget);
    gpu::beginColourPass(commands, target, {{}, size}, load);
    gpu::setViewport(commands, {{}, size});
    for (const Layer& layer : layers) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          layer.kind == Layer::Game ? opaque_ : blended_);
        sets_[slot_].push_back({device_, setLayout_, {{layer.picture->view(), sampler_}}});
        sets_[slot_].back().bind(commands, layout_, 0);
        gpu::pushConstants(commands, layout_, clipFromCorner(view, layer));
        vkCmdDraw(commands, 4, 1, 0, 0);
    }
    vkCmdEndRendering(commands);
}

}  // namespace fl::frontend
