#include "platform/openxr/session.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include "core/base/log.h"

namespace fl::xr {
namespace {

std::string_view nameOf(XrSessionState state) {
    constexpr std::array<std::string_view, 9> kNames{"UNKNOWN",      "IDLE",         "READY",
                                                     "SYNCHRONIZED", "VISIBLE",      "FOCUSED",
                                                     "STOPPING",     "LOSS_PENDING", "EXITING"};
    return kNames[static_cast<size_t>(state) < kNames.size() ? state : XR_SESSION_STATE_UNKNOWN];
}

void createSpace(XrSession session, XrReferenceSpaceType type, const Pose& offset, Space& space) {
    const XrReferenceSpaceCreateInfo info{.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                          .referenceSpaceType = type,
                                          .poseInReferenceSpace = toXr(offset)};
    check(xrCreateReferenceSpace(session, &info, space.out()), "creating a reference space");
}

// OpenXR calls "near" the distance at depth 0.
XrCompositionLayerDepthInfoKHR depthOf(const Layers& layers, input::Side eye) {
    return {.type = XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
            .subImage = layers.depth->subImage(eye),
            .minDepth = 0,
            .maxDepth = 1,
            .nearZ = std::numeric_limits<float>::infinity(),
            .farZ = layers.nearMetres};
}

XrCompositionLayerQuad layerOf(const Layers::Quad& quad, XrSpace stage) {
    return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
            .layerFlags = quad.opaque ? 0 : XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT,
            .space = stage,
            .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
            .subImage = quad.images->subImage(),
            .pose = toXr(quad.pose),
            .size = {quad.metres.x, quad.metres.y}};
}

}  // namespace

Session::Session(const Runtime& runtime, const gpu::Device& device) : instance_(runtime) {
    const XrGraphicsBindingVulkan2KHR binding{.type = XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR,
                                              .instance = device.instance(),
                                              .physicalDevice = device.physical(),
                                              .device = device,
                                              .queueFamilyIndex = device.queueFamily()};
    const XrSessionCreateInfo info{
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = &binding, .systemId = runtime.system()};
    check(xrCreateSession(runtime, &info, session_.out()), "creating the session");
    createSpaces();
}

void Session::createSpaces() {
    const auto offered = enumerate("listing reference spaces", XrReferenceSpaceType{},
                                   xrEnumerateReferenceSpaces, XrSession(session_));
    Pose floor;
    if (std::ranges::count(offered, stageType_) == 0) {
        stageType_ = XR_REFERENCE_SPACE_TYPE_LOCAL;
        floor.position.y = -input::kStandingHeightMetres;  // The local space starts at the head.
    }
    createSpace(session_, stageType_, floor, stage_);
    createSpace(session_, XR_REFERENCE_SPACE_TYPE_VIEW, {}, head_);
}

Session::Phase Session::poll() {
    while (phase_ != Phase::Over) {
        XrEventDataBuffer event{.type = XR_TYPE_EVENT_DATA_BUFFER};
        const XrResult result = xrPollEvent(instance_, &event);
        check(result, "reading events");
        if (result == XR_EVENT_UNAVAILABLE) break;

        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            enter(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state);
        } else if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
            const auto& change = reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event);
            if (change.referenceSpaceType == stageType_) stageMoves_ = change.changeTime;
        } else if (event.type == XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR) {
            hiddenAreaChanged_ = true;
        } else if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
            throw Lost("the runtime is shutting down");
        }
    }
    return phase_;
}

void Session::enter(XrSessionState state) {
    logInfo("[openxr] session state: {}", nameOf(state));
    state_ = state;
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info{.type = XR_TYPE_SESSION_BEGIN_INFO,
                                      .primaryViewConfigurationType = kStereo};
        check(xrBeginSession(session_, &info), "beginning the session");
        phase_ = Phase::Running;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        check(xrEndSession(session_), "ending the session");
        phase_ = Phase::Waiting;
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        throw Lost("the session is lost");
    } else if (state == XR_SESSION_STATE_EXITING) {
        phase_ = Phase::Over;
    }
}

Frame Session::beginFrame() {
    const XrFrameWaitInfo wait{.type = XR_TYPE_FRAME_WAIT_INFO};
    XrFrameState state{.type = XR_TYPE_FRAME_STATE};
    check(xrWaitFrame(session_, &wait, &state), "waiting for a frame");
    const XrFrameBeginInfo begin{.type = XR_TYPE_FRAME_BEGIN_INFO};
    check(xrBeginFrame(session_, &begin), "beginning a frame");
    const bool stageMoved = stageMoves_ && state.predictedDisplayTime >= *stageMoves_;
    if (stageMoved) stageMoves_.reset();
    return {.displayTime = state.predictedDisplayTime,
            .periodSeconds = static_cast<double>(state.predictedDisplayPeriod) * 1e-9,
            .shouldRender = state.shouldRender == XR_TRUE,
            .stageMoved = stageMoved,
            .head = locate(head_, stage_, state.predictedDisplayTime),
            .views = locateViews(state.predictedDisplayTime)};
}

std::optional<input::Views> Session::locateViews(XrTime time) const {
    const XrViewLocateInfo info{.type = XR_TYPE_VIEW_LOCATE_INFO,
                                .viewConfigurationType = kStereo,
                                .displayTime = time,
                                .space = stage_};
    XrViewState state{.type = XR_TYPE_VIEW_STATE};
    std::array<XrView, 2> located{{{.type = XR_TYPE_VIEW}, {.type = XR_TYPE_VIEW}}};
    uint32_t count = 0;
    check(xrLocateViews(session_, &info, &state, gpu::countOf(located), &count, located.data()),
          "locating the eyes");

    constexpr XrViewStateFlags kValid =
        XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT;
    if ((state.viewStateFlags & kValid) != kValid) return std::nullopt;
    input::Views views;
    for (const input::Side side : {input::Left, input::Right}) {
        const XrFovf& fov = located[side].fov;
        views[side] = {toPose(located[side].pose),
                       {fov.angleLeft, fov.angleRight, fov.angleUp, fov.angleDown}};
    }
    return views;
}

void Session::endFrame(const Frame& frame, const Layers& layers) {
    std::vector<const XrCompositionLayerBaseHeader*> headers;
    const auto add = [&](const auto& layer) {
        headers.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer));
    };

    std::array<XrCompositionLayerProjectionView, 2> views{};
    std::array<XrCompositionLayerDepthInfoKHR, 2> depths{};
    const XrCompositionLayerProjection projection{.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                                  .space = stage_,
                                                  .viewCount = gpu::countOf(views),
                                                  .views = views.data()};
    if (layers.eyes != nullptr) {
        FL_ASSERT(frame.shouldRender && frame.views);
        for (const input::Side side : {input::Left, input::Right}) {
            const auto& [pose, fov] = (*frame.views)[side];
            if (layers.depth != nullptr) depths[side] = depthOf(layers, side);
            views[side] = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                           .next = layers.depth != nullptr ? &depths[side] : nullptr,
                           .pose = toXr(pose),
                           .fov = {fov.left, fov.right, fov.up, fov.down},
                           .subImage = layers.eyes->subImage(side)};
        }
        add(projection);
    }

    std::vector<XrCompositionLayerQuad> quads;
    quads.reserve(layers.quads.size());
    for (const Layers::Quad& quad : layers.quads) add(quads.emplace_back(layerOf(quad, stage_)));

    const XrFrameEndInfo info{.type = XR_TYPE_FRAME_END_INFO,
                              .displayTime = frame.displayTime,
                              .environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                              .layerCount = gpu::countOf(headers),
                              .layers = headers.data()};
    check(xrEndFrame(session_, &info), "submitting a frame");
}

void Session::leave() {
    if (poll() != Phase::Running) return;
    check(xrRequestExitSession(session_), "leaving the session");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (poll() == Phase::Running && std::chrono::steady_clock::now() < deadline) endFrame(beginFrame());
}

}  // namespace fl::xr
