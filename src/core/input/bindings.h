// Which component of each kind of controller stands for which of our buttons.
#pragma once

#include <string_view>
#include <vector>

#include "core/input/input.h"

namespace fl::input {

// No packaged OpenXR header names it.
constexpr const char* kFrameControllerExtension = "XR_VALVE_frame_controller_interaction";

struct ButtonBinding {
    Button button;
    Side side;
    std::string_view component;  // Below /user/hand/<side>/input/.
};

// Every profile has these on both sides, those of the stick and of touch only if it has sticks.
constexpr std::string_view kGripComponent = "input/grip/pose";
constexpr std::string_view kAimComponent = "input/aim/pose";
constexpr std::string_view kStickComponent = "input/thumbstick";
constexpr std::string_view kStickTouchComponent = "input/thumbstick/touch";
constexpr std::string_view kTriggerTouchComponent = "input/trigger/touch";
constexpr std::string_view kHapticComponent = "output/haptic";

struct Profile {
    Controller controller = Controller::Frame;
    std::string_view path;
    std::string_view extension;  // Empty for the profiles of OpenXR itself.
    bool hasSticks = true;
    std::vector<ButtonBinding> buttons;
};

// A path may come twice, as alternatives: the first that the runtime accepts stands.
std::vector<Profile> controllerProfiles();

}  // namespace fl::input
