// The double's view from the headset, and the Vulkan extensions that reading it needs.
#include <utility>

#include "openvr_client.h"

namespace fl::test::openvr {
namespace {

// VROverlayView_t.
struct OverlayView {
    uint64_t overlay;
    const void* texture;
    int type;
    int colourSpace;
    std::array<float, 4> bounds;
};

// The first acquisition has no image, as SteamVR draws the view only while somebody holds it.
int acquireView(uint64_t handle, const void* native, OverlayView* view, uint32_t bytes) {
    const Call call;
    const FakeOverlay* overlay = call.overlay(handle);
    if (overlay == nullptr) return kInvalidHandle;
    if (call->refusesView) return kPermissionDenied;
    const ClientDevice& device = *fieldAt<const ClientDevice*>(native, 0);
    call.require(overlay->key.view() == "system.HeadsetView" && bytes == 40 && fieldAt<int>(native, 8) == 1,
                 "only the headset's view is read, on a Vulkan device");
    if (!client.commands) {
        call.require(hasNeededExtension(device), "a view needs the extensions that the compositor names");
        client.commands.emplace(device);
    }

    ++call->viewsAcquired;
    const auto [entry, first] = client.views.try_emplace(view);
    call->viewsHeld = static_cast<int>(client.views.size());
    call.require(client.views.size() == 1, "a view must be released before another is acquired");
    *view = {.overlay = handle, .type = 2, .colourSpace = 1};
    if (first) return kNone;

    HeldView& held = entry->second;
    if (!held.image) held.image.emplace(*client.commands, call->viewSize);
    if (std::exchange(held.serial, call->viewSerial) != call->viewSerial)
        held.image->load(client.folder + "/view");
    if (!call->viewFrozen) held.image->flicker(call->viewsAcquired);
    view->texture = &held.image->description();
    view->bounds = {
        0, 0, static_cast<float>(call->viewSize[0]) / static_cast<float>(held.image->description().width), 1};
    return kNone;
}

int releaseView(const OverlayView* view) {
    const Call call;
    call.require(client.views.erase(view) == 1, "a view is released once");
    call->viewsHeld = static_cast<int>(client.views.size());
    return kNone;
}

int viewMode() {
    return Call()->viewEye;
}

uint32_t writeNames(const std::string& names, char* text, uint32_t bytes) {
    if (bytes > names.size()) std::memcpy(text, names.c_str(), names.size() + 1);
    return static_cast<uint32_t>(names.size() + 1);
}

// Each list has one that no driver offers.
uint32_t instanceExtensions(char* text, uint32_t bytes) {
    return writeNames("VK_KHR_external_memory_capabilities VK_VALVE_imaginary", text, bytes);
}

uint32_t deviceExtensions(void*, char* text, uint32_t bytes) {
    return writeNames(std::string("VK_KHR_external_memory_fd VK_VALVE_imaginary ") + kNeededDeviceExtension,
                      text, bytes);
}

}  // namespace

Table viewTable(std::string_view name, int systemVersion) {
    if (name == (systemVersion == 22 ? "IVRCompositor_028" : "IVRCompositor_029")) {
        const size_t added = systemVersion == 22 ? 0 : 1;
        return tableOf(53, {{40 + added, instanceExtensions}, {41 + added, deviceExtensions}});
    }
    if (name == "IVROverlayView_003") return tableOf(4, {{0, acquireView}, {1, releaseView}});
    if (name == "IVRHeadsetView_001") return tableOf(9, {{3, viewMode}});
    return {};
}

}  // namespace fl::test::openvr
