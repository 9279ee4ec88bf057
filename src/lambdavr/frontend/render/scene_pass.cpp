#include "lambdavr/frontend/render/scene_pass.h"

#include "graphics/gpu/commands.h"
#include "lambdavr/frontend/render/pipelines.h"

namespace fl::render {
namespace {

gpu::Texture makeAttachment(const gpu::Device& device, const RendererOptions& options, VkFormat format,
                            VkImageUsageFlags usage) {
    return {device,
            {.format = format,
             .size = options.eyeSize,
             .usage = usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
             .layers = options.views,
             .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
             .samples = options.samples}};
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

ScenePass::ScenePass(const gpu::Device& device, const RendererOptions& options)
    : viewMask_(viewMaskOf(options)),
      foveation_(foveationOf(device, options)),
      depth_(
          makeAttachment(device, options, options.depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
    if (foveation_ == gpu::Foveation::ShadingRate)
        rates_.emplace(device, options.eyeSize, options.framesInFlight);
    if (options.samples != VK_SAMPLE_COUNT_1_BIT) {
        multisampled_ =
            makeAttachment(device, options, options.viewFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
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

void ScenePass::begin(VkCommandBuffer commands, uint32_t slot, std::span<const Eye> eyes, VkImageView target,
                      const HeadsetFrame& headset) {
    const VkRenderingAttachmentInfo colour = colourFor(commands, target);
    const VkRenderingAttachmentInfo depth = depthFor(commands, headset.depth);
    VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                         .renderArea = {.extent = depth_.shape().size},
                         .layerCount = 1,
                         .viewMask = viewMask_,
                         .colorAttachmentCount = 1,
                         .pColorAttachments = &colour,
                         .pDepthAttachment = &depth};
    const VkRenderingFragmentDensityMapAttachmentInfoEXT density{
        .sType = VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_INFO_EXT,
        .imageView = headset.densityMap,
        .imageLayout = VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT};
    if (foveation_ == gpu::Foveation::DensityMap && headset.densityMap != nullptr) pass.pNext = &density;
    if (rates_) pass.pNext = &rates_->follow(commands, slot, eyes, headset.gaze);
    vkCmdBeginRendering(commands, &pass);
    gpu::setViewport(commands, pass.renderArea);
}

}  // namespace fl::render
