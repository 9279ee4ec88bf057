#include "lambdavr/game/avatar/controls/controls.h"

#include <gtest/gtest.h>

#include "goldsrc/abi/constants.h"
#include "lambdavr/link/controls/program_controls.h"

namespace fl::avatar {
namespace {

using input::Button;

class Controllers : public testing::Test {
protected:
    static constexpr double kFrameSeconds = 0.01;

    Controllers() {
        input.head.position = {0, 1.6f, 0};
        place(input::Left, {-0.3f, 1.2f, -0.3f});
        place(input::Right, {0.3f, 1.2f, -0.3f});
    }

    void place(input::Side side, Vec3 position) { input.hands[side].grip = Pose{.position = position}; }

    Intent frame(std::initializer_list<Button> held = {}) {
        input.buttons = {};
        for (const Button button : held) input.buttons.hold(button);
        Intent intent = controls.read(input, preferences, situation, kFrameSeconds);
        const auto wishes =
            programControls.read(input, {input.controller, preferences.weaponHand, preferences.moveStick},
                                 situation.inMenu, kFrameSeconds);
        commands += intent.commands + wishes.commands;
        menu = wishes.menu;
        if (menu.toggle) commands += "(pause)";
        return intent;
    }

    Intent sticks(Vec2 left, Vec2 right = {}) {
        input.hands[input::Left].stick = left;
        input.hands[input::Right].stick = right;
        return frame();
    }

    // All the commands of one press and its release.
    std::string press(Button button, double seconds = 0.1) {
        commands.clear();
        for (int count = 0; count < seconds / kFrameSeconds; ++count) frame({button});
        frame();
        return commands;
    }

    Controls controls;
    controls::ProgramControls programControls;
    controls::MenuKeys menu;
    Preferences preferences;
    Situation situation;
    input::Input input;
    std::string commands;
};

TEST_F(Controllers, ARestingThumbDoesNotMoveAndAFullPushRuns) {
    const protocol::PlayerCommand resting = sticks({0.1f, 0.15f}).command;
    EXPECT_EQ(resting.forwardMove, 0);
    EXPECT_EQ(resting.buttons, 0);
    EXPECT_FLOAT_EQ(sticks({0, 1}).command.forwardMove, 320);
    EXPECT_NEAR(sticks({-0.6f, 0}).command.rightMove, -69.6f, 0.1f);
}

TEST_F(Controllers, APushThatIsRoughlyForwardIsOnlyForward) {
    EXPECT_EQ(sticks({0.25f, 0.95f}).command.buttons, abi::button::kForward);
    EXPECT_EQ(sticks({-0.7f, -0.7f}).command.buttons, abi::button::kBack | abi::button::kMoveLeft);
}

TEST_F(Controllers, TheStickTurnsOnceUntilItIsLetGo) {
    std::vector<float> turns;
    for (const float x : {0.5f, 0.8f, 1.0f, 0.3f, 0.9f, 0.0f, -0.8f})
        turns.push_back(sticks({}, {x, 0}).turnDegrees);
    EXPECT_EQ(turns, (std::vector<float>{0, -45, 0, 0, 0, 0, 45}));
}

TEST_F(Controllers, SmoothTurningGoesByTimeAndByThePush) {
    preferences.snapDegrees = 0;
    EXPECT_FLOAT_EQ(sticks({}, {-1, 0}).turnDegrees, 1.2f);
    EXPECT_NEAR(sticks({}, {0.6f, 0}).turnDegrees, -0.42f, 0.01f);
}

TEST_F(Controllers, RollingOffATurnChangesNoWeapon) {
    input.controller = input::Controller::Touch;
    for (const Vec2& push : {Vec2(1, 0), Vec2(0.7f, 0.7f), Vec2(0, 1), Vec2(0, 0)}) sticks({}, push);
    EXPECT_EQ(commands, "");
    for (const Vec2& push : {Vec2(0, 1), Vec2(0, 0)}) sticks({}, push);
    EXPECT_EQ(commands, "invnext\n");
}

TEST_F(Controllers, ClickingTheStickTogglesCrouch) {
    press(Button::LeftStickClick);
    EXPECT_EQ(frame().command.buttons, abi::button::kDuck);
    press(Button::LeftStickClick);
    EXPECT_EQ(frame().command.buttons, 0);
}

TEST_F(Controllers, AHoldIsNotAlsoATap) {
    EXPECT_EQ(press(Button::RightBumper, 2), "invnext\n");
    EXPECT_EQ(press(Button::Menu), "(pause)");
    EXPECT_EQ(press(Button::Menu, 2), "savequick\n");
    EXPECT_EQ(press(Button::View, 0.9), "impulse 100\n");
    EXPECT_EQ(press(Button::View, 1.1), "vr_recentre\n");
    EXPECT_EQ(press(Button::RightStickClick, 3.1), "vr_recentre\nvr_set_height\n");
    EXPECT_EQ(press(Button::LeftStickClick, 0.6), "(pause)");
    EXPECT_EQ(frame().command.buttons, 0);
}

TEST_F(Controllers, TheWheelIsOpenForAsLongAsItsInputIsHeld) {
    EXPECT_FALSE(frame({Button::DpadUp}).weaponWheel);
    for (int count = 0; count < 40; ++count) frame({Button::DpadUp});
    EXPECT_TRUE(frame({Button::DpadUp}).weaponWheel);
    EXPECT_FALSE(frame().weaponWheel);
    EXPECT_EQ(commands, "");
}

TEST_F(Controllers, TheOtherHandBehindTheHeadSavesAndLoads) {
    place(input::Left, {-0.1f, 1.6f, 0.2f});
    EXPECT_EQ(press(Button::RightStickClick), "savequick\n");
    EXPECT_EQ(press(Button::View), "loadquick\n");
}

TEST_F(Controllers, InMultiplayerViewShowsTheScores) {
    situation.multiplayer = true;
    EXPECT_EQ(press(Button::View), "");
    EXPECT_EQ(frame().command.buttons, abi::button::kScore);
}

TEST_F(Controllers, AGripKeepsTheMeaningThatItHadWhenPressed) {
    EXPECT_TRUE(frame({Button::RightGrip}).hands.weaponHandUses);
    frame();
    place(input::Right, {0.1f, 1.6f, 0.2f});
    frame({Button::RightGrip});
    place(input::Right, {0.3f, 1.2f, -0.3f});
    const HandWishes drawn = frame({Button::RightGrip}).hands;
    EXPECT_TRUE(drawn.backpack);
    EXPECT_FALSE(drawn.weaponHandUses);
}

TEST_F(Controllers, TheOtherGripSteadiesNearTheWeaponAndUsesAwayFromIt) {
    std::vector<bool> steadied;
    for (const float gap : {0.45f, 0.3f, 0.45f, 0.6f, 0.45f}) {
        place(input::Left, {0.3f - gap, 1.2f, -0.3f});
        const HandWishes wishes = frame({Button::LeftGrip}).hands;
        EXPECT_NE(wishes.steadies, wishes.otherHandUses);
        steadied.push_back(wishes.steadies);
        frame();
    }
    EXPECT_EQ(steadied, (std::vector<bool>{false, true, true, false, false}));
}

TEST_F(Controllers, WeaponHandAndMovementStickAreSeparateChoices) {
    preferences.weaponHand = input::Left;
    EXPECT_EQ(frame({Button::LeftTrigger}).command.buttons, abi::button::kAttack);
    EXPECT_EQ(sticks({0, 1}).command.forwardMove, 320);
    sticks({});
    preferences = {.moveStick = input::Right};
    EXPECT_EQ(frame({Button::RightTrigger}).command.buttons, abi::button::kAttack);
    const Intent intent = sticks({1, 0}, {0, 1});
    EXPECT_EQ(intent.command.forwardMove, 320);
    EXPECT_EQ(intent.turnDegrees, -45);
}

TEST_F(Controllers, WhatIsHeldAsAMenuOpensOrClosesDoesNotLeak) {
    input.hands[input::Left].stick = {0, 1};
    frame({Button::RightTrigger, Button::A});
    situation.inMenu = true;
    for (int count = 0; count < 100; ++count) {
        frame({Button::RightTrigger, Button::A});
        ASSERT_FALSE(menu.clicking || menu.confirm || menu.up);
    }
    sticks({});
    const Intent inMenu = frame({Button::RightTrigger, Button::B, Button::Menu});
    EXPECT_TRUE(menu.clicking && menu.back);
    EXPECT_EQ(inMenu.command.buttons, 0);

    situation.inMenu = false;
    EXPECT_EQ(frame({Button::RightTrigger, Button::B, Button::Menu}).command.buttons, 0);
    frame();
    EXPECT_EQ(commands, "");
    EXPECT_EQ(frame({Button::RightTrigger}).command.buttons, abi::button::kAttack);
}

TEST_F(Controllers, AnArrowRepeatsAfterAWait) {
    situation.inMenu = true;
    int early = 0;
    int late = 0;
    for (int count = 0; count < 100; ++count) {
        frame({Button::DpadDown});
        (count < 35 ? early : late) += menu.down;
    }
    EXPECT_EQ(early, 1);
    EXPECT_EQ(late, 6);
}

TEST_F(Controllers, WithTeleportOnPushingForwardAimsAndDoesNotWalk) {
    situation.mayTeleport = true;
    EXPECT_EQ(sticks({0, 0.5f}).command.forwardMove, 0);
    const Intent aiming = sticks({0.4f, 0.9f});
    EXPECT_TRUE(aiming.teleports);
    EXPECT_EQ(aiming.command.buttons, 0);
}

}  // namespace
}  // namespace fl::avatar
