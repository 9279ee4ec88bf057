#include "graphics/gpu/device.h"

#include <algorithm>

#include <vk_mem_alloc.h>

#include "core/base/error.h"

namespace fl::gpu {
namespace {

uint32_t findGraphicsFamily(VkPhysicalDevice physical) {
    const auto families =
        enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical);
    for (uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) return index;
    }
    fail("the GPU has no graphics queue");
}

std::vector<const char*> supportedAmong(std::vector<const char*> wanted, VkPhysicalDevice physical) {
    const auto offered =
        enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr);
    std::erase_if(wanted, [&](std::string_view name) {
        return std::ranges::none_of(offered, [&](const auto& one) { return name == one.extensionName; });
    });
    return wanted;
}

const char* extensionFor(Foveation foveation) {
    return foveation == Foveation::DensityMap ? VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME
                                              : VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME;
}

// All that either way needs. Without subsampled images, attachments and samplers stay ordinary ones.
struct FoveationFeatures {
    VkPhysicalDeviceFragmentShadingRateFeaturesKHR rate{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR,
        .pipelineFragmentShadingRate = VK_TRUE,
        .attachmentFragmentShadingRate = VK_TRUE};
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT density{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT,
        .fragmentDensityMap = VK_TRUE,
        .fragmentDensityMapNonSubsampledImages = VK_TRUE};

    void* chainFor(Foveation foveation) {
        if (foveation == Foveation::None) return nullptr;
        return foveation == Foveation::DensityMap ? static_cast<void*>(&density) : &rate;
    }

    bool whole() const {
        return rate.pipelineFragmentShadingRate == VK_TRUE && rate.attachmentFragmentShadingRate == VK_TRUE &&
               density.fragmentDensityMap == VK_TRUE &&
               density.fragmentDensityMapNonSubsampledImages == VK_TRUE;
    }
};

Device::Features queryFeatures(VkPhysicalDevice physical, Foveation wanted) {
    if (supportedAmong({extensionFor(wanted)}, physical).empty()) wanted = Foveation::None;
    FoveationFeatures foveation;
    VkPhysicalDeviceVulkan12Features vulkan12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = foveation.chainFor(wanted)};
    VkPhysicalDeviceFeatures2 core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &vulkan12};
    vkGetPhysicalDeviceFeatures2(physical, &core);
    return {.anisotropy = core.features.samplerAnisotropy == VK_TRUE,
            .alphaToOne = core.features.alphaToOne == VK_TRUE,
            .float16 = vulkan12.shaderFloat16 == VK_TRUE,
            .foveation = foveation.whole() ? wanted : Foveation::None};
}

}  // namespace

Device::Device(const DeviceOptions& options, const Provider& provider)
    : instance_(options.application, options.instanceExtensions, provider),
      physical_(provider.choosePhysicalDevice(instance_)) {
    vkGetPhysicalDeviceProperties(physical_, &properties_);
    if (properties_.apiVersion < VK_API_VERSION_1_3) {
        fail("{} lacks Vulkan 1.3; update its driver", properties_.deviceName);
    }
    createDevice(options, provider);
    createAllocator();
}

bool Device::hasExtension(std::string_view name) const {
    return std::ranges::find(extensions_, name) != extensions_.end();
}

void Device::createDevice(const DeviceOptions& options, const Provider& provider) {
    features_ = queryFeatures(physical_, options.foveation);
    queueFamily_ = findGraphicsFamily(physical_);
    std::vector<const char*> extensions = supportedAmong(options.deviceExtensions, physical_);
    if (features_.foveation != Foveation::None) extensions.push_back(extensionFor(features_.foveation));
    extensions_.assign(extensions.begin(), extensions.end());

    FoveationFeatures foveation;
    VkPhysicalDeviceVulkan13Features vulkan13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .pNext = foveation.chainFor(features_.foveation),
                                              .shaderDemoteToHelperInvocation = VK_TRUE,
                                              .synchronization2 = VK_TRUE,
                                              .dynamicRendering = VK_TRUE,
                                              .maintenance4 = VK_TRUE};
    // Not the Vulkan 1.1 and 1.2 structures: an OpenXR runtime adds single ones, which may not stand beside
    // them.
    VkPhysicalDeviceShaderFloat16Int8Features float16{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
        .pNext = &vulkan13,
        .shaderFloat16 = features_.float16};
    VkPhysicalDeviceMultiviewFeatures multiview{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,
                                                .pNext = &float16,
                                                .multiview = VK_TRUE};
    const VkPhysicalDeviceFeatures core{.alphaToOne = features_.alphaToOne,
                                        .samplerAnisotropy = features_.anisotropy};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    device_.reset(provider.createDevice(physical_, {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                                    .pNext = &multiview,
                                                    .queueCreateInfoCount = 1,
                                                    .pQueueCreateInfos = &queue,
                                                    .enabledExtensionCount = countOf(extensions),
                                                    .ppEnabledExtensionNames = extensions.data(),
                                                    .pEnabledFeatures = &core}));
    volkLoadDevice(*this);
    vkGetDeviceQueue(*this, queueFamily_, 0, &queue_);
}

void Device::createAllocator() {
    // The default block of 256 MB would be most of glassd's memory.
    constexpr VkDeviceSize kBlockBytes = VkDeviceSize{16} << 20;
    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                       .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
    const VmaAllocatorCreateInfo info{.physicalDevice = physical_,
                                      .device = *this,
                                      .preferredLargeHeapBlockSize = kBlockBytes,
                                      .pVulkanFunctions = &functions,
                                      .instance = instance_,
                                      .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&info, &allocator), "creating the allocator");
    allocator_.reset(allocator);
}

void Device::Destroy::operator()(VkDevice device) const {
    vkDestroyDevice(device, nullptr);
}

void Device::Destroy::operator()(VmaAllocator allocator) const {
    vmaDestroyAllocator(allocator);
}

}  // namespace fl::gpu
