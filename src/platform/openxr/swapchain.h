// The images of one layer that the compositor shows, or of its depth.
#pragma once

#include "graphics/gpu/device.h"
#include "platform/openxr/runtime.h"

namespace fl::xr {

// 8-bit sRGB. Throws if the runtime offers none.
VkFormat chooseColourFormat(XrSession session);

// The format that the eyes' images are viewed in.
VkFormat unormOf(VkFormat colourFormat);

// The finest that the runtime offers, or undefined.
VkFormat chooseDepthFormat(XrSession session);

class Swapchain {
public:
    enum class Purpose {
        Eyes,          // A layer for each. It can also be viewed as UNORM, and read back.
        FoveatedEyes,  // The same, and each image comes with a density map.
        EyesDepth,     // A layer for each.
        Quad,          // It is copied to.
    };

    Swapchain(const Runtime& runtime, XrSession session, Purpose purpose, VkFormat format, VkExtent2D size);

    operator XrSwapchain() const { return swapchain_; }
    VkFormat format() const { return format_; }
    VkExtent2D size() const { return size_; }
    const std::vector<VkImage>& images() const { return images_; }
    const std::vector<VkImage>& densityMaps() const { return densityMaps_; }

    // That much of it, from the top left corner.
    XrSwapchainSubImage subImage(VkExtent2D part, uint32_t layer = 0) const;

    // The index of an image that is ready to be written. It comes, and must be released, as a target.
    uint32_t acquire() const;
    void release() const;

private:
    void listImages(bool withDensityMaps);

    VkFormat format_;
    VkExtent2D size_;
    Owned<XrSwapchain, xrDestroySwapchain> swapchain_;
    std::vector<VkImage> images_;
    std::vector<VkImage> densityMaps_;
};

}  // namespace fl::xr
