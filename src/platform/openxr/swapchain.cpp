#include "platform/openxr/swapchain.h"

#include <algorithm>
#include <array>

namespace fl::xr {
namespace {

// The runtime lists its favourite first.
std::vector<int64_t> offeredFormats(XrSession session) {
    return enumerate("listing image formats", int64_t{}, xrEnumerateSwapchainFormats, session);
}

XrSwapchainUsageFlags usageFor(Swapchain::Purpose purpose) {
    if (purpose == Swapchain::Purpose::EyesDepth) return XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT |
           (purpose == Swapchain::Purpose::Quad
                ? XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT
                : XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT | XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT);
}

}  // namespace

VkFormat chooseColourFormat(XrSession session) {
    for (const int64_t format : offeredFormats(session)) {
        if (format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB)
            return static_cast<VkFormat>(format);
    }
    fail("the OpenXR runtime offers no 8-bit sRGB image format");
}

VkFormat unormOf(VkFormat colourFormat) {
    return colourFormat == VK_FORMAT_B8G8R8A8_SRGB ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
}

VkFormat chooseDepthFormat(XrSession session) {
    const std::vector<int64_t> offered = offeredFormats(session);
    for (const VkFormat format : {VK_FORMAT_D32_SFLOAT, VK_FORMAT_X8_D24_UNORM_PACK32}) {
        if (std::ranges::count(offered, format) > 0) return format;
    }
    return VK_FORMAT_UNDEFINED;
}

Swapchain::Swapchain(const Runtime& runtime, XrSession session, Purpose purpose, VkFormat format,
                     VkExtent2D size)
    : format_(format), size_(size) {
    const bool foveated = purpose == Purpose::FoveatedEyes;
    const XrSwapchainCreateInfoFoveationFB foveation{
        .type = XR_TYPE_SWAPCHAIN_CREATE_INFO_FOVEATION_FB,
        .flags = XR_SWAPCHAIN_CREATE_FOVEATION_FRAGMENT_DENSITY_MAP_BIT_FB};
    const void* next = foveated ? &foveation : nullptr;

    // An Adreno does not compress an image that might be viewed in any format.
    const std::array viewFormats{format, unormOf(format)};
    const XrVulkanSwapchainFormatListCreateInfoKHR list{
        .type = XR_TYPE_VULKAN_SWAPCHAIN_FORMAT_LIST_CREATE_INFO_KHR,
        .next = next,
        .viewFormatCount = gpu::countOf(viewFormats),
        .viewFormats = viewFormats.data()};
    if ((usageFor(purpose) & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT) != 0 &&
        runtime.hasExtension(XR_KHR_VULKAN_SWAPCHAIN_FORMAT_LIST_EXTENSION_NAME))
        next = &list;

    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .next = next,
                                     .usageFlags = usageFor(purpose),
                                     .format = format,
                                     .sampleCount = 1,
                                     .width = size.width,
                                     .height = size.height,
                                     .faceCount = 1,
                                     .arraySize = purpose == Purpose::Quad ? 1u : 2u,
                                     .mipCount = 1};
    check(xrCreateSwapchain(session, &info, swapchain_.out()), "creating a layer's images");
    listImages(foveated);
}

void Swapchain::listImages(bool withDensityMaps) {
    uint32_t count = 0;
    check(xrEnumerateSwapchainImages(swapchain_, 0, &count, nullptr), "counting a layer's images");
    std::vector<XrSwapchainImageFoveationVulkanFB> maps(
        count, {.type = XR_TYPE_SWAPCHAIN_IMAGE_FOVEATION_VULKAN_FB});
    std::vector<XrSwapchainImageVulkan2KHR> entries(count);
    for (uint32_t index = 0; index < count; ++index)
        entries[index] = {XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR, withDensityMaps ? &maps[index] : nullptr};
    check(xrEnumerateSwapchainImages(swapchain_, count, &count,
                                     reinterpret_cast<XrSwapchainImageBaseHeader*>(entries.data())),
          "listing a layer's images");
    for (uint32_t index = 0; index < count; ++index) {
        images_.push_back(entries[index].image);
        if (maps[index].image != nullptr) densityMaps_.push_back(maps[index].image);
    }
    if (withDensityMaps && densityMaps_.size() != count)
        fail("the OpenXR runtime gives no density maps; set vr_foveation to 1");
}

XrSwapchainSubImage Swapchain::subImage(VkExtent2D part, uint32_t layer) const {
    return {swapchain_, {{}, {static_cast<int32_t>(part.width), static_cast<int32_t>(part.height)}}, layer};
}

uint32_t Swapchain::acquire() const {
    uint32_t index = 0;
    const XrSwapchainImageAcquireInfo acquire{.type = XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    check(xrAcquireSwapchainImage(swapchain_, &acquire, &index), "acquiring an image");
    const XrSwapchainImageWaitInfo wait{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                        .timeout = XR_INFINITE_DURATION};
    check(xrWaitSwapchainImage(swapchain_, &wait), "waiting for an image");
    return index;
}

void Swapchain::release() const {
    const XrSwapchainImageReleaseInfo info{.type = XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    check(xrReleaseSwapchainImage(swapchain_, &info), "releasing an image");
}

}  // namespace fl::xr
