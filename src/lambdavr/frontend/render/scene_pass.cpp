#include "lambdavr/frontend/render/scene_pass.h"

#include "graphics/gpu/commands.h"
#include "lambdavr/frontend/render/pipelines.h"

namespace fl::render {
namespace {

gpu::Texture makeAttachment(const gpu::Device& device, const RendererOptions& options,
                            VkSampleCountFlagBits samples, VkFormat format, VkImageUsageFlags usage) {
    return {device,
            {.format = format,
             .size = options.eyeSize,
             .usage = usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
             .layers = options.views,
             .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
             .samples = samples}};
}

// Draws into `transient` in place of the attachment's image, which gets the resolved samples.
VkRenderingAttachmentInfo through(VkCommandBuffer commands, const gpu::Texture& transient,
                                  VkResolveModeFlagBits resolve, VkRenderingAttachmentInfo attachment) {
    const gpu::Use use = gpu::targetUseOf(transient.shape().format);
    gpu::transition(commands, transient, use, use, gpu::Contents::Discard);
    attachment.resolveMode = resolve;
    attachment.resolveImageView = std::exchange(attachment.imageView, transient.view());
    attachment.resolveImageLayout = attachment.imageLayout;
    attachment.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    return attachment;
}

}  // namespace

ScenePass::ScenePass(const gpu::Device& device, const RendererOptions& options, VkSampleCountFlagBits samples)
    : viewMask_(viewMaskOf(options)),
      depth_(makeAttachment(device, options, samples, options.depthFormat,
                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
    if (samples != VK_SAMPLE_COUNT_1_BIT) {
        multisampled_ =
            makeAttachment(device, options, samples, options.viewFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    }
}

VkRenderingAttachmentInfo ScenePass::colourFor(VkCommandBuffer commands, VkImageView target) const {
    const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                           .imageView = target,
                                           .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                           .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    if (multisampled_.view() == nullptr) return colour;
    return through(commands, multisampled_, VK_RESOLVE_MODE_AVERAGE_BIT, colour);
}

VkRenderingAttachmentInfo ScenePass::depthFor(VkCommandBuffer commands, VkImageView target) const {
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = target,
                                          .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                          .clearValue = {.depthStencil = {.depth = 0}}};
    if (target == nullptr) return through(commands, depth_, VK_RESOLVE_MODE_NONE, depth);
    if (multisampled_.view() == nullptr) return depth;
    return through(commands, depth_, VK_RESOLVE_MODE_SAMPLE_ZERO_BIT, depth);
}

void ScenePass::begin(VkCommandBuffer commands, const Targets& targets) const {
    const VkRenderingAttachmentInfo colour = colourFor(commands, targets.colour);
    const VkRenderingAttachmentInfo depth = depthFor(commands, targets.depth);
    const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .pNext = targets.foveation,
                               .renderArea = {.extent = targets.size},
                               .layerCount = 1,
                               .viewMask = viewMask_,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colour,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &pass);
    gpu::setViewport(commands, pass.renderArea);
}

}  // namespace fl::render
