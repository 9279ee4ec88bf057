// What the wearer sees, as the compositor draws it for recorders: one eye, with all overlays.
#pragma once

#include <vector>

#include "platform/steamvr/runtime.h"

namespace fl::steamvr {

// 0 is the left. Empty if SteamVR does not say, or blends both.
std::optional<int> eyeOfHeadsetView(const Runtime& runtime);

// The Vulkan extensions without which SteamVR shares no image.
std::vector<std::string> instanceExtensionsNeeded(const Runtime& runtime);
std::vector<std::string> deviceExtensionsNeeded(const Runtime& runtime, void* physicalDevice);

// SteamVR may use the device's queue in any call, the destructor included.
class HeadsetView {
public:
    // Throws, with the cause, if there is no view to share.
    HeadsetView(const Runtime& runtime, const RawVulkanDevice& device);
    HeadsetView(const HeadsetView&) = delete;
    HeadsetView& operator=(const HeadsetView&) = delete;
    ~HeadsetView();

    // The newest picture, which is ours to read until the next call. It has no image until SteamVR has drawn
    // one. Throws if SteamVR refuses.
    const RawOverlayView& acquire();

private:
    const Runtime& runtime_;
    Table views_;
    OverlayHandle overlay_;
    RawVulkanDevice device_;
    RawNativeDevice native_{&device_};

    // As Valve's header asks, every acquisition renews this one, and a single release ends them all.
    RawOverlayView view_;
    bool acquired_ = false;
};

}  // namespace fl::steamvr
