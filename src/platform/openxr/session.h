// An OpenXR session: its states, its spaces and the frame protocol.
#pragma once

#include "core/input/input.h"
#include "graphics/gpu/device.h"
#include "platform/openxr/extensions.h"
#include "platform/openxr/runtime.h"
#include "platform/openxr/swapchain.h"

namespace fl::xr {

struct Frame {
    XrTime displayTime = 0;
    double periodSeconds = 0;
    bool shouldRender = false;
    bool recentred = false;  // By the wearer, in the runtime, since the frame before.

    // Both as predicted for `displayTime`, and empty while the headset does not know where it is.
    std::optional<Pose> head;
    std::optional<input::Views> views;
};

// What a frame shows, from the back.
struct Layers {
    // Drawn from the poses of the frame's views.
    struct Projection {
        const Swapchain* images = nullptr;
        const Swapchain* depth = nullptr;  // May be null.
        VkExtent2D size{};                 // Of the part drawn.
        std::array<Fov, 2> fovs;
    };

    struct Quad {
        const Swapchain* images = nullptr;
        VkExtent2D size{};
        Pose pose;  // Of its centre, on the stage. It faces +z.
        Vec2 metres;
        bool opaque = false;  // Or else it is premultiplied.
    };

    std::optional<Projection> eyes;
    std::optional<Projection> inset;  // Blended by its alpha, which is not premultiplied.
    std::vector<Quad> quads;

    float nearMetres = 0;  // Depth is 1 there, and 0 at infinity. 0 if the eyes do not show the room's depth.
    Pose stageMotion;      // This frame's stage, in that of the frame before.
};

class Session {
public:
    enum class Phase {
        Waiting,  // The runtime wants no frames: before it is ready, and after it has stopped us.
        Running,
        Over,  // The wearer or the runtime has ended it for good.
    };

    Session(const Runtime& runtime, const gpu::Device& device);

    operator XrSession() const { return session_; }
    XrSpace stage() const { return stage_; }
    bool visible() const { return state_ == XR_SESSION_STATE_VISIBLE || focused(); }
    bool focused() const { return state_ == XR_SESSION_STATE_FOCUSED; }

    // True unless the runtime says otherwise.
    bool worn() const { return worn_; }

    // Puts the stage's floor that high above the runtime's. Call it between frames.
    void moveFloor(float metres);

    // Follows the runtime's events, beginning and ending the session as they ask. Throws Lost if it goes.
    Phase poll();

    // While Running: waits until the runtime wants the next frame. Each call is followed by one endFrame.
    Frame beginFrame();

    void endFrame(const Frame& frame, const Layers& layers = {});

    // True at first, and once after each change of the lenses' hidden areas.
    bool takeHiddenAreaChange() { return std::exchange(hiddenAreaChanged_, false); }

    // Asks the runtime to stop us, and sends it empty frames until it has, for a second at most.
    void leave();

private:
    void tellStageMotion(const Frame& frame, const Layers& layers);
    void enter(XrSessionState state);
    std::optional<input::Views> locateViews(XrTime time) const;

    XrInstance instance_;
    Owned<XrSession, xrDestroySession> session_;
    Space stage_;
    XrReferenceSpaceType stageType_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    std::optional<XrTime> recentres_;
    Space head_;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    Phase phase_ = Phase::Waiting;
    bool hiddenAreaChanged_ = true;
    bool worn_ = true;
    SetDeltaPose setDeltaPose_ = nullptr;
};

}  // namespace fl::xr
