#include "core/input/bindings.h"

namespace fl::input {
namespace {

using enum Button;

// What every controller with sticks has, and `more`.
std::vector<ButtonBinding> withCommonButtons(std::vector<ButtonBinding> more) {
    more.insert(more.end(), {{LeftTrigger, Left, "trigger/value"},
                             {RightTrigger, Right, "trigger/value"},
                             {LeftGrip, Left, "squeeze/value"},
                             {RightGrip, Right, "squeeze/value"},
                             {LeftStickClick, Left, "thumbstick/click"},
                             {RightStickClick, Right, "thumbstick/click"},
                             {A, Right, "a/click"},
                             {B, Right, "b/click"}});
    return more;
}

Profile frameProfile(std::string_view bumper) {
    return {.controller = Controller::Frame,
            .path = "/interaction_profiles/valve/frame_controller_valve",
            .extension = kFrameControllerExtension,
            .buttons = withCommonButtons({{X, Right, "x/click"},
                                          {Y, Right, "y/click"},
                                          {Menu, Right, "menu/click"},
                                          {Button::View, Left, "view/click"},
                                          {DpadUp, Left, "dpad_up/click"},
                                          {DpadDown, Left, "dpad_down/click"},
                                          {DpadLeft, Left, "dpad_left/click"},
                                          {DpadRight, Left, "dpad_right/click"},
                                          {LeftBumper, Left, bumper},
                                          {RightBumper, Right, bumper}})};
}

}  // namespace

std::vector<Profile> controllerProfiles() {
    return {
        // Valve's Unity package and Godot spell the bumper differently, and one wrong path voids a profile.
        frameProfile("bumper/click"),
        frameProfile("shoulder/click"),
        {.controller = Controller::Index,
         .path = "/interaction_profiles/valve/index_controller",
         .buttons = withCommonButtons({{X, Left, "a/click"},
                                       {Y, Left, "b/click"},
                                       {Menu, Right, "trackpad/force"},
                                       {Button::View, Left, "trackpad/force"}})},
        {.controller = Controller::Touch,
         .path = "/interaction_profiles/oculus/touch_controller",
         .buttons =
             withCommonButtons({{X, Left, "x/click"}, {Y, Left, "y/click"}, {Menu, Left, "menu/click"}})},
        {.controller = Controller::Simple,
         .path = "/interaction_profiles/khr/simple_controller",
         .hasSticks = false,
         .buttons = {{RightTrigger, Right, "select/click"},
                     {LeftTrigger, Left, "select/click"},
                     {Button::View, Left, "menu/click"},
                     {Menu, Right, "menu/click"}}},
    };
}

}  // namespace fl::input
