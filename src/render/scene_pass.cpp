#include "render/scene_pass.h"

#include "gpu/commands.h"
#include "render/pipelines.h"

namespace fl::render {
namespace {

gpu::Texture makeAttachment(const gpu::Device& device, const Settings& settings, VkFormat format,
                            VkImageUsageFlags usage) {
    return {device,
            {.format = format,
             .size = settings.eyeSize,
             .usage = usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
             .layers = settings.views,
             .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
             .samples = settings.samples}};
}

}  // namespace

ScenePass::ScenePass(const gpu::Device& device, const Settings& settings)
    : viewMask_(viewMaskOf(settings)),
      depth_(makeAttachment(device, settings, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
    if (settings.samples != VK_SAMPLE_COUNT_1_BIT) {
        multisampled_ =
            makeAttachment(device, settings, settings.viewFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    }
}

void ScenePass::begin(VkCommandBuffer commands, VkImageView target) const {
    using gpu::Use;
    VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = target,
                                     .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                     .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    if (multisampled_.view() != nullptr) {
        gpu::transition(commands, multisampled_, Use::ColourTarget, Use::ColourTarget,
                        gpu::Contents::Discard);
        colour.imageView = multisampled_.view();
        colour.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        colour.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        colour.resolveImageView = target;
        colour.resolveImageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    }

    gpu::transition(commands, depth_, Use::DepthTarget, Use::DepthTarget, gpu::Contents::Discard);
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = depth_.view(),
                                          .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                          .clearValue = {.depthStencil = {.depth = 0}}};
    const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {.extent = depth_.shape().size},
                               .layerCount = 1,
                               .viewMask = viewMask_,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colour,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &pass);
    gpu::setViewport(commands, pass.renderArea);
}

}  // namespace fl::render
