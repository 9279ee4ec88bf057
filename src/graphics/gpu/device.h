// The GPU: one Vulkan 1.3 device, one queue and the memory allocator.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "graphics/gpu/instance.h"

namespace fl::gpu {

// The ways to shade the edge of a picture coarsely. Vulkan lets a device have only one.
enum class Foveation : uint8_t { None, ShadingRate, DensityMap };

struct DeviceOptions {
    const char* application = "framelight";
    std::vector<const char*> instanceExtensions;

    // Enabled where the driver has them; ask Device::hasExtension.
    std::vector<const char*> deviceExtensions;

    // Likewise; ask Device::features.
    Foveation foveation = Foveation::None;
};

// Multiview, dynamic rendering and synchronization2 are always on.
// The queue is not locked: one thread does all submitting.
class Device {
public:
    // Features that are enabled where the driver has them.
    struct Features {
        bool anisotropy = false;
        bool alphaToOne = false;
        bool float16 = false;
        Foveation foveation = Foveation::None;
    };

    explicit Device(const DeviceOptions& options = {}, const Provider& provider = Provider());

    operator VkDevice() const { return device_.get(); }
    VkInstance instance() const { return instance_; }
    VkPhysicalDevice physical() const { return physical_; }
    VkQueue queue() const { return queue_; }
    uint32_t queueFamily() const { return queueFamily_; }
    VmaAllocator allocator() const { return allocator_.get(); }

    const VkPhysicalDeviceProperties& properties() const { return properties_; }
    const Features& features() const { return features_; }
    bool hasExtension(std::string_view name) const;

    // Of buffers, images and pipelines. The benchmark checks that play makes none.
    uint64_t objectsMade() const { return objectsMade_; }
    void countObject() const { ++objectsMade_; }

    // For destructors: a lost device has nothing left to wait for, so this never throws.
    void waitIdle() const { vkDeviceWaitIdle(*this); }

private:
    struct Destroy {
        void operator()(VkDevice device) const;
        void operator()(VmaAllocator allocator) const;
    };

    void createDevice(const DeviceOptions& options, const Provider& provider);
    void createAllocator();

    Instance instance_;
    VkPhysicalDevice physical_;
    VkPhysicalDeviceProperties properties_{};
    Features features_;
    std::vector<std::string> extensions_;
    uint32_t queueFamily_ = 0;
    VkQueue queue_ = nullptr;
    mutable std::atomic<uint64_t> objectsMade_ = 0;
    std::unique_ptr<VkDevice_T, Destroy> device_;
    std::unique_ptr<VmaAllocator_T, Destroy> allocator_;
};

}  // namespace fl::gpu
