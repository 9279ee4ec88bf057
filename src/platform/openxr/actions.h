// Reads the controllers: one action for each physical control. What they mean in the game is vr's business.
#pragma once

#include "core/input/bindings.h"
#include "platform/openxr/runtime.h"

namespace fl::xr {

class Actions {
public:
    Actions(const Runtime& runtime, XrSession session);

    // Fills in all but the head. Buttons and sticks are at rest while the session has no focus.
    void read(XrSpace stage, XrTime time, input::Input& input);

    // Its -z runs along the wearer's gaze. Empty unless the headset tracks that.
    std::optional<Pose> gaze(XrSpace stage, XrTime time) const;

    // It replaces any that the controller is still playing.
    void pulse(const input::Pulse& pulse) const;

private:
    struct HandActions {
        XrAction stick = XR_NULL_HANDLE;
        XrAction grip = XR_NULL_HANDLE;
        XrAction aim = XR_NULL_HANDLE;
        XrAction indexTouch = XR_NULL_HANDLE;
        XrAction thumbTouch = XR_NULL_HANDLE;
        XrAction haptic = XR_NULL_HANDLE;
        XrPath user = XR_NULL_PATH;
        Space gripSpace;
        Space aimSpace;
    };

    XrAction create(std::string_view name, XrActionType type) const;
    void createSpace(XrAction pose, Space& space) const;
    bool suggest(XrInstance instance, const input::Profile& profile) const;
    void askForGaze(XrInstance instance);
    void noticeController();

    XrSession session_;
    Owned<XrActionSet, xrDestroyActionSet> set_;  // Destroying it destroys its actions.
    std::array<XrAction, input::kButtonCount> buttons_{};
    std::array<HandActions, 2> hands_;
    Space gazeSpace_;
    std::vector<std::pair<XrPath, input::Profile>> accepted_;
    const input::Profile* inUse_ = nullptr;
};

}  // namespace fl::xr
