#include "graphics/gpu/shared_image.h"

#include <bit>

#include "core/base/error.h"

namespace fl::gpu {
namespace {

constexpr uint64_t kLinearModifier = 0;
constexpr auto kDmabuf = VK_EXTERNAL_MEMORY_HANDLE_TYPE_DMA_BUF_BIT_EXT;
constexpr VkImageUsageFlags kUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
constexpr VkAccessFlags2 kDrawing =
    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;

bool exportsLinearImages(const Device& device, VkFormat format) {
    const VkPhysicalDeviceImageDrmFormatModifierInfoEXT modifier{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_DRM_FORMAT_MODIFIER_INFO_EXT,
        .drmFormatModifier = kLinearModifier};
    const VkPhysicalDeviceExternalImageFormatInfo external{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO,
        .pNext = &modifier,
        .handleType = kDmabuf};
    const VkPhysicalDeviceImageFormatInfo2 question{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
        .pNext = &external,
        .format = format,
        .type = VK_IMAGE_TYPE_2D,
        .tiling = VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT,
        .usage = kUsage};
    VkExternalImageFormatProperties sharing{.sType = VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES};
    VkImageFormatProperties2 answer{.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2, .pNext = &sharing};
    return vkGetPhysicalDeviceImageFormatProperties2(device.physical(), &question, &answer) == VK_SUCCESS &&
           (sharing.externalMemoryProperties.externalMemoryFeatures &
            VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) != 0;
}

uint32_t fastestMemoryAmong(uint32_t types, VkPhysicalDevice physical) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        const bool local =
            (memory.memoryTypes[index].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0;
        if (local && (types >> index & 1) != 0) return index;
    }
    return std::countr_zero(types);
}

void record(VkCommandBuffer commands, VkImage image, VkImageMemoryBarrier2 barrier) {
    barrier.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2;
    barrier.image = image;
    barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .imageMemoryBarrierCount = 1,
                                      .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace

std::vector<const char*> dmabufExtensions() {
    return {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME,
            VK_EXT_IMAGE_DRM_FORMAT_MODIFIER_EXTENSION_NAME, VK_EXT_QUEUE_FAMILY_FOREIGN_EXTENSION_NAME};
}

void requireDmabufs(const Device& device, VkFormat format) {
    const char* gpu = device.properties().deviceName;
    for (const char* extension : dmabufExtensions()) {
        if (!device.hasExtension(extension))
            fail("{} cannot share images, as it lacks {}; update its driver", gpu, extension);
    }
    if (!exportsLinearImages(device, format))
        fail("{} cannot draw into a linear dmabuf; use a GPU with one of Mesa's drivers", gpu);
}

SharedImage::SharedImage(const Device& device, VkFormat format, VkExtent2D size) : device_(device) {
    const VkImageDrmFormatModifierListCreateInfoEXT modifiers{
        .sType = VK_STRUCTURE_TYPE_IMAGE_DRM_FORMAT_MODIFIER_LIST_CREATE_INFO_EXT,
        .drmFormatModifierCount = 1,
        .pDrmFormatModifiers = &kLinearModifier};
    const VkExternalMemoryImageCreateInfo external{
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
        .pNext = &modifiers,
        .handleTypes = kDmabuf};
    const VkImageCreateInfo shape{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .pNext = &external,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {size.width, size.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .tiling = VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT,
                                  .usage = kUsage};
    image_ = {device, vkCreateImage, shape, "creating a shared image"};

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image_, &needs);
    const VkMemoryDedicatedAllocateInfo dedicated{.sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                  .image = image_};
    const VkExportMemoryAllocateInfo exported{
        .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, .pNext = &dedicated, .handleTypes = kDmabuf};
    const VkMemoryAllocateInfo request{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &exported,
        .allocationSize = needs.size,
        .memoryTypeIndex = fastestMemoryAmong(needs.memoryTypeBits, device.physical())};
    memory_ = {device, vkAllocateMemory, request, "allocating a dmabuf"};
    check(vkBindImageMemory(device, image_, memory_, 0), "binding a dmabuf");
    view_ = makeView(device, image_, format, VK_IMAGE_VIEW_TYPE_2D);
}

SharedImage::Plane SharedImage::exportPlane() const {
    const VkMemoryGetFdInfoKHR request{
        .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, .memory = memory_, .handleType = kDmabuf};
    int dmabuf = -1;
    check(vkGetMemoryFdKHR(device_, &request, &dmabuf), "exporting a dmabuf");
    const VkImageSubresource plane{.aspectMask = VK_IMAGE_ASPECT_MEMORY_PLANE_0_BIT_EXT};
    VkSubresourceLayout layout;
    vkGetImageSubresourceLayout(device_, image_, &plane, &layout);
    return {Descriptor(dmabuf), static_cast<uint32_t>(layout.offset), static_cast<uint32_t>(layout.rowPitch)};
}

void SharedImage::acquire(VkCommandBuffer commands) {
    if (!std::exchange(used_, true)) return transition(commands, image_, Use::None, Use::ColourTarget);
    record(commands, image_,
           {.dstStageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
            .dstAccessMask = kDrawing,
            .oldLayout = VK_IMAGE_LAYOUT_GENERAL,
            .newLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_FOREIGN_EXT,
            .dstQueueFamilyIndex = device_.queueFamily()});
}

void SharedImage::release(VkCommandBuffer commands) const {
    record(commands, image_,
           {.srcStageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
            .srcAccessMask = kDrawing,
            .oldLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
            .newLayout = VK_IMAGE_LAYOUT_GENERAL,
            .srcQueueFamilyIndex = device_.queueFamily(),
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_FOREIGN_EXT});
}

}  // namespace fl::gpu
