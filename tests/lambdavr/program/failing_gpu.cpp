// A Vulkan layer by which the GPU fails. The file named by FAILING_GPU_ORDER appears when the test wants
// that, and holds the name of a call:
//     vkQueueSubmit, vkWaitForFences   the device is lost there, and stays lost for both
//     vkCreateImage                    there is no memory for it
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <string>

#include <vulkan/vk_layer.h>

namespace {

PFN_vkGetInstanceProcAddr nextInstanceFunction;
PFN_vkGetDeviceProcAddr nextDeviceFunction;
VkInstance theInstance;
std::atomic<bool> lost;

#define NEXT(device, function) reinterpret_cast<PFN_##function>(nextDeviceFunction(device, #function))

bool ordered(std::string_view call) {
    std::string order;
    std::ifstream(std::getenv("FAILING_GPU_ORDER")) >> order;
    return order == call;
}

bool isLostAt(std::string_view call) {
    if (ordered(call)) lost = true;
    return lost;
}

// The loader's list of the layers below this one. We take ourselves off it.
template <typename Link>
auto takeLink(const void* chain, VkStructureType type) {
    const auto* link = static_cast<const Link*>(chain);
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO)
        link = static_cast<const Link*>(link->pNext);
    auto* below = link->u.pLayerInfo;
    const_cast<Link*>(link)->u.pLayerInfo = below->pNext;
    return below;
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* instance) {
    nextInstanceFunction =
        takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create =
        reinterpret_cast<PFN_vkCreateInstance>(nextInstanceFunction(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, allocator, instance);
    theInstance = *instance;
    return result;
}

PFN_vkQueueSubmit nextSubmit;

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device) {
    nextDeviceFunction =
        takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
            ->pfnNextGetDeviceProcAddr;
    const auto create =
        reinterpret_cast<PFN_vkCreateDevice>(nextInstanceFunction(theInstance, "vkCreateDevice"));
    const VkResult result = create(physical, info, allocator, device);
    if (result == VK_SUCCESS) nextSubmit = NEXT(*device, vkQueueSubmit);
    return result;
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* submissions, VkFence fence) {
    return isLostAt("vkQueueSubmit") ? VK_ERROR_DEVICE_LOST : nextSubmit(queue, count, submissions, fence);
}

// A lost device no longer touches its memory, so the real one has to finish first.
VkResult waitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                       uint64_t timeout) {
    if (!isLostAt("vkWaitForFences"))
        return NEXT(device, vkWaitForFences)(device, count, fences, all, timeout);
    NEXT(device, vkDeviceWaitIdle)(device);
    return VK_ERROR_DEVICE_LOST;
}

VkResult waitIdle(VkDevice device) {
    const VkResult result = NEXT(device, vkDeviceWaitIdle)(device);
    return lost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult createImage(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* allocator,
                     VkImage* image) {
    if (ordered("vkCreateImage")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return NEXT(device, vkCreateImage)(device, info, allocator, image);
}

PFN_vkVoidFunction untyped(auto* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

}  // namespace

// The manifest names these two.
extern "C" PFN_vkVoidFunction failingDeviceFunction(VkDevice device, const char* name) {
    const std::string_view call = name;
    if (call == "vkGetDeviceProcAddr") return untyped(failingDeviceFunction);
    if (call == "vkQueueSubmit") return untyped(submit);
    if (call == "vkWaitForFences") return untyped(waitForFences);
    if (call == "vkDeviceWaitIdle") return untyped(waitIdle);
    if (call == "vkCreateImage") return untyped(createImage);
    return nextDeviceFunction(device, name);
}

extern "C" PFN_vkVoidFunction failingInstanceFunction(VkInstance instance, const char* name) {
    const std::string_view call = name;
    if (call == "vkGetInstanceProcAddr") return untyped(failingInstanceFunction);
    if (call == "vkGetDeviceProcAddr") return untyped(failingDeviceFunction);
    if (call == "vkCreateInstance") return untyped(createInstance);
    if (call == "vkCreateDevice") return untyped(createDevice);
    return nextInstanceFunction != nullptr ? nextInstanceFunction(instance, name) : nullptr;
}
