#include "graphics/gpu/instance.h"

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::gpu {
namespace {

bool validationRequested() {
    const char* value = std::getenv("FRAMELIGHT_VALIDATE");
    return value != nullptr && std::string_view(value) == "1";
}

VkBool32 abortOnMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                        const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    logError("Vulkan validation: {}", data->pMessage);
    std::abort();
}

int preference(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) return 0;
    switch (properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
        default: return 2;
    }
}

}  // namespace

VkInstance Provider::createInstance(const VkInstanceCreateInfo& info) const {
    VkInstance instance = nullptr;
    check(vkCreateInstance(&info, nullptr, &instance), "creating the instance");
    return instance;
}

VkPhysicalDevice Provider::choosePhysicalDevice(VkInstance instance) const {
    VkPhysicalDevice best = nullptr;
    int bestPreference = 0;
    for (VkPhysicalDevice physical : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        if (const int value = preference(physical); value > bestPreference) {
            best = physical;
            bestPreference = value;
        }
    }
    if (best == nullptr) fail("no GPU with Vulkan 1.3; update the driver, or install mesa-vulkan-drivers");
    return best;
}

VkDevice Provider::createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const {
    VkDevice device = nullptr;
    check(vkCreateDevice(physical, &info, nullptr, &device), "creating the device");
    return device;
}

Instance::Instance(const char* application, std::vector<const char*> extensions, const Provider& provider) {
    if (volkInitialize() != VK_SUCCESS)
        fail("the Vulkan loader (libvulkan.so.1) is missing; install libvulkan1");

    const bool validate = validationRequested();
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    if (validate) {
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    }

    const VkApplicationInfo about{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                  .pApplicationName = application,
                                  .pEngineName = "Framelight",
                                  .apiVersion = VK_API_VERSION_1_3};
    instance_ = provider.createInstance({.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                         .pNext = validate ? &features : nullptr,
                                         .pApplicationInfo = &about,
                                         .enabledLayerCount = validate ? 1u : 0u,
                                         .ppEnabledLayerNames = &layer,
                                         .enabledExtensionCount = countOf(extensions),
                                         .ppEnabledExtensionNames = extensions.data()});
    volkLoadInstanceOnly(instance_);
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = abortOnMessage};
    check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_), "starting validation");
}

Instance::~Instance() {
    if (messenger_ != nullptr) vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

}  // namespace fl::gpu
