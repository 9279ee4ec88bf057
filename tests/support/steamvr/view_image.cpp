#include "view_image.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <dlfcn.h>

namespace fl::test {
namespace {

PFN_vkVoidFunction deviceFunction(const ClientDevice& client, const char* name) {
    static const auto loader = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        ::dlsym(::dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL), "vkGetInstanceProcAddr"));
    return reinterpret_cast<PFN_vkGetDeviceProcAddr>(loader(client.instance, "vkGetDeviceProcAddr"))(
        client.device, name);
}

#define CLIENTS(name) reinterpret_cast<PFN_##name>(deviceFunction(client_, #name))

}  // namespace

bool hasNeededExtension(const ClientDevice& client) {
    return deviceFunction(client, "vkCmdPushDescriptorSetKHR") != nullptr;
}

ClientCommands::ClientCommands(const ClientDevice& client) : client_(client) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = client.queueFamily};
    CLIENTS(vkCreateCommandPool)(client.device, &pool, nullptr, &pool_);
    const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = pool_,
                                             .commandBufferCount = 1};
    CLIENTS(vkAllocateCommandBuffers)(client.device, &buffer, &buffer_);
}

ClientCommands::~ClientCommands() {
    CLIENTS(vkDestroyCommandPool)(client_.device, pool_, nullptr);
}

void ClientCommands::makeSampled(VkImage image) const {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT,
                                       .oldLayout = VK_IMAGE_LAYOUT_PREINITIALIZED,
                                       .newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    constexpr VkPipelineStageFlags kAll = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    CLIENTS(vkResetCommandPool)(client_.device, pool_, 0);
    CLIENTS(vkBeginCommandBuffer)(buffer_, &begin);
    CLIENTS(vkCmdPipelineBarrier)(buffer_, kAll, kAll, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    CLIENTS(vkEndCommandBuffer)(buffer_);
    CLIENTS(vkQueueSubmit)(client_.queue, 1, &submission, nullptr);
    CLIENTS(vkQueueWaitIdle)(client_.queue);
}

// Linear, and in lavapipe's only kind of memory, so that the double can write to it at any time.
ViewImage::ViewImage(const ClientCommands& commands, std::array<uint32_t, 2> size)
    : client_(commands.client()),
      description_{nullptr,
                   client_.device,
                   client_.physical,
                   client_.instance,
                   client_.queue,
                   client_.queueFamily,
                   size[0] + kSpareColumns,
                   size[1],
                   VK_FORMAT_R8G8B8A8_SRGB,
                   1} {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = VK_FORMAT_R8G8B8A8_SRGB,
                                 .extent = {description_.width, description_.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .tiling = VK_IMAGE_TILING_LINEAR,
                                 .usage = VK_IMAGE_USAGE_SAMPLED_BIT,
                                 .initialLayout = VK_IMAGE_LAYOUT_PREINITIALIZED};
    if (CLIENTS(vkCreateImage)(client_.device, &info, nullptr, &description_.image) != VK_SUCCESS)
        std::abort();
    VkMemoryRequirements needs;
    CLIENTS(vkGetImageMemoryRequirements)(client_.device, description_.image, &needs);
    const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size};
    CLIENTS(vkAllocateMemory)(client_.device, &allocation, nullptr, &memory_);
    CLIENTS(vkBindImageMemory)(client_.device, description_.image, memory_, 0);
    CLIENTS(vkMapMemory)(client_.device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_);
    const VkImageSubresource colour{VK_IMAGE_ASPECT_COLOR_BIT};
    CLIENTS(vkGetImageSubresourceLayout)(client_.device, description_.image, &colour, &layout_);
    commands.makeSampled(description_.image);
}

ViewImage::~ViewImage() {
    CLIENTS(vkDestroyImage)(client_.device, description_.image, nullptr);
    CLIENTS(vkFreeMemory)(client_.device, memory_, nullptr);
}

uint32_t* ViewImage::row(uint32_t y) const {
    return reinterpret_cast<uint32_t*>(static_cast<char*>(mapped_) + layout_.offset + y * layout_.rowPitch);
}

void ViewImage::load(const std::string& file) const {
    const uint32_t width = description_.width - kSpareColumns;
    std::ifstream pixels(file);
    for (uint32_t y = 0; y < description_.height; ++y) {
        pixels.read(reinterpret_cast<char*>(row(y)), std::streamsize{width} * 4);
        std::fill_n(row(y) + width, kSpareColumns, 0xFFFF00FF);
    }
}

void ViewImage::flicker(int count) const {
    for (uint32_t y = 0; y < 4; ++y) std::fill_n(row(y), 4, 0x010101 * (64 + count % 64));
}

}  // namespace fl::test
