// Preloaded between lambdavr and the OpenXR loader. It checks what no validation layer does, that each eye is
// submitted as it was located for the predicted time, and it makes happen what Monado cannot be asked for.
//
// The file named by XR_SPY_ORDER holds one word, which the test may change at any time:
//     hide           shouldRender is false
//     unfocus        the session is only visible, until the word has changed
//     lose-tracking  the eyes' positions are not known
//     recentre       the runtime announces that the stage has moved
//     recentre-local the same of the local space, as on a Steam Frame
//     take-off       the headset is not worn, until the word has changed
//     exit           the wearer quits from the runtime's menu
//     stop           the session is stopped, and becomes ready again once the word has changed
//     lose-session   the session's state becomes LOSS_PENDING
//     lose-instance  the runtime announces that it is going
//     plant          one call gets a bad argument, for the validation layer to find
//
// It adds Valve's delta pose and user presence to Monado's extensions. With XR_SPY_FRAME=SIZE the headset has
// the Steam Frame's name, and recommends that size. With XR_SPY_NO_SESSION, no session can be made.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <dlfcn.h>
#include <openxr/openxr.h>

#include "platform/openxr/extensions.h"

#define REAL(function) reinterpret_cast<PFN_##function>(dlsym(RTLD_NEXT, #function))

namespace {

constexpr std::array kAddedExtensions{fl::xr::kUserPresenceExtension, fl::xr::kDeltaPoseExtension};

struct Spy {
    std::string order;
    XrSession session = XR_NULL_HANDLE;
    XrFrameState frame{};
    XrViewLocateInfo located{};
    std::array<XrView, 2> views{};
    std::vector<XrSessionState> pretendedStates;
    bool pretendingStop = false;
    bool stopped = false;
    std::optional<XrReferenceSpaceType> movingSpace;
    std::optional<XrBool32> presence;
    XrTime toldOfMotion = 0;
    std::string motion;
    bool sawDepth = false;
    int layers = -1;
} spy;

void require(bool condition, const char* rule) {
    if (condition) return;
    std::fprintf(stderr, "[spy] broken: %s\n", rule);
    std::abort();
}

std::string readOrder() {
    std::array<char, 32> word{};
    if (std::FILE* file = std::fopen(std::getenv("XR_SPY_ORDER"), "r")) {
        if (std::fgets(word.data(), word.size(), file) == nullptr) word = {};
        std::fclose(file);
    }
    return word.data();
}

// Monado goes on running throughout a pretended stop.
void obey(const std::string& order) {
    if (spy.order == "stop") {
        spy.pretendedStates = {XR_SESSION_STATE_READY, XR_SESSION_STATE_SYNCHRONIZED,
                               XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_FOCUSED};
    }
    if (spy.order == "unfocus") spy.pretendedStates = {XR_SESSION_STATE_FOCUSED};
    if (spy.order == "take-off") spy.presence = XR_TRUE;
    spy.order = order;
    spy.layers = -1;
    if (order == "unfocus") spy.pretendedStates = {XR_SESSION_STATE_VISIBLE};
    if (order == "take-off") spy.presence = XR_FALSE;
    if (order == "recentre") spy.movingSpace = XR_REFERENCE_SPACE_TYPE_STAGE;
    if (order == "recentre-local") spy.movingSpace = XR_REFERENCE_SPACE_TYPE_LOCAL;
    if (order == "exit") REAL(xrRequestExitSession)(spy.session);
    if (order == "lose-session") spy.pretendedStates = {XR_SESSION_STATE_LOSS_PENDING};
    if (order == "stop") {
        spy.pretendingStop = true;
        spy.pretendedStates = {XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_SYNCHRONIZED,
                               XR_SESSION_STATE_STOPPING, XR_SESSION_STATE_IDLE};
    }
    if (order == "plant") {
        XrExtent2Df bounds;
        REAL(xrGetReferenceSpaceBoundsRect)(spy.session, static_cast<XrReferenceSpaceType>(77), &bounds);
        std::fflush(stdout);  // The layer does not.
    }
}

bool sameBytes(const void* a, const void* b, size_t size) {
    return std::memcmp(a, b, size) == 0;
}

bool liesWithin(const XrFovf& part, const XrFovf& whole) {
    constexpr float kRounding = 1e-5f;
    return part.angleLeft > whole.angleLeft - kRounding && part.angleRight < whole.angleRight + kRounding &&
           part.angleDown > whole.angleDown - kRounding && part.angleUp < whole.angleUp + kRounding;
}

XrResult setDeltaPose(XrSession, const fl::xr::DeltaPoseInfo* info) {
    require(info->space == spy.located.space, "the stage's motion is that of the eyes' space");
    spy.toldOfMotion = info->displayTime;
    const auto [x, y, z] = info->delta.position;
    std::string motion = x == 0 && y == 0 && z == 0 ? "stands still" : "moves otherwise";
    if (-z > 4 * (std::abs(x) + std::abs(y))) motion = "moves forward";
    if (motion != spy.motion) std::fprintf(stderr, "[spy] the stage %s\n", motion.c_str());
    spy.motion = motion;
    return XR_SUCCESS;
}

void checkProjection(const XrCompositionLayerProjection& layer, bool isInset) {
    require(spy.toldOfMotion == spy.frame.predictedDisplayTime, "each frame comes with the stage's motion");
    require(spy.located.displayTime == spy.frame.predictedDisplayTime,
            "eyes are located at the predicted time");
    require(layer.space == spy.located.space, "eyes are submitted in the space that they were located in");
    for (uint32_t eye = 0; eye < 2; ++eye) {
        const XrCompositionLayerProjectionView& view = layer.views[eye];
        require(sameBytes(&view.pose, &spy.views[eye].pose, sizeof(XrPosef)),
                "each eye has its located pose");
        require(isInset ? liesWithin(view.fov, spy.views[eye].fov)
                        : sameBytes(&view.fov, &spy.views[eye].fov, sizeof(XrFovf)),
                "each eye has its located field of view");
        require(view.subImage.imageArrayIndex == eye, "each eye has its own layer of the image");
        const auto* depth = static_cast<const XrCompositionLayerDepthInfoKHR*>(view.next);
        if (depth == nullptr) continue;
        require(depth->subImage.imageArrayIndex == eye && depth->nearZ > depth->farZ,
                "each eye has its reversed depth");
        require(sameBytes(&depth->subImage.imageRect, &view.subImage.imageRect, sizeof(XrRect2Di)),
                "depth has its colour's rectangle");
        if (!std::exchange(spy.sawDepth, true)) std::fputs("[spy] eyes with depth\n", stderr);
    }
}

}  // namespace

XrResult xrEnumerateInstanceExtensionProperties(const char* layerName, uint32_t propertyCapacityInput,
                                                uint32_t* propertyCountOutput,
                                                XrExtensionProperties* properties) {
    const XrResult result = REAL(xrEnumerateInstanceExtensionProperties)(layerName, propertyCapacityInput,
                                                                         propertyCountOutput, properties);
    for (const char* name : kAddedExtensions) {
        if (propertyCapacityInput > *propertyCountOutput)
            std::snprintf(properties[*propertyCountOutput].extensionName, XR_MAX_EXTENSION_NAME_SIZE, "%s",
                          name);
        ++*propertyCountOutput;
    }
    return result;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo* createInfo, XrInstance* instance) {
    for (const char* name : {"DISABLE_VULKAN_FDM_INJECTION_LAYER", "VK_INSTANCE_LAYERS"}) {
        if (const char* value = std::getenv(name)) std::fprintf(stderr, "[spy] %s=%s\n", name, value);
    }
    std::vector<const char*> names(createInfo->enabledExtensionNames,
                                   createInfo->enabledExtensionNames + createInfo->enabledExtensionCount);
    const size_t added = std::erase_if(
        names, [](std::string_view name) { return std::ranges::count(kAddedExtensions, name) > 0; });
    require(added == kAddedExtensions.size(), "the added extensions are enabled");
    XrInstanceCreateInfo info = *createInfo;
    info.enabledExtensionCount = static_cast<uint32_t>(names.size());
    info.enabledExtensionNames = names.data();
    return REAL(xrCreateInstance)(&info, instance);
}

XrResult xrGetInstanceProcAddr(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    if (std::strcmp(name, fl::xr::kSetDeltaPoseName) != 0)
        return REAL(xrGetInstanceProcAddr)(instance, name, function);
    *function = reinterpret_cast<PFN_xrVoidFunction>(setDeltaPose);
    return XR_SUCCESS;
}

XrResult xrGetSystemProperties(XrInstance instance, XrSystemId systemId, XrSystemProperties* properties) {
    const XrResult result = REAL(xrGetSystemProperties)(instance, systemId, properties);
    if (std::getenv("XR_SPY_FRAME") != nullptr)
        std::snprintf(properties->systemName, XR_MAX_SYSTEM_NAME_SIZE, "SteamVR/OpenXR : cv");
    return result;
}

XrResult xrEnumerateViewConfigurationViews(XrInstance instance, XrSystemId systemId,
                                           XrViewConfigurationType viewConfigurationType,
                                           uint32_t viewCapacityInput, uint32_t* viewCountOutput,
                                           XrViewConfigurationView* views) {
    const XrResult result = REAL(xrEnumerateViewConfigurationViews)(
        instance, systemId, viewConfigurationType, viewCapacityInput, viewCountOutput, views);
    const char* size = std::getenv("XR_SPY_FRAME");
    for (uint32_t eye = 0; size != nullptr && eye < viewCapacityInput; ++eye) {
        views[eye].recommendedImageRectWidth = views[eye].recommendedImageRectHeight = std::stoi(size);
        views[eye].maxImageRectWidth = views[eye].maxImageRectHeight = 8192;
    }
    return result;
}

XrResult xrCreateSession(XrInstance instance, const XrSessionCreateInfo* createInfo, XrSession* session) {
    if (std::getenv("XR_SPY_NO_SESSION") != nullptr) return XR_ERROR_GRAPHICS_DEVICE_INVALID;
    return REAL(xrCreateSession)(instance, createInfo, session);
}

XrResult xrCreateSwapchain(XrSession session, const XrSwapchainCreateInfo* createInfo,
                           XrSwapchain* swapchain) {
    const auto* next = static_cast<const XrBaseInStructure*>(createInfo->next);
    const bool listsFormats =
        next != nullptr && next->type == XR_TYPE_VULKAN_SWAPCHAIN_FORMAT_LIST_CREATE_INFO_KHR;
    require(listsFormats == ((createInfo->usageFlags & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT) != 0),
            "a mutable image lists its formats");
    // Debian 12's validation layer does not know that the list may be here, so Monado gets it only without
    // that.
    XrSwapchainCreateInfo info = *createInfo;
    if (listsFormats && std::getenv("XR_ENABLE_API_LAYERS") != nullptr) info.next = next->next;
    return REAL(xrCreateSwapchain)(session, &info, swapchain);
}

XrResult xrBeginSession(XrSession session, const XrSessionBeginInfo* beginInfo) {
    spy.session = session;
    if (!spy.stopped) return REAL(xrBeginSession)(session, beginInfo);
    spy.stopped = false;
    spy.layers = -1;
    return XR_SUCCESS;
}

XrResult xrEndSession(XrSession session) {
    if (!spy.pretendingStop) return REAL(xrEndSession)(session);
    spy.pretendingStop = false;
    spy.stopped = true;
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer* eventData) {
    if (const std::string order = readOrder(); spy.session != XR_NULL_HANDLE && order != spy.order)
        obey(order);
    if (spy.order == "lose-instance") {
        const XrEventDataInstanceLossPending event{.type = XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING};
        std::memcpy(eventData, &event, sizeof(event));
        return XR_SUCCESS;
    }
    if (const std::optional<XrBool32> present = std::exchange(spy.presence, std::nullopt)) {
        const fl::xr::UserPresenceChanged event{.session = spy.session, .present = *present};
        std::memcpy(static_cast<void*>(eventData), &event, sizeof(event));
        return XR_SUCCESS;
    }
    if (const std::optional<XrReferenceSpaceType> space = std::exchange(spy.movingSpace, std::nullopt)) {
        const XrEventDataReferenceSpaceChangePending event{
            .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
            .session = spy.session,
            .referenceSpaceType = *space,
            .changeTime = spy.frame.predictedDisplayTime + 3 * spy.frame.predictedDisplayPeriod};
        std::memcpy(eventData, &event, sizeof(event));
        return XR_SUCCESS;
    }
    if (spy.pretendedStates.empty()) return REAL(xrPollEvent)(instance, eventData);
    const XrEventDataSessionStateChanged event{.type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED,
                                               .session = spy.session,
                                               .state = spy.pretendedStates.front()};
    spy.pretendedStates.erase(spy.pretendedStates.begin());
    std::memcpy(eventData, &event, sizeof(event));
    return XR_SUCCESS;
}

XrResult xrWaitFrame(XrSession session, const XrFrameWaitInfo* frameWaitInfo, XrFrameState* frameState) {
    require(!spy.stopped, "a stopped session waits for no frames");
    const XrResult result = REAL(xrWaitFrame)(session, frameWaitInfo, frameState);
    if (spy.order == "hide") frameState->shouldRender = XR_FALSE;
    spy.frame = *frameState;
    return result;
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo* viewLocateInfo, XrViewState* viewState,
                       uint32_t viewCapacityInput, uint32_t* viewCountOutput, XrView* views) {
    const XrResult result =
        REAL(xrLocateViews)(session, viewLocateInfo, viewState, viewCapacityInput, viewCountOutput, views);
    if (spy.order == "lose-tracking") viewState->viewStateFlags &= ~XR_VIEW_STATE_POSITION_VALID_BIT;
    spy.located = *viewLocateInfo;
    if (viewCapacityInput >= 2) spy.views = {views[0], views[1]};
    return result;
}

XrResult xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo* hapticActionInfo,
                               const XrHapticBaseHeader* hapticFeedback) {
    require(!spy.stopped, "a stopped session sends no haptics");
    return REAL(xrApplyHapticFeedback)(session, hapticActionInfo, hapticFeedback);
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo* frameEndInfo) {
    const int layers = static_cast<int>(frameEndInfo->layerCount);
    require(frameEndInfo->displayTime == spy.frame.predictedDisplayTime,
            "a frame is submitted for the predicted time");
    require(spy.frame.shouldRender == XR_TRUE || layers == 0, "no layers while shouldRender is false");
    for (int index = 0; index < layers; ++index) {
        const XrCompositionLayerBaseHeader* layer = frameEndInfo->layers[index];
        if (layer->type == XR_TYPE_COMPOSITION_LAYER_PROJECTION)
            checkProjection(*reinterpret_cast<const XrCompositionLayerProjection*>(layer), index > 0);
    }
    if (layers != spy.layers)
        std::fprintf(stderr, "[spy] %d layers under \"%s\"\n", layers, spy.order.c_str());
    spy.layers = layers;
    return REAL(xrEndFrame)(session, frameEndInfo);
}
