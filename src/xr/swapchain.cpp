#include "xr/swapchain.h"

namespace fl::xr {
namespace {

VkFormat chooseFormat(XrSession session) {
    // The runtime lists its favourite first.
    for (const int64_t format :
         enumerate("listing image formats", int64_t{}, xrEnumerateSwapchainFormats, session)) {
        if (format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB)
            return static_cast<VkFormat>(format);
    }
    fail("the OpenXR runtime offers no 8-bit sRGB image format");
}

XrResult listImages(XrSwapchain swapchain, uint32_t capacity, uint32_t* count,
                    XrSwapchainImageVulkan2KHR* images) {
    return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                      reinterpret_cast<XrSwapchainImageBaseHeader*>(images));
}

}  // namespace

Swapchain::Swapchain(XrSession session, VkExtent2D size) : format_(chooseFormat(session)), size_(size) {
    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT |
                                                   XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT |
                                                   XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT,
                                     .format = format_,
                                     .sampleCount = 1,
                                     .width = size.width,
                                     .height = size.height,
                                     .faceCount = 1,
                                     .arraySize = 2,
                                     .mipCount = 1};
    check(xrCreateSwapchain(session, &info, swapchain_.out()), "creating the eye images");
    const XrSwapchainImageVulkan2KHR blank{.type = XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR};
    for (const auto& entry :
         enumerate("listing the eye images", blank, listImages, XrSwapchain(swapchain_))) {
        images_.push_back(entry.image);
    }
}

uint32_t Swapchain::acquire() const {
    uint32_t index = 0;
    const XrSwapchainImageAcquireInfo acquire{.type = XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    check(xrAcquireSwapchainImage(swapchain_, &acquire, &index), "acquiring an eye image");
    const XrSwapchainImageWaitInfo wait{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                        .timeout = XR_INFINITE_DURATION};
    check(xrWaitSwapchainImage(swapchain_, &wait), "waiting for an eye image");
    return index;
}

void Swapchain::release() const {
    const XrSwapchainImageReleaseInfo info{.type = XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    check(xrReleaseSwapchainImage(swapchain_, &info), "releasing an eye image");
}

}  // namespace fl::xr
