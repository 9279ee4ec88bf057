// An OpenXR session: its states, its spaces and the frame protocol.
#pragma once

#include "gpu/device.h"
#include "xr/input.h"
#include "xr/runtime.h"
#include "xr/swapchain.h"

namespace fl::xr {

struct Frame {
    XrTime displayTime = 0;
    double periodSeconds = 0;
    bool shouldRender = false;

    // Both as predicted for `displayTime`, and empty while the headset does not know where it is.
    std::optional<Pose> head;
    std::optional<Views> views;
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
    bool focused() const { return state_ == XR_SESSION_STATE_FOCUSED; }

    // Follows the runtime's events, beginning and ending the session as they ask.
    Phase poll();

    // While Running: waits until the runtime wants the next frame. Each call is followed by one endFrame.
    Frame beginFrame();

    // Submits what was drawn into `eyes` from the frame's views; with no swapchain, no layers.
    void endFrame(const Frame& frame, const Swapchain* eyes);

    // Asks the runtime to stop us, and sends it empty frames until it has, for a second at most.
    void leave();

private:
    void createSpaces();
    void enter(XrSessionState state);
    std::optional<Views> locateViews(XrTime time) const;

    XrInstance instance_;
    Owned<XrSession, xrDestroySession> session_;
    Space stage_;
    Space head_;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    Phase phase_ = Phase::Waiting;
};

}  // namespace fl::xr
