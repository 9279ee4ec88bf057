// The images of a window, at one size.
#pragma once

#include "lambdavr/frontend/display/display.h"

namespace fl::frontend {

class WindowSwapchain {
public:
    // `size` counts where the window system leaves the choice to us.
    WindowSwapchain(const gpu::Device& device, VkSurfaceKHR surface, VkExtent2D size);
    WindowSwapchain(const WindowSwapchain&) = delete;
    WindowSwapchain& operator=(const WindowSwapchain&) = delete;
    ~WindowSwapchain();

    ImageFormat format() const { return format_; }

    // It no longer fits the window, and has to be replaced.
    bool stale() const { return stale_; }

    // Waits for an image. False if there is none to be had now.
    bool waitForImage();

    Target acquire(VkCommandBuffer recording) const;
    void present(gpu::Commands& commands, VkCommandBuffer recording);

private:
    struct Slot {
        VkImage image;
        gpu::ImageView view;
        gpu::Semaphore drawn;
    };

    const gpu::Device& device_;
    ImageFormat format_;
    gpu::Owned<VkSwapchainKHR, vkDestroySwapchainKHR> swapchain_;
    std::vector<Slot> slots_;
    gpu::Fence acquired_;
    uint32_t current_ = 0;
    bool stale_ = false;
};

}  // namespace fl::frontend
