// The control table as data: its soundness, its bindings, and the manual's page that is made from it.
#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "base/parse.h"
#include "support/places.h"
#include "wearer/control_help.h"
#include "xr/bindings.h"

namespace fl::vr {
namespace {

using xr::Controller;
using Rows = std::vector<ControlRow>;
using Lines = std::vector<std::string>;

constexpr std::array kControllers{Controller::Frame, Controller::Index, Controller::Touch, Controller::Simple,
                                  Controller::Keyboard};

Rows rowsFor(Controller controller) {
    Rows rows(controlTable().begin(), controlTable().end());
    std::erase_if(rows, [&](const ControlRow& row) { return !row.isFor(controller); });
    return rows;
}

// A hand is in one place at a time.
bool canCoincide(Context a, Context b) {
    using enum Context;
    const auto bothOf = [&](std::initializer_list<Context> group) {
        return std::ranges::count(group, a) + std::ranges::count(group, b) == 2;
    };
    return a == b || (a != Menu && b != Menu && !bothOf({WeaponHandBehindHead, WeaponHandOnLadder}) &&
                      !bothOf({OtherHandBehindHead, OtherHandOnLadder, OtherHandNearWeapon}) &&
                      !bothOf({OtherHandBehindHead, Multiplayer}));
}

// A press comes with every tap and hold of its control.
bool clash(const ControlRow& a, const ControlRow& b) {
    if (a.control != b.control || !canCoincide(a.context, b.context)) return false;
    if (a.gesture != b.gesture) return a.gesture == Gesture::Press || b.gesture == Gesture::Press;
    const bool oneReplacesTheOther = (a.context == Context::Game) != (b.context == Context::Game);
    return !oneReplacesTheOther;
}

bool isBound(Control control, Controller controller) {
    const Source source = sourceOf(control, {controller});
    return controller == Controller::Keyboard ||
           std::ranges::all_of(xr::controllerProfiles(), [&](const xr::Profile& profile) {
               if (profile.controller != controller) return true;
               if (!source.button) return profile.hasSticks;
               return std::ranges::count(profile.buttons, *source.button, &xr::ButtonBinding::button) == 1;
           });
}

Lines faultsOf(const Rows& rows, Controller controller) {
    Lines faults;
    for (size_t i = 0; i < rows.size(); ++i) {
        const std::string input = inputNameOf(rows[i], {controller});
        if (!isBound(rows[i].control, controller)) faults.push_back("not bound: " + input);
        for (size_t j = 0; j < i; ++j) {
            if (clash(rows[i], rows[j])) faults.push_back("two meanings: " + input);
        }
    }
    for (size_t index = 0; index < kActionCount; ++index) {
        const auto action = static_cast<Action>(index);
        const auto ways = std::ranges::count(rows, action, &ControlRow::action);
        const auto firstWays =
            std::ranges::count_if(rows, [&](const auto& row) { return row.action == action && !row.alias; });
        const std::string label(labelOf(action));
        if (firstWays > 1) faults.push_back("unlisted alias: " + label);
        if (ways > 0 && firstWays == 0) faults.push_back("alias of nothing: " + label);
        if (ways == 0 && controller <= Controller::Touch) faults.push_back("out of reach: " + label);
    }
    return faults;
}

Lines faultsWith(Controller controller, const ControlRow& planted) {
    Rows rows = rowsFor(controller);
    rows.push_back(planted);
    return faultsOf(rows, controller);
}

TEST(ControlTable, HasNoFaultOnAnyController) {
    for (const Controller controller : kControllers)
        EXPECT_EQ(faultsOf(rowsFor(controller), controller), Lines{}) << static_cast<int>(controller);
}

TEST(ControlTable, AnInputWithTwoMeaningsInOneContextIsAFault) {
    EXPECT_EQ(faultsWith(Controller::Frame, {.control = Control::A, .action = Action::Reload, .alias = true}),
              Lines{"two meanings: A"});
    EXPECT_EQ(faultsWith(Controller::Frame,
                         {0, Context::Game, Control::B, Gesture::HoldOneSecond, Action::Reload, true}),
              Lines{"two meanings: B (hold 1 s)"});
    EXPECT_EQ(faultsWith(Controller::Frame,
                         {0, Context::Teleporting, Control::OtherGrip, Gesture::Press, Action::Jump, true}),
              Lines(2, "two meanings: left grip"));
}

TEST(ControlTable, AnUnlistedAliasIsAFault) {
    EXPECT_EQ(faultsWith(Controller::Frame, {.control = Control::TurnUp, .action = Action::Jump}),
              Lines{"unlisted alias: jump"});
}

TEST(ControlTable, AnActionThatNothingReachesIsAFault) {
    Rows rows = rowsFor(Controller::Touch);
    std::erase_if(rows, [](const ControlRow& row) { return row.action == Action::LastWeapon; });
    EXPECT_EQ(faultsOf(rows, Controller::Touch), Lines{"out of reach: last weapon"});

    rows.push_back({.control = Control::DpadUp, .action = Action::LastWeapon});
    EXPECT_EQ(faultsOf(rows, Controller::Touch), Lines{"not bound: D-pad up"});
}

TEST(ControlTable, PauseAndRecentreNeedNeitherMenuNorView) {
    for (const Controller controller : {Controller::Frame, Controller::Index, Controller::Touch}) {
        Rows rows = rowsFor(controller);
        std::erase_if(rows,
                      [](auto& row) { return row.control == Control::Menu || row.control == Control::View; });
        for (const Action action : {Action::Pause, Action::Recentre, Action::SetHeight, Action::MenuBack})
            EXPECT_EQ(std::ranges::count(rows, action, &ControlRow::action), 1) << labelOf(action);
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
    EXPECT_EQ(xr::kHapticComponent, "output/haptic");
    for (const xr::Profile& profile : xr::controllerProfiles()) {
        const Components components = componentsOf(profile.path);
        const auto expectHas = [&](xr::Side side, std::string_view path) {
            const std::string all =
                fl::format(" {} {} ", components.both, side == xr::Left ? components.left : components.right);
            EXPECT_NE(all.find(fl::format(" {} ", path)), std::string::npos) << profile.path << " " << path;
        };
        for (const xr::ButtonBinding& binding : profile.buttons) expectHas(binding.side, binding.component);
        for (const xr::Side side : {xr::Left, xr::Right}) {
            expectHas(side, splitOnce(xr::kGripComponent, '/').second);
            expectHas(side, splitOnce(xr::kAimComponent, '/').second);
            if (profile.hasSticks) expectHas(side, splitOnce(xr::kStickComponent, '/').second);
        }
    }
}

TEST(Bindings, TheFramesBumperIsOfferedInEachSpellingAlone) {
    Lines spellings;
    for (const xr::Profile& profile : xr::controllerProfiles()) {
        for (const auto& [button, side, component] : profile.buttons) {
            if (button == xr::Button::LeftBumper || button == xr::Button::RightBumper)
                spellings.emplace_back(component);
        }
    }
    EXPECT_EQ(spellings, (Lines{"bumper/click", "bumper/click", "shoulder/click", "shoulder/click"}));
}

TEST(ControlHelp, FollowsTheControllerAndTheHands) {
    const std::vector<HelpRow> help = controlHelp({Controller::Touch, xr::Left, xr::Right});
    const auto rowOf = [&](std::string_view action) {
        return *std::ranges::find(help, action, &HelpRow::action);
    };
    ASSERT_EQ(std::ranges::count(help, "move", &HelpRow::action), 1);
    EXPECT_EQ(rowOf("move").input, "right stick");
    EXPECT_EQ(rowOf("fire").button, xr::Button::LeftTrigger);
    EXPECT_EQ(rowOf("pause").side, xr::Left);

    EXPECT_EQ(inputNameFor("+use", {Controller::Index}), "left A");
    EXPECT_EQ(inputNameFor("+attack", {Controller::Keyboard, xr::Left}), "left mouse button");
    EXPECT_EQ(inputNameFor("+jump", {Controller::Simple}), "");
}

std::string cellOf(Action action, Controller controller) {
    std::string cell;
    for (const ControlRow& row : rowsFor(controller)) {
        if (row.action != action) continue;
        cell += (cell.empty() ? "" : "; ") + inputNameOf(row, {controller});
        if (!labelOf(row.context).empty()) cell += fl::format(", *{}*", labelOf(row.context));
    }
    return cell;
}

std::string tableOf(Action first, Action last) {
    std::string text = "| Action | Frame | Index | Touch | Simple | Keyboard |\n|---|---|---|---|---|---|\n";
    for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
        const auto action = static_cast<Action>(index);
        text += fl::format("| {} |", labelOf(action));
        for (const Controller controller : kControllers)
            text += fl::format(" {} |", cellOf(action, controller));
        text += '\n';
    }
    return text;
}

// The page's prose is written by hand. Its two tables are made here.
TEST(ControlHelp, TheManualsPageIsUpToDate) {
    const Path path = test::sourceFolder() / "docs/controls.md";
    const std::string page(asText(readFile(path, SIZE_MAX)));
    std::string made = page;
    for (const auto& [heading, table] :
         {std::pair("## Playing\n\n", tableOf(Action::MoveForward, Action::SetHeight)),
          std::pair("## In a menu\n\n", tableOf(Action::MenuClick, Action::MenuScrollDown))}) {
        ASSERT_NE(made.find(heading), std::string::npos) << heading;
        const size_t start = made.find(heading) + std::string_view(heading).size();
        made.replace(start, made.find("\n\n", start) + 1 - start, table);
    }
    const Path fresh = test::outputFolder() / "controls.md";
    writeFile(fresh, asBytes(made));
    EXPECT_TRUE(made == page) << "cp " << fresh.string() << " " << path.string();
}

}  // namespace
}  // namespace fl::vr
