// The OpenXR runtime and its headset. It also creates Vulkan's instance and device, as it requires.
#pragma once

#include <string>

#include "graphics/gpu/instance.h"
#include "platform/openxr/openxr.h"

namespace fl::xr {

constexpr XrViewConfigurationType kStereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

// No runtime is installed, or it does not answer.
class NoRuntime : public Error {
public:
    using Error::Error;
};

class Runtime : public gpu::Provider {
public:
    // Throws NoRuntime, Absent, or an Error for a headset that cannot be used.
    Runtime(std::string_view application, bool densityMaps);

    operator XrInstance() const { return instance_; }
    XrSystemId system() const { return system_; }
    bool hasExtension(std::string_view name) const;

    // For foveation. Only if they were asked for.
    bool givesDensityMaps() const;

    bool isSteamFrame() const { return isSteamFrame_; }

    // The recommended size times `scale`, in multiples of 16, and within what the runtime takes. At 0 it is
    // what the wearer has chosen in the runtime, or the size of the Frame's panels in place of SteamVR's
    // default.
    VkExtent2D eyeSize(float scale) const;

    VkInstance createInstance(const VkInstanceCreateInfo& info) const override;
    VkPhysicalDevice choosePhysicalDevice(VkInstance instance) const override;
    VkDevice createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const override;

    // One of an extension's.
    template <typename Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction address = nullptr;
        check(xrGetInstanceProcAddr(instance_, name, &address), name);
        return reinterpret_cast<Function>(address);
    }

private:
    void connect(std::string_view application, bool densityMaps);

    std::vector<const char*> extensions_;
    Owned<XrInstance, xrDestroyInstance> instance_;
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
    bool isSteamFrame_ = false;
};

}  // namespace fl::xr
