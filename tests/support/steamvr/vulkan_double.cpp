// Stands in for libvulkan.so.1 and passes on to the real one. Outside the guest, lavapipe cannot export a
// dmabuf, so this gives it a memfd to draw into and hands that out instead. It also makes the GPU fail on
// command.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <vector>

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include "world.h"

namespace fl::test {
namespace {

constexpr auto kHostMemory = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
constexpr std::array<std::string_view, 3> kPretended{VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME,
                                                     VK_EXT_IMAGE_DRM_FORMAT_MODIFIER_EXTENSION_NAME,
                                                     VK_EXT_QUEUE_FAMILY_FOREIGN_EXTENSION_NAME};

struct Export {
    int descriptor;
    void* memory;
    size_t bytes;
};

std::map<VkDeviceMemory, Export> exports;
std::atomic<VkCommandBuffer> readingBack = nullptr;

// The real function behind each of ours.
template <auto Ours>
decltype(Ours) real = nullptr;

FakeGpu gpuState() {
    static World* const world = mapWorld(std::getenv("VR_OVERRIDE"));
    return LockedWorld(*world)->gpu;
}

template <typename Wanted>
const Wanted* chained(const void* next, VkStructureType type) {
    const auto* link = static_cast<const VkBaseInStructure*>(next);
    while (link != nullptr && link->sType != type) link = link->pNext;
    return reinterpret_cast<const Wanted*>(link);
}

VkResult listExtensions(VkPhysicalDevice physical, const char* layer, uint32_t* count,
                        VkExtensionProperties* list) {
    const VkResult result = real<listExtensions>(physical, layer, count, list);
    for (const std::string_view name : kPretended) {
        if (list != nullptr) name.copy((list[*count] = {}).extensionName, name.size());
        ++*count;
    }
    return result;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device) {
    std::vector<const char*> extensions(info->ppEnabledExtensionNames,
                                        info->ppEnabledExtensionNames + info->enabledExtensionCount);
    std::erase_if(extensions, [](const char* name) { return std::ranges::count(kPretended, name) > 0; });
    extensions.push_back(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    VkDeviceCreateInfo changed = *info;
    changed.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
    changed.ppEnabledExtensionNames = extensions.data();
    return real<createDevice>(physical, &changed, allocator, device);
}

VkResult formatProperties(VkPhysicalDevice physical, const VkPhysicalDeviceImageFormatInfo2* info,
                          VkImageFormatProperties2* properties) {
    if (info->tiling != VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT)
        return real<formatProperties>(physical, info, properties);
    static_cast<VkExternalImageFormatProperties*>(properties->pNext)
        ->externalMemoryProperties.externalMemoryFeatures = VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT;
    return VK_SUCCESS;
}

VkResult createImage(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* allocator,
                     VkImage* image) {
    const VkExternalMemoryImageCreateInfo external{
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, .handleTypes = kHostMemory};
    VkImageCreateInfo changed = *info;
    if (info->tiling == VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT) {
        changed.tiling = VK_IMAGE_TILING_LINEAR;
        changed.pNext = &external;
    }
    return real<createImage>(device, &changed, allocator, image);
}

VkResult allocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                        const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    if (chained<VkExportMemoryAllocateInfo>(info->pNext, VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO) ==
        nullptr)
        return real<allocateMemory>(device, info, allocator, memory);

    const size_t bytes = (info->allocationSize + 0xffff) & ~size_t{0xffff};
    const int descriptor = ::memfd_create("dmabuf", MFD_CLOEXEC);
    if (::ftruncate(descriptor, static_cast<off_t>(bytes)) != 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkImportMemoryHostPointerInfoEXT import{
        .sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
        .handleType = kHostMemory,
        .pHostPointer = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)};
    const VkMemoryAllocateInfo changed{info->sType, &import, bytes, info->memoryTypeIndex};
    const VkResult result = real<allocateMemory>(device, &changed, allocator, memory);
    exports[*memory] = {descriptor, import.pHostPointer, bytes};
    return result;
}

void freeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    real<freeMemory>(device, memory, allocator);
    if (const auto exported = exports.extract(memory)) {
        ::munmap(exported.mapped().memory, exported.mapped().bytes);
        ::close(exported.mapped().descriptor);
    }
}

VkResult exportMemory(VkDevice, const VkMemoryGetFdInfoKHR* info, int* descriptor) {
    *descriptor = ::dup(exports.at(info->memory).descriptor);
    return VK_SUCCESS;
}

void imageLayout(VkDevice device, VkImage image, const VkImageSubresource*, VkSubresourceLayout* layout) {
    const VkImageSubresource colour{VK_IMAGE_ASPECT_COLOR_BIT};
    real<imageLayout>(device, image, &colour, layout);
}

void pipelineBarrier(VkCommandBuffer commands, const VkDependencyInfo* info) {
    std::vector<VkImageMemoryBarrier2> barriers(info->pImageMemoryBarriers,
                                                info->pImageMemoryBarriers + info->imageMemoryBarrierCount);
    for (VkImageMemoryBarrier2& barrier : barriers) {
        for (uint32_t* family : {&barrier.srcQueueFamilyIndex, &barrier.dstQueueFamilyIndex}) {
            if (*family == VK_QUEUE_FAMILY_FOREIGN_EXT) *family = VK_QUEUE_FAMILY_EXTERNAL;
        }
    }
    VkDependencyInfo changed = *info;
    changed.pImageMemoryBarriers = barriers.data();
    real<pipelineBarrier>(commands, &changed);
}

void readBack(VkCommandBuffer commands, VkImage image, VkImageLayout layout, VkBuffer buffer, uint32_t count,
              const VkBufferImageCopy* regions) {
    readingBack = commands;
    real<readBack>(commands, image, layout, buffer, count, regions);
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* submissions, VkFence fence) {
    const FakeGpu gpu = gpuState();
    if (gpu == FakeGpu::Lost) return VK_ERROR_DEVICE_LOST;
    const bool reads = count == 1 && submissions->commandBufferCount == 1 &&
                       readingBack.exchange(nullptr) == *submissions->pCommandBuffers;
    return real<submit>(queue, gpu == FakeGpu::Works || reads ? count : 0, submissions, fence);
}

VkResult waitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                       uint64_t timeout) {
    while (gpuState() == FakeGpu::Stuck) ::usleep(10'000);
    const VkResult result = real<waitForFences>(device, count, fences, all, timeout);
    return gpuState() == FakeGpu::Lost ? VK_ERROR_DEVICE_LOST : result;
}

PFN_vkVoidFunction deviceFunction(VkDevice device, const char* name);

struct Interception {
    std::string_view name;
    PFN_vkVoidFunction function;

    template <auto Ours>
    void replace(std::string_view wanted) {
        if (name != wanted || function == nullptr) return;
        real<Ours> = reinterpret_cast<decltype(Ours)>(function);
        function = reinterpret_cast<PFN_vkVoidFunction>(Ours);
    }
};

PFN_vkVoidFunction intercept(Interception call) {
    call.replace<deviceFunction>("vkGetDeviceProcAddr");
    call.replace<listExtensions>("vkEnumerateDeviceExtensionProperties");
    call.replace<createDevice>("vkCreateDevice");
    call.replace<formatProperties>("vkGetPhysicalDeviceImageFormatProperties2");
    call.replace<createImage>("vkCreateImage");
    call.replace<allocateMemory>("vkAllocateMemory");
    call.replace<freeMemory>("vkFreeMemory");
    call.replace<exportMemory>("vkGetMemoryFdKHR");
    call.replace<imageLayout>("vkGetImageSubresourceLayout");
    call.replace<pipelineBarrier>("vkCmdPipelineBarrier2");
    call.replace<readBack>("vkCmdCopyImageToBuffer");
    call.replace<submit>("vkQueueSubmit");
    call.replace<waitForFences>("vkWaitForFences");
    return call.function;
}

PFN_vkVoidFunction deviceFunction(VkDevice device, const char* name) {
    return intercept({name, real<deviceFunction>(device, name)});
}

}  // namespace

PFN_vkVoidFunction instanceFunction(VkInstance instance, const char* name) asm("vkGetInstanceProcAddr");

PFN_vkVoidFunction instanceFunction(VkInstance instance, const char* name) {
    static const auto loader = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        ::dlsym(::dlopen(VULKAN_LOADER, RTLD_NOW | RTLD_LOCAL), "vkGetInstanceProcAddr"));
    return intercept({name, loader(instance, name)});
}

}  // namespace fl::test
