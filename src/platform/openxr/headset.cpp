#include "platform/openxr/headset.h"

#include <algorithm>

#include "core/base/log.h"

namespace fl::xr {

std::vector<Vec2> hiddenArea(const Runtime& runtime, XrSession session, input::Side eye) {
    if (!runtime.hasExtension(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)) return {};
    XrVisibilityMaskKHR mask{.type = XR_TYPE_VISIBILITY_MASK_KHR};
    const auto fetch = [&] {
        return XR_SUCCEEDED(runtime.function<PFN_xrGetVisibilityMaskKHR>("xrGetVisibilityMaskKHR")(
            session, kStereo, eye, XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, &mask));
    };
    if (!fetch() || mask.indexCountOutput == 0) return {};

    std::vector<XrVector2f> vertices(mask.vertexCountOutput);
    std::vector<uint32_t> indices(mask.indexCountOutput);
    mask = {.type = XR_TYPE_VISIBILITY_MASK_KHR,
            .vertexCapacityInput = gpu::countOf(vertices),
            .vertices = vertices.data(),
            .indexCapacityInput = gpu::countOf(indices),
            .indices = indices.data()};
    if (!fetch()) return {};

    std::vector<Vec2> corners;
    for (const uint32_t index : std::span(indices).first(mask.indexCountOutput / 3 * 3)) {
        if (index >= vertices.size()) return {};
        corners.emplace_back(vertices[index].x, vertices[index].y);
    }
    return corners;
}

void requestRefreshRate(const Runtime& runtime, XrSession session, float hertz) {
    if (!runtime.hasExtension(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME)) return;
    try {
        std::vector<float> offered = enumerate(
            "listing refresh rates", 0.0f,
            runtime.function<PFN_xrEnumerateDisplayRefreshRatesFB>("xrEnumerateDisplayRefreshRatesFB"),
            session);
        if (offered.size() < 2) return;
        std::ranges::sort(offered);
        const auto above = std::upper_bound(offered.begin() + 1, offered.end(), hertz + 0.5f);
        check(runtime.function<PFN_xrRequestDisplayRefreshRateFB>("xrRequestDisplayRefreshRateFB")(
                  session, *(above - 1)),
              "asking for a refresh rate");
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
}

void foveate(const Runtime& runtime, XrSession session, XrSwapchain eyes) {
    XrFoveationLevelProfileCreateInfoFB level{.type = XR_TYPE_FOVEATION_LEVEL_PROFILE_CREATE_INFO_FB,
                                              .level = XR_FOVEATION_LEVEL_MEDIUM_FB};
    const XrFoveationProfileCreateInfoFB info{.type = XR_TYPE_FOVEATION_PROFILE_CREATE_INFO_FB,
                                              .next = &level};
    XrSwapchainStateFoveationFB state{.type = XR_TYPE_SWAPCHAIN_STATE_FOVEATION_FB};
    check(runtime.function<PFN_xrCreateFoveationProfileFB>("xrCreateFoveationProfileFB")(session, &info,
                                                                                         &state.profile),
          "describing foveation");
    const XrResult result = runtime.function<PFN_xrUpdateSwapchainFB>("xrUpdateSwapchainFB")(
        eyes, reinterpret_cast<const XrSwapchainStateBaseHeaderFB*>(&state));
    runtime.function<PFN_xrDestroyFoveationProfileFB>("xrDestroyFoveationProfileFB")(state.profile);
    check(result, "switching foveation on");
}

}  // namespace fl::xr
