// The control table as the player changes it.
#include "lambdavr/link/controls/bindings.h"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "core/console/cvars.h"
#include "lambdavr/link/controls/control_help.h"
#include "lambdavr/link/controls/program_controls.h"

namespace fl::controls {
namespace {

using input::Button;
using input::Controller;
using Actions = std::vector<Action>;

constexpr std::array kControllers{Controller::Frame, Controller::Index, Controller::Touch, Controller::Simple,
                                  Controller::Keyboard};

class Rebinding : public testing::Test {
protected:
    Rebinding() { defineBindings(cvars); }

    Layout layout(Controller controller = Controller::Frame) { return bindings.layoutOf(controller, cvars); }

    // What begins as the button is pressed, held and let go.
    Actions press(Button button, int tenths, Controller controller = Controller::Frame) {
        Gestures gestures;
        Contexts contexts;
        contexts.set(Context::Game);
        Actions begun;
        for (int tenth = 0; tenth <= tenths; ++tenth) {
            input::Input input;
            if (tenth < tenths) input.buttons.hold(button);
            for (const ControlRow* row : gestures.read(input, layout(controller), contexts, 0.1f).begun)
                begun.push_back(row->action);
        }
        return begun;
    }

    console::Cvars cvars;
    Bindings bindings;
};

TEST_F(Rebinding, UntouchedItGivesTheDefaultTable) {
    for (const Controller controller : kControllers) {
        std::vector<ControlRow> defaults(controlTable().begin(), controlTable().end());
        std::erase_if(defaults, [&](const ControlRow& row) { return !row.isFor(controller); });
        EXPECT_TRUE(std::ranges::is_permutation(defaults, layout(controller).rows,
                                                [](ControlRow a, ControlRow b) {
                                                    a.controllers = b.controllers;
                                                    return a == b;
                                                }))
            << static_cast<int>(controller);
    }
}

TEST_F(Rebinding, MovesAnActionOnOneControllerAndItsNameFollows) {
    const Slot jump{Controller::Frame, Action::Jump};
    rebind(cvars, jump, Binding{Control::Y});
    rebind(cvars, {Controller::Frame, Action::Reload}, Binding{Control::A});
    EXPECT_EQ(press(Button::Y, 1), Actions{Action::Jump});
    EXPECT_EQ(press(Button::A, 1), Actions{Action::Reload});
    EXPECT_EQ(press(Button::A, 1, Controller::Index), Actions{Action::Jump});
    EXPECT_EQ(inputNameFor("+jump", layout()), "Y");

    rebind(cvars, jump, std::nullopt);
    EXPECT_EQ(press(Button::Y, 1), Actions{});
    EXPECT_EQ(inputNameFor("+jump", layout()), "");
}

TEST_F(Rebinding, AHoldSharesAnInputOnlyWithWhatCanWait) {
    const Slot save{Controller::Frame, Action::QuickSave};
    EXPECT_EQ(conflictsOf(layout().rows, save, {Control::B, Manner::Hold}), Actions{Action::Crouch});
    EXPECT_EQ(conflictsOf(layout().rows, save, {Control::DpadLeft}), Actions{Action::PreviousWeapon});
    EXPECT_EQ(conflictsOf(layout().rows, save, {Control::DpadLeft, Manner::Hold}), Actions{});
    rebind(cvars, save, Binding{Control::DpadLeft, Manner::Hold});
    EXPECT_EQ(press(Button::DpadLeft, 2), Actions{Action::PreviousWeapon});
    EXPECT_EQ(press(Button::DpadLeft, 8), Actions{Action::QuickSave});
}

TEST_F(Rebinding, ReadsTheStoredFormAndPassesOverWhatCannotWork) {
    cvars.set("vr_bind_jump",
              "Frame:X  frame2:dpad_up+hold touch:dpad_up index:b+twice wand:a keyboard:none");
    EXPECT_EQ(bindingOf(cvars, {Controller::Frame, Action::Jump}), Binding{Control::X});
    EXPECT_EQ(bindingOf(cvars, {Controller::Frame, Action::Jump, true}),
              (Binding{Control::DpadUp, Manner::Hold}));
    EXPECT_EQ(bindingOf(cvars, {Controller::Touch, Action::Jump}), Binding{Control::A});
    EXPECT_EQ(bindingOf(cvars, {Controller::Index, Action::Jump}), Binding{Control::A});
    EXPECT_FALSE(bindingOf(cvars, {Controller::Keyboard, Action::Jump}));

    resetBindings(cvars, Controller::Frame);
    EXPECT_STREQ(cvars.text("vr_bind_jump"), "touch:dpad_up index:b+twice wand:a keyboard:none");
}

TEST_F(Rebinding, NoBindingsShutThePlayerOutOfTheMenu) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        const Controller controller = kControllers[round % kControllers.size()];
        for (int change = 0; change < 20; ++change) {
            const Action action =
                change == 0 ? Action::Pause : static_cast<Action>(random() % kBindableCount);
            const Binding binding{static_cast<Control>(random() % kControlCount),
                                  static_cast<Manner>(random() % 3)};
            rebind(cvars, {controller, action, random() % 2 == 0},
                   random() % 8 == 0 ? std::nullopt : std::optional(binding));
        }
        const Actions begun = controller <= Controller::Touch ? press(Button::LeftStickClick, 7, controller)
                                                              : press(Button::Menu, 1, controller);
        ASSERT_GE(std::ranges::count(begun, Action::Pause), 1) << round;

        input::Input input;
        input.buttons.hold(Button::RightTrigger);
        ASSERT_TRUE(ProgramControls().read(input, layout(controller), true, 0.1).menu.clicking) << round;
    }
}

}  // namespace
}  // namespace fl::controls
