#include "platform/openxr/runtime.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/log.h"
#include "core/base/parse.h"
#include "core/input/bindings.h"
#include "platform/openxr/extensions.h"

namespace fl::xr {
namespace {

constexpr std::array kDensityMapExtensions{
    XR_FB_FOVEATION_EXTENSION_NAME, XR_FB_FOVEATION_CONFIGURATION_EXTENSION_NAME,
    XR_FB_FOVEATION_VULKAN_EXTENSION_NAME, XR_FB_SWAPCHAIN_UPDATE_STATE_EXTENSION_NAME};

// Valve's layer would give our passes a density map, which Vulkan forbids beside shading rates, and which
// knows nothing of an inset. Its OpenXR half is implicit, and Steam names its Vulkan half.
void switchOffDensityMapLayer() {
    ::setenv("DISABLE_VULKAN_FDM_INJECTION_LAYER", "1", 1);
    const char* layers = std::getenv("VK_INSTANCE_LAYERS");
    if (layers == nullptr) return;
    std::string kept;
    for (const std::string_view layer : split(layers, ':')) {
        if (layer != "VK_LAYER_VALVE_fdm_injection") kept.append(kept.empty() ? "" : ":").append(layer);
    }
    ::setenv("VK_INSTANCE_LAYERS", kept.c_str(), 1);
}

std::vector<const char*> chooseExtensions(bool densityMaps) {
    const auto offered =
        enumerate("finding a runtime", XrExtensionProperties{.type = XR_TYPE_EXTENSION_PROPERTIES},
                  xrEnumerateInstanceExtensionProperties, nullptr);
    std::vector<const char*> chosen{XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME,
                                    XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
                                    XR_KHR_VISIBILITY_MASK_EXTENSION_NAME,
                                    XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME,
                                    XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME,
                                    input::kFrameControllerExtension,
                                    XR_KHR_VULKAN_SWAPCHAIN_FORMAT_LIST_EXTENSION_NAME,
                                    kUserPresenceExtension,
                                    kDeltaPoseExtension};
    if (densityMaps) chosen.insert(chosen.end(), kDensityMapExtensions.begin(), kDensityMapExtensions.end());
    const auto isOffered = [&](std::string_view name) {
        return std::ranges::any_of(offered, [&](const auto& one) { return name == one.extensionName; });
    };
    std::erase_if(chosen, [&](const char* name) { return !isOffered(name); });
    // The format list depends on the older binding, though we call nothing of that.
    if (std::ranges::count(chosen, std::string_view(XR_KHR_VULKAN_SWAPCHAIN_FORMAT_LIST_EXTENSION_NAME)) >
            0 &&
        isOffered(XR_KHR_VULKAN_ENABLE_EXTENSION_NAME))
        chosen.push_back(XR_KHR_VULKAN_ENABLE_EXTENSION_NAME);
    return chosen;
}

}  // namespace

void Runtime::connect(std::string_view application, bool densityMaps) {
    try {
        extensions_ = chooseExtensions(densityMaps);
        XrInstanceCreateInfo info{
            .type = XR_TYPE_INSTANCE_CREATE_INFO,
            .applicationInfo = {.engineName = "Framelight", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
            .enabledExtensionCount = gpu::countOf(extensions_),
            .enabledExtensionNames = extensions_.data()};
        application.copy(info.applicationInfo.applicationName, XR_MAX_APPLICATION_NAME_SIZE - 1);
        check(xrCreateInstance(&info, instance_.out()), "connecting to the runtime");
    } catch (const Error& error) {
        throw NoRuntime(error.what());
    }
}

Runtime::Runtime(std::string_view application, bool densityMaps) {
    switchOffDensityMapLayer();
    connect(application, densityMaps);
    const XrSystemGetInfo headset{.type = XR_TYPE_SYSTEM_GET_INFO,
                                  .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    check(xrGetSystem(instance_, &headset, &system_), "finding a headset");
    if (!hasExtension(XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME)) {
        fail("the OpenXR runtime lacks {}; update it", XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME);
    }

    // The call is required. Its highest version is only the highest tested: SteamVR names 1.2 and takes 1.3.
    XrGraphicsRequirementsVulkan2KHR requirements{.type = XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
    check(function<PFN_xrGetVulkanGraphicsRequirements2KHR>("xrGetVulkanGraphicsRequirements2KHR")(
              instance_, system_, &requirements),
          "asking for the Vulkan requirements");
    if (requirements.minApiVersionSupported >= XR_MAKE_VERSION(1, 4, 0))
        fail("the OpenXR runtime no longer takes Vulkan 1.3; update {}", application);

    XrInstanceProperties runtime{.type = XR_TYPE_INSTANCE_PROPERTIES};
    XrSystemProperties system{.type = XR_TYPE_SYSTEM_PROPERTIES};
    check(xrGetInstanceProperties(instance_, &runtime), "describing the runtime");
    check(xrGetSystemProperties(instance_, system_, &system), "describing the headset");
    logInfo("[openxr] {} on {}", system.systemName, runtime.runtimeName);
    isSteamFrame_ = std::string_view(system.systemName) == "SteamVR/OpenXR : cv";
}

bool Runtime::hasExtension(std::string_view name) const {
    return std::ranges::find(extensions_, name) != extensions_.end();
}

bool Runtime::givesDensityMaps() const {
    return std::ranges::all_of(kDensityMapExtensions,
                               [this](const char* name) { return hasExtension(name); });
}

VkExtent2D Runtime::eyeSize(float scale) const {
    const XrViewConfigurationView view =
        enumerate("describing the eyes", XrViewConfigurationView{.type = XR_TYPE_VIEW_CONFIGURATION_VIEW},
                  xrEnumerateViewConfigurationViews, XrInstance(instance_), system_, kStereo)
            .at(0);
    constexpr uint32_t kFrameDefault = 1728;
    constexpr float kFramePanel = 2160;
    if (scale == 0)
        scale = isSteamFrame_ && view.recommendedImageRectWidth == kFrameDefault ? kFramePanel / kFrameDefault
                                                                                 : 1;
    const auto scaled = [scale](uint32_t recommended, uint32_t most) {
        return std::clamp(static_cast<uint32_t>(static_cast<float>(recommended) * scale), 16u, most) & ~15u;
    };
    return {scaled(view.recommendedImageRectWidth, view.maxImageRectWidth),
            scaled(view.recommendedImageRectHeight, view.maxImageRectHeight)};
}

VkInstance Runtime::createInstance(const VkInstanceCreateInfo& info) const {
    const XrVulkanInstanceCreateInfoKHR request{.type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
                                                .systemId = system_,
                                                .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                                .vulkanCreateInfo = &info};
    VkInstance instance = nullptr;
    VkResult result = VK_SUCCESS;
    check(function<PFN_xrCreateVulkanInstanceKHR>("xrCreateVulkanInstanceKHR")(instance_, &request, &instance,
                                                                               &result),
          "creating the Vulkan instance");
    gpu::check(result, "creating the instance");
    return instance;
}

VkPhysicalDevice Runtime::choosePhysicalDevice(VkInstance instance) const {
    const XrVulkanGraphicsDeviceGetInfoKHR request{
        .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, .systemId = system_, .vulkanInstance = instance};
    VkPhysicalDevice physical = nullptr;
    check(function<PFN_xrGetVulkanGraphicsDevice2KHR>("xrGetVulkanGraphicsDevice2KHR")(instance_, &request,
                                                                                       &physical),
          "finding the headset's GPU");
    return physical;
}

VkDevice Runtime::createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const {
    const XrVulkanDeviceCreateInfoKHR request{.type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
                                              .systemId = system_,
                                              .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                              .vulkanPhysicalDevice = physical,
                                              .vulkanCreateInfo = &info};
    VkDevice device = nullptr;
    VkResult result = VK_SUCCESS;
    check(function<PFN_xrCreateVulkanDeviceKHR>("xrCreateVulkanDeviceKHR")(instance_, &request, &device,
                                                                           &result),
          "creating the Vulkan device");
    gpu::check(result, "creating the device");
    return device;
}

}  // namespace fl::xr
