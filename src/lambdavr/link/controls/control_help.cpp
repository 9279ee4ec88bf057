#include "lambdavr/link/controls/control_help.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/input/bindings.h"

namespace fl::controls {
namespace {

using input::Button;
using input::Controller;

struct ActionWords {
    Action action;
    std::string_view label;
    std::string_view command{};        // By which a game asks for its input.
    std::string_view secondCommand{};  // The same for its second way.
};

constexpr auto kActions = std::to_array<ActionWords>({
    {Action::MoveForward, "move forward", "+forward"},
    {Action::MoveBack, "move back", "+back"},
    {Action::MoveLeft, "move left", "+moveleft"},
    {Action::MoveRight, "move right", "+moveright"},
    {Action::TurnLeft, "turn left", "+left"},
    {Action::TurnRight, "turn right", "+right"},
    {Action::Teleport, "teleport"},
    {Action::Jump, "jump", "+jump"},
    {Action::Crouch, "crouch", "+duck"},
    {Action::ToggleCrouch, "toggle crouch"},
    {Action::ClimbWithWeaponHand, "climb"},
    {Action::ClimbWithOtherHand, "climb with the other hand"},
    {Action::Use, "use", "+use", "+grip"},
    {Action::UseWithOtherHand, "use with the other hand", "+grip2"},
    {Action::Fire, "fire", "+attack"},
    {Action::AltFire, "alt fire", "+attack2"},
    {Action::Reload, "reload", "+reload"},
    {Action::Steady, "hold the gun steady"},
    {Action::Laser, "laser sight, steady a scope"},
    {Action::Flashlight, "flashlight", "impulse 100"},
    {Action::PreviousWeapon, "previous weapon", "invprev"},
    {Action::NextWeapon, "next weapon", "invnext"},
    {Action::LastWeapon, "last weapon", "lastinv"},
    {Action::WeaponWheel, "weapon wheel", "+wheel"},
    {Action::Backpack, "backpack weapon"},
    {Action::Pause, "pause", "pause"},
    {Action::QuickSave, "quick save", "savequick"},
    {Action::QuickLoad, "quick load", "loadquick"},
    {Action::Scoreboard, "scoreboard", "+showscores"},
    {Action::Recentre, "recentre", "vr_recentre"},
    {Action::SetHeight, "recentre and set height", "vr_set_height"},
    {Action::MenuClick, "click"},
    {Action::MenuConfirm, "confirm"},
    {Action::MenuBack, "back"},
    {Action::MenuUp, "up"},
    {Action::MenuDown, "down"},
    {Action::MenuLeft, "left"},
    {Action::MenuRight, "right"},
    {Action::MenuPreviousTab, "previous tab"},
    {Action::MenuNextTab, "next tab"},
    {Action::MenuScrollUp, "scroll up"},
    {Action::MenuScrollDown, "scroll down"},
});
static_assert(kActions.size() == kActionCount && std::ranges::is_sorted(kActions, {}, &ActionWords::action));

struct ButtonNames {
    std::string_view frame;
    std::string_view key;
    std::string_view index{};  // Empty where it is the Frame's.
    std::string_view simple{};
};

// In the order of xr::Button.
constexpr std::array<ButtonNames, input::kButtonCount> kButtons{{
    {"A", "Space", "right A"},
    {"B", "Ctrl", "right B"},
    {"X", "E", "left A"},
    {"Y", "R", "left B"},
    {"Menu", "Esc", "right trackpad", "right Menu"},
    {"View", "Q", "left trackpad", "left Menu"},
    {"D-pad up", "up arrow"},
    {"D-pad down", "down arrow"},
    {"D-pad left", "left arrow"},
    {"D-pad right", "right arrow"},
    {"left trigger", "right mouse button", "", "left Select"},
    {"right trigger", "left mouse button", "", "right Select"},
    {"left grip", "Page Up"},
    {"right grip", "Tab or Page Down"},
    {"left bumper", "wheel up"},
    {"right bumper", "wheel down"},
    {"left stick click", "C"},
    {"right stick click", "F"},
}};

std::string_view nameOf(Button button, Controller controller) {
    const ButtonNames& names = kButtons[static_cast<size_t>(button)];
    if (controller == Controller::Keyboard) return names.key;
    if (controller == Controller::Index && !names.index.empty()) return names.index;
    return controller == Controller::Simple ? names.simple : names.frame;
}

std::string stickName(input::Side side) {
    return side == input::Left ? "left stick" : "right stick";
}

std::string nameOf(const Source& source, Controller controller) {
    if (source.button) return std::string(nameOf(*source.button, controller));
    const Vec2 way = source.direction;
    const size_t index = way.y > 0 ? 0 : way.y < 0 ? 1 : way.x < 0 ? 2 : 3;
    if (controller == Controller::Keyboard) return std::array{"W", "S", "A", "D"}[index];
    return stickName(source.stick) + std::array{" up", " down", " left", " right"}[index];
}

input::Side sideOf(const Source& source, Controller controller) {
    for (const input::Profile& profile : input::controllerProfiles()) {
        for (const input::ButtonBinding& binding : profile.buttons) {
            if (profile.controller == controller && binding.button == source.button) return binding.side;
        }
    }
    return source.stick;
}

bool steersAsUsual(const ControlRow& row) {
    constexpr std::array kUsual{Control::MoveUp,    Control::MoveDown, Control::MoveLeft,
                                Control::MoveRight, Control::TurnLeft, Control::TurnRight};
    const auto index = static_cast<size_t>(row.action);
    return index < kUsual.size() && row.control == kUsual[index];
}

}  // namespace

std::string_view labelOf(Action action) {
    return kActions[static_cast<size_t>(action)].label;
}

std::string_view labelOf(Context context) {
    switch (context) {
        case Context::WeaponHandBehindHead: return "weapon hand behind the head";
        case Context::OtherHandBehindHead: return "other hand behind the head";
        case Context::WeaponHandOnLadder:
        case Context::OtherHandOnLadder: return "hand on a ladder";
        case Context::OtherHandNearWeapon: return "near the weapon";
        case Context::Teleporting: return "with teleport on";
        case Context::Multiplayer: return "multiplayer";
        default: return "";
    }
}

std::string inputNameOf(const ControlRow& row, const Layout& layout) {
    const std::string name = nameOf(sourceOf(row.control, layout), layout.controller);
    const float seconds = holdSecondsOf(row.gesture);
    return seconds > 0 ? fl::format("{} (hold {} s)", name, seconds) : name;
}

std::vector<HelpRow> controlHelp(const Layout& layout) {
    std::vector<HelpRow> help;
    for (const ControlRow& row : layout.rows) {
        if (!row.isFor(layout.controller)) continue;
        const Source source = sourceOf(row.control, layout);
        HelpRow line{inputNameOf(row, layout),
                     sideOf(source, layout.controller),
                     source.button,
                     row.context,
                     labelOf(row.action),
                     row.alias};
        if (steersAsUsual(row)) {
            line.input = layout.controller == Controller::Keyboard ? "W A S D" : stickName(source.stick);
            line.action = row.action < Action::TurnLeft ? "move" : "turn";
            if (std::ranges::count(help, line.action, &HelpRow::action) > 0) continue;
        }
        help.push_back(std::move(line));
    }
    return help;
}

std::string inputNameFor(std::string_view command, const Layout& layout) {
    for (const ControlRow& row : layout.rows) {
        const ActionWords& words = kActions[static_cast<size_t>(row.action)];
        const auto is = [&](std::string_view known) {
            return !known.empty() && equalsIgnoringCase(known, command);
        };
        if (!row.isFor(layout.controller) || !(is(words.command) || (row.alias && is(words.secondCommand))))
            continue;
        const std::string name = inputNameOf(row, layout);
        return row.context == Context::Game ? name : fl::format("{}, {}", name, labelOf(row.context));
    }
    return {};
}

}  // namespace fl::controls
