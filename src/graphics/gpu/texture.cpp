#include "graphics/gpu/texture.h"

#include <algorithm>
#include <array>
#include <bit>

#include <vk_mem_alloc.h>

#include "core/base/error.h"

namespace fl::gpu {
namespace {

struct Access {
    VkImageLayout layout;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
};

Access accessFor(Use use) {
    switch (use) {
        case Use::None: break;
        case Use::ColourTarget:
            return {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
        case Use::DepthTarget:
        case Use::DepthStencilTarget:
            return {
                VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
        case Use::ShadingRate:
            return {VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR,
                    VK_PIPELINE_STAGE_2_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR,
                    VK_ACCESS_2_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR};
        case Use::Sampled:
            return {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                    VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                    VK_ACCESS_2_SHADER_READ_BIT};
        case Use::CopySource:
            return {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                    VK_ACCESS_2_TRANSFER_READ_BIT};
        case Use::CopyDestination:
            return {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                    VK_ACCESS_2_TRANSFER_WRITE_BIT};
        case Use::Present:
            // Semaphores do the ordering; all stages, so that the barrier chains with them.
            return {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_NONE};
    }
    return {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE};
}

bool isDepth(Use use) {
    return use == Use::DepthTarget || use == Use::DepthStencilTarget;
}

VkImageSubresourceRange rangeOf(Subresources part, Use use) {
    VkImageAspectFlags aspects = isDepth(use) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    if (use == Use::DepthStencilTarget) aspects |= VK_IMAGE_ASPECT_STENCIL_BIT;
    return {aspects, part.firstMip, part.mips, part.firstLayer, part.layers};
}

}  // namespace

Use targetUseOf(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D32_SFLOAT: return Use::DepthTarget;
        case VK_FORMAT_D16_UNORM_S8_UINT:
        case VK_FORMAT_D24_UNORM_S8_UINT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT: return Use::DepthStencilTarget;
        default: return Use::ColourTarget;
    }
}

// Delegating makes the destructor run, and free the image, if making the view throws.
Texture::Texture(const Device& device, const TextureShape& shape) : Texture() {
    const uint32_t most = device.properties().limits.maxImageDimension2D;
    if (std::max(shape.size.width, shape.size.height) > most) {
        fail("an image of {}x{} is over the GPU's limit of {} a side", shape.size.width, shape.size.height,
             most);
    }
    allocator_ = device.allocator();
    shape_ = shape;
    const std::array formats{shape.format, shape.otherFormat};
    const VkImageFormatListCreateInfo list{VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, nullptr, 2,
                                           formats.data()};
    const bool twoFormats = shape.otherFormat != VK_FORMAT_UNDEFINED;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = twoFormats ? &list : nullptr,
        .flags = twoFormats ? shape.flags | VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : shape.flags,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = shape.format,
        .extent = {shape.size.width, shape.size.height, 1},
        .mipLevels = shape.mips,
        .arrayLayers = shape.layers,
        .samples = shape.samples,
        .usage = shape.usage};
    VmaAllocationCreateInfo request{.usage = VMA_MEMORY_USAGE_AUTO};
    if ((shape.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0) {
        request.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
        request.preferredFlags = VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
    }
    check(vmaCreateImage(allocator_, &info, &request, &image_, &allocation_, nullptr), "creating an image");
    view_ = makeView(device, image_, shape.format, shape.viewType);
    device.countObject();
}

Texture& Texture::operator=(Texture&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(allocation_, other.allocation_);
    std::swap(image_, other.image_);
    std::swap(view_, other.view_);
    std::swap(shape_, other.shape_);
    return *this;
}

Texture::~Texture() {
    view_ = {};
    if (image_ != nullptr) vmaDestroyImage(allocator_, image_, allocation_);
}

uint32_t fullMipCount(VkExtent2D size) {
    return static_cast<uint32_t>(std::bit_width(std::max(size.width, size.height)));
}

VkExtent2D mipSize(VkExtent2D size, uint32_t mip) {
    return {std::max(size.width >> mip, 1u), std::max(size.height >> mip, 1u)};
}

ImageView makeView(const Device& device, VkImage image, VkFormat format, VkImageViewType type,
                   Subresources part) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = type,
                                     .format = format,
                                     .subresourceRange = rangeOf(part, targetUseOf(format))};
    return {device, vkCreateImageView, info, "creating an image view"};
}

Sampler makeSampler(const Device& device, const SamplerShape& shape) {
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = shape.magnifiesNearest ? VK_FILTER_NEAREST : shape.filter,
        .minFilter = shape.filter,
        .mipmapMode = shape.mipFilter,
        .addressModeU = shape.wrapU,
        .addressModeV = shape.wrapV,
        .anisotropyEnable = shape.anisotropy > 1 && device.features().anisotropy,
        .maxAnisotropy = std::min(shape.anisotropy, device.properties().limits.maxSamplerAnisotropy),
        .maxLod = VK_LOD_CLAMP_NONE};
    return {device, vkCreateSampler, info, "creating a sampler"};
}

void transition(VkCommandBuffer commands, VkImage image, Use previous, Use next, Contents contents,
                Subresources part) {
    const Access from = accessFor(previous);
    const Access to = accessFor(next);
    const VkImageMemoryBarrier2 barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = from.stages,
        .srcAccessMask = from.access,
        .dstStageMask = to.stages,
        .dstAccessMask = to.access,
        .oldLayout = contents == Contents::Keep ? from.layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = rangeOf(part, isDepth(previous) ? previous : next)};
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .imageMemoryBarrierCount = 1,
                                      .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace fl::gpu
