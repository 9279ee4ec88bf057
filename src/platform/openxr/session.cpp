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
constexpr float kNearZ = std::numeric_limits<float>::infinity();

// It points into itself.
class ProjectionLayer {
public:
    ProjectionLayer(const Layers::Projection& source, const input::Views& views, float nearMetres,
                    XrSpace stage, XrCompositionLayerFlags flags)
        : layer_{.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                 .layerFlags = flags,
                 .space = stage,
                 .viewCount = gpu::countOf(views_),
                 .views = views_.data()} {
        for (const input::Side side : {input::Left, input::Right}) {
            const Fov& fov = source.fovs[side];
            views_[side] = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                            .pose = toXr(views[side].pose),
                            .fov = {fov.left, fov.right, fov.up, fov.down},
                            .subImage = source.images->subImage(source.size, side)};
            if (source.depth == nullptr || nearMetres == 0) continue;
            depths_[side] = {.type = XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
                             .subImage = source.depth->subImage(source.size, side),
                             .minDepth = 0,
                             .maxDepth = 1,
                             .nearZ = kNearZ,
                             .farZ = nearMetres};
            views_[side].next = &depths_[side];
        }
    }
    ProjectionLayer(const ProjectionLayer&) = delete;
    ProjectionLayer& operator=(const ProjectionLayer&) = delete;

    const XrCompositionLayerProjection& layer() const { return layer_; }

private:
    std::array<XrCompositionLayerProjectionView, 2> views_{};
    std::array<XrCompositionLayerDepthInfoKHR, 2> depths_{};
    XrCompositionLayerProjection layer_;
};

XrCompositionLayerQuad layerOf(const Layers::Quad& quad, XrSpace stage) {
    return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
            .layerFlags = quad.opaque ? 0 : XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT,
            .space = stage,
            .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
            .subImage = quad.images->subImage(quad.size),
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
    const auto offered = enumerate("listing reference spaces", XrReferenceSpaceType{},
                                   xrEnumerateReferenceSpaces, XrSession(session_));
    if (std::ranges::count(offered, stageType_) == 0) stageType_ = XR_REFERENCE_SPACE_TYPE_LOCAL;
    moveFloor(0);
    createSpace(session_, XR_REFERENCE_SPACE_TYPE_VIEW, {}, head_);
    if (runtime.hasExtension(kDeltaPoseExtension))
        setDeltaPose_ = runtime.function<SetDeltaPose>(kSetDeltaPoseName);
}

void Session::moveFloor(float metres) {
    if (stageType_ == XR_REFERENCE_SPACE_TYPE_LOCAL)
        metres -= input::kStandingHeightMetres;  // It starts at the head.
    createSpace(session_, stageType_, {.position = {0, metres, 0}}, stage_);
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
            // The Frame's recentre moves only LOCAL.
            if (change.referenceSpaceType == stageType_ ||
                change.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL)
                recentres_ = change.changeTime;
        } else if (static_cast<int32_t>(event.type) == kUserPresenceChangedType) {
            worn_ = reinterpret_cast<const UserPresenceChanged&>(event).present == XR_TRUE;
            logInfo("[openxr] the headset is {}", worn_ ? "on" : "off");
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
    const bool recentred = recentres_ && state.predictedDisplayTime >= *recentres_;
    if (recentred) recentres_.reset();
    return {.displayTime = state.predictedDisplayTime,
            .periodSeconds = static_cast<double>(state.predictedDisplayPeriod) * 1e-9,
            .shouldRender = state.shouldRender == XR_TRUE,
            .recentred = recentred,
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

void Session::tellStageMotion(const Frame& frame, const Layers& layers) {
    if (setDeltaPose_ == nullptr) return;
    const DeltaPoseInfo info{.space = stage_,
                             .displayTime = frame.displayTime,
                             .delta = toXr(layers.stageMotion),
                             .nearZ = layers.nearMetres > 0 ? kNearZ : 0,
                             .farZ = layers.nearMetres};
    if (XR_SUCCEEDED(setDeltaPose_(session_, &info))) return;
    logWarning("the runtime refuses {}, so frames that it makes up may judder", kSetDeltaPoseName);
    setDeltaPose_ = nullptr;
}

void Session::endFrame(const Frame& frame, const Layers& layers) {
    std::vector<const XrCompositionLayerBaseHeader*> headers;
    const auto add = [&](const auto& layer) {
        headers.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer));
    };

    std::optional<ProjectionLayer> eyes;
    std::optional<ProjectionLayer> inset;
    if (layers.eyes) {
        FL_ASSERT(frame.shouldRender && frame.views);
        add(eyes.emplace(*layers.eyes, *frame.views, layers.nearMetres, stage_, 0).layer());
        tellStageMotion(frame, layers);
    }
    if (layers.inset) {
        constexpr XrCompositionLayerFlags kBlended = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT |
                                                     XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT;
        add(inset.emplace(*layers.inset, *frame.views, layers.nearMetres, stage_, kBlended).layer());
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
