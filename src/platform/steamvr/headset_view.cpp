#include "platform/steamvr/headset_view.h"

#include "core/base/parse.h"

namespace fl::steamvr {
namespace {

constexpr const char* kViewKey = "system.HeadsetView";

template <typename Ask>
std::vector<std::string> namesFromCompositor(const Runtime& runtime, const Ask& ask) {
    std::vector<std::string> names;
    for (const CompositorVersion& version : kCompositorVersions) {
        const Table compositor = runtime.fetch(version.name);
        if (!compositor) continue;
        std::array<char, 4096> text{};
        ask(compositor, version, text.data(), uint32_t{text.size() - 1});
        for (const std::string_view name : split(text.data(), ' ')) {
            if (!name.empty()) names.emplace_back(name);
        }
        break;
    }
    return names;
}

}  // namespace

std::optional<int> eyeOfHeadsetView(const Runtime& runtime) {
    const Table view = runtime.fetch(kHeadsetViewVersion);
    if (!view) return std::nullopt;
    const int mode = view[kGetHeadsetViewMode]();
    return mode == 0 || mode == 1 ? std::optional(mode) : std::nullopt;
}

std::vector<std::string> instanceExtensionsNeeded(const Runtime& runtime) {
    return namesFromCompositor(runtime, [](Table table, const CompositorVersion& slots, char* text,
                                           uint32_t bytes) { table[slots.instanceExtensions](text, bytes); });
}

std::vector<std::string> deviceExtensionsNeeded(const Runtime& runtime, void* physicalDevice) {
    return namesFromCompositor(runtime,
                               [&](Table table, const CompositorVersion& slots, char* text, uint32_t bytes) {
                                   table[slots.deviceExtensions](physicalDevice, text, bytes);
                               });
}

HeadsetView::HeadsetView(const Runtime& runtime, const RawVulkanDevice& device)
    : runtime_(runtime),
      views_(runtime.fetch(kOverlayViewVersion)),
      overlay_(runtime.findOverlay(kViewKey)),
      device_(device) {
    if (!views_) fail("SteamVR does not serve {}", kOverlayViewVersion);
    if (overlay_ == 0) fail("SteamVR has no overlay {}", kViewKey);
}

HeadsetView::~HeadsetView() {
    if (acquired_) views_[kReleaseView](&view_);
}

const RawOverlayView& HeadsetView::acquire() {
    const OverlayError error = views_[kAcquireView](overlay_, &native_, &view_, sizeof(view_));
    if (error != OverlayError::None)
        fail("SteamVR will not share the headset's view ({})", runtime_.overlays()[kOverlayErrorName](error));
    acquired_ = true;
    return view_;
}

}  // namespace fl::steamvr
