// Preloaded between lambdavr and the OpenXR loader. It checks what no validation layer does, that each eye is
// submitted as it was located for the predicted time, and it makes happen what Monado cannot be asked for.
//
// The file named by XR_SPY_ORDER holds one word, which the test may change at any time:
//     hide           shouldRender is false
//     unfocus        the session is only visible, until the word has changed
//     lose-tracking  the eyes' positions are not known
//     recentre       the runtime announces that the stage has moved
//     exit           the wearer quits from the runtime's menu
//     stop           the session is stopped, and becomes ready again once the word has changed
//     lose-session   the session's state becomes LOSS_PENDING
//     lose-instance  the runtime announces that it is going
//     plant          one call gets a bad argument, for the validation layer to find
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include <dlfcn.h>
#include <openxr/openxr.h>

#define REAL(function) reinterpret_cast<PFN_##function>(dlsym(RTLD_NEXT, #function))

namespace {

struct Spy {
    std::string order;
    XrSession session = XR_NULL_HANDLE;
    XrFrameState frame{};
    XrViewLocateInfo located{};
    std::array<XrView, 2> views{};
    std::vector<XrSessionState> pretendedStates;
    bool pretendingStop = false;
    bool stopped = false;
    bool stageMoves = false;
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
    spy.order = order;
    spy.layers = -1;
    if (order == "unfocus") spy.pretendedStates = {XR_SESSION_STATE_VISIBLE};
    spy.stageMoves = order == "recentre";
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

void checkProjection(const XrCompositionLayerProjection& layer) {
    require(spy.located.displayTime == spy.frame.predictedDisplayTime,
            "eyes are located at the predicted time");
    require(layer.space == spy.located.space, "eyes are submitted in the space that they were located in");
    for (uint32_t eye = 0; eye < 2; ++eye) {
        const XrCompositionLayerProjectionView& view = layer.views[eye];
        require(sameBytes(&view.pose, &spy.views[eye].pose, sizeof(XrPosef)),
                "each eye has its located pose");
        require(sameBytes(&view.fov, &spy.views[eye].fov, sizeof(XrFovf)),
                "each eye has its located field of view");
        require(view.subImage.imageArrayIndex == eye, "each eye has its own layer of the image");
        const auto* depth = static_cast<const XrCompositionLayerDepthInfoKHR*>(view.next);
        if (depth == nullptr) continue;
        require(depth->subImage.imageArrayIndex == eye && depth->nearZ > depth->farZ,
                "each eye has its reversed depth");
        if (!std::exchange(spy.sawDepth, true)) std::fputs("[spy] eyes with depth\n", stderr);
    }
}

}  // namespace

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
    if (std::exchange(spy.stageMoves, false)) {
        const XrEventDataReferenceSpaceChangePending event{
            .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
            .session = spy.session,
            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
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
    if (layers > 0 && frameEndInfo->layers[0]->type == XR_TYPE_COMPOSITION_LAYER_PROJECTION)
        checkProjection(*reinterpret_cast<const XrCompositionLayerProjection*>(frameEndInfo->layers[0]));
    if (layers != spy.layers)
        std::fprintf(stderr, "[spy] %d layers under \"%s\"\n", layers, spy.order.c_str());
    spy.layers = layers;
    return REAL(xrEndFrame)(session, frameEndInfo);
}
