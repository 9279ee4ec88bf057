// The control table as data: its soundness, its bindings, and the manual's page that is made from it.
#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "core/base/parse.h"
#include "core/input/bindings.h"
#include "lambdavr/link/controls/bindings.h"
#include "lambdavr/link/controls/control_help.h"
#include "support/places.h"

namespace fl::avatar {
namespace {

using input::Controller;
using Rows = std::vector<controls::ControlRow>;
using Lines = std::vector<std::string>;

constexpr std::array kControllers{Controller::Frame, Controller::Index, Controller::Touch, Controller::Simple,
                                  Controller::Keyboard};

Rows rowsFor(Controller controller) {
    Rows rows(controls::controlTable().begin(), controls::controlTable().end());
    std::erase_if(rows, [&](const controls::ControlRow& row) { return !row.isFor(controller); });
    return rows;
}

Lines faultsOf(const Rows& rows, Controller controller) {
    Lines faults;
    for (size_t i = 0; i < rows.size(); ++i) {
        const std::string input = controls::inputNameOf(rows[i], {controller});
        if (!hasControl(controller, rows[i].control)) faults.push_back("not bound: " + input);
        for (size_t j = 0; j < i; ++j) {
            if (clash(rows[i], rows[j])) faults.push_back("two meanings: " + input);
        }
    }
    for (size_t index = 0; index < controls::kActionCount; ++index) {
        const auto action = static_cast<controls::Action>(index);
        const auto ways = std::ranges::count(rows, action, &controls::ControlRow::action);
        const auto firstWays =
            std::ranges::count_if(rows, [&](const auto& row) { return row.action == action && !row.alias; });
        const std::string label(controls::labelOf(action));
        if (firstWays > 1) faults.push_back("unlisted alias: " + label);
        if (ways > 0 && firstWays == 0) faults.push_back("alias of nothing: " + label);
        if (ways == 0 && controller <= Controller::Touch) faults.push_back("out of reach: " + label);
    }
    return faults;
}

Lines faultsWith(Controller controller, const controls::ControlRow& planted) {
    Rows rows = rowsFor(controller);
    rows.push_back(planted);
    return faultsOf(rows, controller);
}

TEST(ControlTable, HasNoFaultOnAnyController) {
    for (const Controller controller : kControllers)
        EXPECT_EQ(faultsOf(rowsFor(controller), controller), Lines{}) << static_cast<int>(controller);
}

TEST(ControlTable, AnInputWithTwoMeaningsInOneContextIsAFault) {
    EXPECT_EQ(
        faultsWith(Controller::Frame,
                   {.control = controls::Control::A, .action = controls::Action::Reload, .alias = true}),
        Lines{"two meanings: A"});
    EXPECT_EQ(
        faultsWith(Controller::Frame, {0, controls::Context::Game, controls::Control::B,
                                       controls::Gesture::HoldOneSecond, controls::Action::Reload, true}),
        Lines{"two meanings: B (hold 1 s)"});
    EXPECT_EQ(faultsWith(Controller::Frame, {0, controls::Context::Teleporting, controls::Control::OtherGrip,
                                             controls::Gesture::Press, controls::Action::Jump, true}),
              Lines(2, "two meanings: left grip"));
}

TEST(ControlTable, AnUnlistedAliasIsAFault) {
    EXPECT_EQ(faultsWith(Controller::Frame,
                         {.control = controls::Control::TurnUp, .action = controls::Action::Jump}),
              Lines{"unlisted alias: jump"});
}

TEST(ControlTable, AnActionThatNothingReachesIsAFault) {
    Rows rows = rowsFor(Controller::Touch);
    std::erase_if(rows,
                  [](const controls::ControlRow& row) { return row.action == controls::Action::LastWeapon; });
    EXPECT_EQ(faultsOf(rows, Controller::Touch), Lines{"out of reach: last weapon"});

    rows.push_back({.control = controls::Control::DpadUp, .action = controls::Action::LastWeapon});
    EXPECT_EQ(faultsOf(rows, Controller::Touch), Lines{"not bound: D-pad up"});
}

TEST(ControlTable, PauseAndRecentreNeedNeitherMenuNorView) {
    for (const Controller controller : {Controller::Frame, Controller::Index, Controller::Touch}) {
        Rows rows = rowsFor(controller);
        std::erase_if(rows, [](auto& row) {
            return row.control == controls::Control::Menu || row.control == controls::Control::View;
        });
        for (const controls::Action action : {controls::Action::Pause, controls::Action::Recentre,
                                              controls::Action::SetHeight, controls::Action::MenuBack})
            EXPECT_EQ(std::ranges::count(rows, action, &controls::ControlRow::action), 1)
                << controls::labelOf(action);
    }
}

// Under input/. From the OpenXR specification, and for the Frame from Valve's Unity package and from Godot.
struct Components {
    std::string_view both;
    std::string_view left{};
    std::string_view right{};
};

Components componentsOf(std::string_view profile) {
    const std::map<std::string_view, Components> known{
        {"/interaction_profiles/khr/simple_controller", {"select/click menu/click grip/pose aim/pose"}},
        {"/interaction_profiles/valve/index_controller",
         {"system/click system/touch a/click a/touch b/click b/touch squeeze/value squeeze/force "
          "trigger/click trigger/value trigger/touch thumbstick thumbstick/click thumbstick/touch trackpad "
          "trackpad/force trackpad/touch grip/pose aim/pose"}},
        {"/interaction_profiles/oculus/touch_controller",
         {"squeeze/value trigger/value trigger/touch thumbstick thumbstick/click thumbstick/touch "
          "thumbrest/touch grip/pose aim/pose",
          "x/click x/touch y/click y/touch menu/click", "a/click a/touch b/click b/touch system/click"}},
        {"/interaction_profiles/valve/frame_controller_valve",
         {"trigger/value trigger/touch squeeze/value squeeze/click squeeze/touch thumbstick thumbstick/click "
          "thumbstick/touch bumper/click shoulder/click grip/pose aim/pose",
          "dpad_up/click dpad_down/click dpad_left/click dpad_right/click view/click",
          "a/click b/click x/click y/click menu/click"}}};
    return known.at(profile);
}

TEST(Bindings, EachSuggestedPathExistsInItsProfile) {
    EXPECT_EQ(input::kHapticComponent, "output/haptic");
    for (const input::Profile& profile : input::controllerProfiles()) {
        const Components components = componentsOf(profile.path);
        const auto expectHas = [&](input::Side side, std::string_view path) {
            const std::string all = fl::format(" {} {} ", components.both,
                                               side == input::Left ? components.left : components.right);
            EXPECT_NE(all.find(fl::format(" {} ", path)), std::string::npos) << profile.path << " " << path;
        };
        for (const input::ButtonBinding& binding : profile.buttons)
            expectHas(binding.side, binding.component);
        for (const input::Side side : {input::Left, input::Right}) {
            expectHas(side, splitOnce(input::kGripComponent, '/').second);
            expectHas(side, splitOnce(input::kAimComponent, '/').second);
            if (profile.hasSticks) expectHas(side, splitOnce(input::kStickComponent, '/').second);
        }
    }
}

TEST(Bindings, TheFramesBumperIsOfferedInEachSpellingAlone) {
    Lines spellings;
    for (const input::Profile& profile : input::controllerProfiles()) {
        for (const auto& [button, side, component] : profile.buttons) {
            if (button == input::Button::LeftBumper || button == input::Button::RightBumper)
                spellings.emplace_back(component);
        }
    }
    EXPECT_EQ(spellings, (Lines{"bumper/click", "bumper/click", "shoulder/click", "shoulder/click"}));
}

TEST(ControlHelp, FollowsTheControllerAndTheHands) {
    const std::vector<controls::HelpRow> help =
        controls::controlHelp({Controller::Touch, input::Left, input::Right});
    const auto rowOf = [&](std::string_view action) {
        return *std::ranges::find(help, action, &controls::HelpRow::action);
    };
    ASSERT_EQ(std::ranges::count(help, "move", &controls::HelpRow::action), 1);
    EXPECT_EQ(rowOf("move").input, "right stick");
    EXPECT_EQ(rowOf("fire").button, input::Button::LeftTrigger);
    EXPECT_EQ(rowOf("pause").side, input::Left);

    EXPECT_EQ(controls::inputNameFor("+use", {Controller::Index}), "left A");
    EXPECT_EQ(controls::inputNameFor("+attack", {Controller::Keyboard, input::Left}), "left mouse button");
    EXPECT_EQ(controls::inputNameFor("+jump", {Controller::Simple}), "");
}

std::string cellOf(controls::Action action, Controller controller) {
    std::string cell;
    for (const controls::ControlRow& row : rowsFor(controller)) {
        if (row.action != action) continue;
        cell += (cell.empty() ? "" : "; ") + controls::inputNameOf(row, {controller});
        if (!controls::labelOf(row.context).empty())
            cell += fl::format(", *{}*", controls::labelOf(row.context));
    }
    return cell;
}

std::string tableOf(controls::Action first, controls::Action last) {
    std::string text = "| Action | Frame | Index | Touch | Simple | Keyboard |\n|---|---|---|---|---|---|\n";
    for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
        const auto action = static_cast<controls::Action>(index);
        text += fl::format("| {} |", controls::labelOf(action));
        for (const Controller controller : kControllers)
            text += fl::format(" {} |", cellOf(action, controller));
        text += '\n';
    }
    return text;
}

// The page's prose is written by hand. Its two tables are made here.
TEST(ControlHelp, TheManualsPageIsUpToDate) {
    const Path path = test::sourceFolder() / "docs/manual/controls.md";
    const std::string page(asText(readFile(path, SIZE_MAX)));
    std::string made = page;
    for (const auto& [heading, table] :
         {std::pair("## Playing\n\n", tableOf(controls::Action::MoveForward, controls::Action::SetHeight)),
          std::pair("## In a menu\n\n",
                    tableOf(controls::Action::MenuClick, controls::Action::MenuScrollDown))}) {
        ASSERT_NE(made.find(heading), std::string::npos) << heading;
        const size_t start = made.find(heading) + std::string_view(heading).size();
        made.replace(start, made.find("\n\n", start) + 1 - start, table);
    }
    const Path fresh = test::outputFolder() / "controls.md";
    writeFile(fresh, asBytes(made));
    EXPECT_TRUE(made == page) << "cp " << fresh.string() << " " << path.string();
}

}  // namespace
}  // namespace fl::avatar
