// Reads the controllers: one action for each physical control. What they mean in the game is vr's business.
#pragma once

#include "xr/bindings.h"
#include "xr/runtime.h"

namespace fl::xr {

class Actions {
public:
    Actions(const Runtime& runtime, XrSession session);

    // Fills the hands and buttons of `input`. They are at rest while the session has no focus.
    void read(XrSpace stage, XrTime time, Input& input) const;

private:
    struct HandActions {
        XrAction stick = XR_NULL_HANDLE;
        XrAction grip = XR_NULL_HANDLE;
        XrAction aim = XR_NULL_HANDLE;
        Space gripSpace;
        Space aimSpace;
    };

    XrAction create(std::string_view name, XrActionType type) const;
    void createSpace(XrAction pose, Space& space) const;
    bool suggest(XrInstance instance, const Profile& profile) const;

    XrSession session_;
    Owned<XrActionSet, xrDestroyActionSet> set_;  // Destroying it destroys its actions.
    std::array<XrAction, kButtonCount> buttons_{};
    std::array<HandActions, 2> hands_;
};

}  // namespace fl::xr
