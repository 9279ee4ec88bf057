#include "graphics/gpu/vulkan.h"

#include "core/base/error.h"

namespace fl::gpu {
namespace {

std::string describe(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of GPU memory";
        case VK_ERROR_DEVICE_LOST: return "the GPU was lost";
        case VK_ERROR_INCOMPATIBLE_DRIVER: return "no Vulkan driver answers; install the one for your GPU";
        case VK_ERROR_LAYER_NOT_PRESENT:
            return "the validation layer is missing; install vulkan-validationlayers";
        case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension";
        case VK_ERROR_FEATURE_NOT_PRESENT: return "the driver lacks a feature";
        case VK_ERROR_SURFACE_LOST_KHR: return "the window was lost";
        default: return fl::format("VkResult {}", static_cast<int>(result));
    }
}

}  // namespace

void check(VkResult result, const char* action) {
    if (result < VK_SUCCESS) fail("Vulkan: {} failed: {}", action, describe(result));
}

}  // namespace fl::gpu
