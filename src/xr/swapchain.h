// The images that the compositor shows: one layer for each eye.
#pragma once

#include "gpu/device.h"
#include "xr/openxr.h"

namespace fl::xr {

class Swapchain {
public:
    // The images hold sRGB. They can also be viewed as UNORM, and read back.
    Swapchain(XrSession session, VkExtent2D size);

    operator XrSwapchain() const { return swapchain_; }
    VkFormat format() const { return format_; }
    VkExtent2D size() const { return size_; }
    const std::vector<VkImage>& images() const { return images_; }

    // The index of an image that is ready to be drawn to. It comes, and must be released, as a colour target.
    uint32_t acquire() const;
    void release() const;

private:
    VkFormat format_;
    VkExtent2D size_;
    Owned<XrSwapchain, xrDestroySwapchain> swapchain_;
    std::vector<VkImage> images_;
};

}  // namespace fl::xr
