// The Vulkan instance, with its validation.
#pragma once

#include "graphics/gpu/vulkan.h"

namespace fl::gpu {

// Who creates the instance and device, and chooses the GPU. An OpenXR runtime does all three itself.
class Provider {
public:
    virtual ~Provider() = default;
    virtual VkInstance createInstance(const VkInstanceCreateInfo& info) const;

    // The fastest kind of GPU that has Vulkan 1.3.
    virtual VkPhysicalDevice choosePhysicalDevice(VkInstance instance) const;
    virtual VkDevice createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const;
};

// With FRAMELIGHT_VALIDATE=1 in the environment the validation layer runs, synchronisation checks included.
// Its first message aborts the program, so that no test can miss it and a debugger stops at the call.
//
// volk keeps its function pointers in globals, so a process has one Instance at a time.
class Instance {
public:
    Instance(const char* application, std::vector<const char*> extensions, const Provider& provider);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    operator VkInstance() const { return instance_; }

private:
    VkInstance instance_ = nullptr;
    VkDebugUtilsMessengerEXT messenger_ = nullptr;
};

}  // namespace fl::gpu
