#include "graphics/gpu/commands.h"

namespace fl::gpu {

Commands::Commands(const Device& device)
    : device_(device),
      pool_(device, vkCreateCommandPool,
            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device.queueFamily()},
            "creating a command pool"),
      fence_(device, vkCreateFence, VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
             "creating a fence") {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &info, &buffer_), "allocating a command buffer");
}

Commands::~Commands() {
    if (pending_) vkWaitForFences(device_, 1, fence_.address(), VK_TRUE, UINT64_MAX);
}

VkCommandBuffer Commands::begin() {
    wait();
    check(vkResetCommandPool(device_, pool_, 0), "resetting a command pool");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "beginning a command buffer");
    return buffer_;
}

void Commands::submit(VkSemaphore signal) {
    check(vkEndCommandBuffer(buffer_), "recording commands");
    check(vkResetFences(device_, 1, fence_.address()), "resetting a fence");
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &buffer_,
                            .signalSemaphoreCount = signal != nullptr ? 1u : 0u,
                            .pSignalSemaphores = &signal};
    check(vkQueueSubmit(device_.queue(), 1, &info, fence_), "submitting commands");
    pending_ = true;
}

bool Commands::finished() const {
    if (!pending_) return true;
    const VkResult status = vkGetFenceStatus(device_, fence_);
    check(status, "running commands");
    return status == VK_SUCCESS;
}

void Commands::wait() {
    if (!std::exchange(pending_, false)) return;
    check(vkWaitForFences(device_, 1, fence_.address(), VK_TRUE, UINT64_MAX), "running commands");
}

void setViewport(VkCommandBuffer commands, VkRect2D area) {
    const VkViewport viewport{.x = static_cast<float>(area.offset.x),
                              .y = static_cast<float>(area.offset.y),
                              .width = static_cast<float>(area.extent.width),
                              .height = static_cast<float>(area.extent.height),
                              .maxDepth = 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

}  // namespace fl::gpu
