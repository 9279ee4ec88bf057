#include "lambdavr/frontend/display/window_swapchain.h"

#include <algorithm>
#include <bit>

#include "core/base/error.h"
#include "graphics/gpu/texture.h"

namespace fl::frontend {
namespace {

VkFormat chooseFormat(const gpu::Device& device, VkSurfaceKHR surface) {
    for (const auto& [format, space] : gpu::enumerate<VkSurfaceFormatKHR>(
             vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical(), surface)) {
        const bool eightBit = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM;
        if (eightBit && space == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return format;
    }
    fail("the window system offers no 8-bit sRGB format");
}

}  // namespace

WindowSwapchain::WindowSwapchain(const gpu::Device& device, VkSurfaceKHR surface, VkExtent2D size)
    : device_(device),
      acquired_(device, vkCreateFence, VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                "creating a fence") {
    VkSurfaceCapabilitiesKHR can;
    gpu::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical(), surface, &can),
               "measuring the window");
    if (can.currentExtent.width != UINT32_MAX) size = can.currentExtent;
    const auto within = [](uint32_t side, uint32_t least, uint32_t most) {
        return std::max({std::min(side, most), least, 1u});
    };
    format_ = {{within(size.width, can.minImageExtent.width, can.maxImageExtent.width),
                within(size.height, can.minImageExtent.height, can.maxImageExtent.height)},
               chooseFormat(device, surface),
               1};
    if (can.maxImageExtent.width == 0 || can.maxImageExtent.height == 0) {
        stale_ = true;  // A window without an area can have no images.
        return;
    }

    // The lowest bit is the one for opaque.
    const auto alpha =
        static_cast<VkCompositeAlphaFlagBitsKHR>(1u << std::countr_zero(can.supportedCompositeAlpha));
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = can.minImageCount,
        .imageFormat = format_.viewFormat,
        .imageExtent = format_.size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .preTransform = can.currentTransform,
        .compositeAlpha = alpha,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    swapchain_ = {device, vkCreateSwapchainKHR, info, "creating the window's images"};

    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (VkImage image :
         gpu::enumerate<VkImage>(vkGetSwapchainImagesKHR, VkDevice(device), VkSwapchainKHR(swapchain_))) {
        slots_.push_back({image,
                          gpu::makeView(device, image, format_.viewFormat, VK_IMAGE_VIEW_TYPE_2D_ARRAY),
                          gpu::Semaphore(device, vkCreateSemaphore, semaphore, "creating a semaphore")});
    }
}

WindowSwapchain::~WindowSwapchain() {
    device_.waitIdle();
}

// Waiting here, on a fence, paces the loop before input is read rather than after.
bool WindowSwapchain::waitForImage() {
    if (stale_) return false;
    constexpr uint64_t kPatienceNanoseconds = 100'000'000;  // A hidden window may never get one.
    const VkResult result =
        vkAcquireNextImageKHR(device_, swapchain_, kPatienceNanoseconds, nullptr, acquired_, &current_);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    if (stale_ || result == VK_TIMEOUT || result == VK_NOT_READY) return false;
    gpu::check(result, "acquiring the window's image");
    gpu::check(vkWaitForFences(device_, 1, acquired_.address(), VK_TRUE, UINT64_MAX),
               "waiting for the window");
    gpu::check(vkResetFences(device_, 1, acquired_.address()), "resetting a fence");
    return true;
}

Target WindowSwapchain::acquire(VkCommandBuffer recording) const {
    const Slot& slot = slots_[current_];
    gpu::transition(recording, slot.image, gpu::Use::Present, gpu::Use::ColourTarget, gpu::Contents::Discard);
    return {slot.image, slot.view};
}

void WindowSwapchain::present(gpu::Commands& commands, VkCommandBuffer recording) {
    const Slot& slot = slots_[current_];
    gpu::transition(recording, slot.image, gpu::Use::ColourTarget, gpu::Use::Present);
    commands.submit(slot.drawn);

    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = slot.drawn.address(),
                                .swapchainCount = 1,
                                .pSwapchains = swapchain_.address(),
                                .pImageIndices = &current_};
    const VkResult result = vkQueuePresentKHR(device_.queue(), &info);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (!stale_) gpu::check(result, "showing a frame");
}

}  // namespace fl::frontend
