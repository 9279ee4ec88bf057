#include "lambdavr/link/controls/bindings.h"

#include <algorithm>

#include "core/base/parse.h"
#include "core/console/cvars.h"
#include "core/input/bindings.h"

namespace fl::controls {
namespace {

using input::Controller;

struct Bindable {
    Action action;
    std::string_view name;
    bool lasts = false;  // For as long as its input is down, so it cannot wait for the release.
    Gesture hold = Gesture::HoldBriefly;
    Context context = Context::Game;  // Outside which it means nothing.
};

constexpr bool kLasts = true;

constexpr auto kBindables = std::to_array<Bindable>({
    {Action::MoveForward, "forward", kLasts},
    {Action::MoveBack, "back", kLasts},
    {Action::MoveLeft, "left", kLasts},
    {Action::MoveRight, "right", kLasts},
    {Action::TurnLeft, "turn_left", kLasts},
    {Action::TurnRight, "turn_right", kLasts},
    {Action::Teleport, "teleport", kLasts, {}, Context::Teleporting},
    {Action::Jump, "jump", kLasts},
    {Action::Crouch, "crouch", kLasts},
    {Action::ToggleCrouch, "toggle_crouch"},
    {Action::ClimbWithWeaponHand, "climb", kLasts, {}, Context::WeaponHandOnLadder},
    {Action::ClimbWithOtherHand, "climb_other", kLasts, {}, Context::OtherHandOnLadder},
    {Action::Use, "use", kLasts},
    {Action::UseWithOtherHand, "use_other", kLasts},
    {Action::Fire, "fire", kLasts},
    {Action::AltFire, "alt_fire", kLasts},
    {Action::Reload, "reload", kLasts},
    {Action::Steady, "steady", kLasts, {}, Context::OtherHandNearWeapon},
    {Action::Laser, "laser", kLasts},
    {Action::Flashlight, "flashlight"},
    {Action::PreviousWeapon, "previous_weapon"},
    {Action::NextWeapon, "next_weapon"},
    {Action::LastWeapon, "last_weapon"},
    {Action::WeaponWheel, "wheel", kLasts},
    {Action::Backpack, "backpack", kLasts, {}, Context::WeaponHandBehindHead},
    {Action::Pause, "pause", !kLasts, Gesture::HoldHalfSecond},
    {Action::QuickSave, "quick_save", !kLasts, Gesture::HoldHalfSecond},
    {Action::QuickLoad, "quick_load", !kLasts, Gesture::HoldOneSecond},
    {Action::Scoreboard, "scoreboard", !kLasts, {}, Context::Multiplayer},
    {Action::Recentre, "recentre", !kLasts, Gesture::HoldOneSecond},
    {Action::SetHeight, "set_height", !kLasts, Gesture::HoldThreeSeconds},
});
static_assert(kBindables.size() == kBindableCount &&
              std::ranges::is_sorted(kBindables, {}, &Bindable::action));

// In the order of their enumerations. Settings files hold these words.
constexpr auto kControllerWords =
    std::to_array<std::string_view>({"frame", "index", "touch", "simple", "keyboard"});
constexpr auto kMannerWords = std::to_array<std::string_view>({"", "hold", "behind"});
constexpr auto kControlWords = std::to_array<std::string_view>({"weapon_trigger",
                                                                "other_trigger",
                                                                "weapon_grip",
                                                                "other_grip",
                                                                "move_click",
                                                                "turn_click",
                                                                "a",
                                                                "b",
                                                                "x",
                                                                "y",
                                                                "menu",
                                                                "view",
                                                                "left_bumper",
                                                                "right_bumper",
                                                                "dpad_up",
                                                                "dpad_down",
                                                                "dpad_left",
                                                                "dpad_right",
                                                                "move_up",
                                                                "move_down",
                                                                "move_left",
                                                                "move_right",
                                                                "turn_up",
                                                                "turn_down",
                                                                "turn_left",
                                                                "turn_right"});
static_assert(kControlWords.size() == kControlCount);
constexpr std::string_view kNone = "none";

const Bindable& bindableOf(Action action) {
    return kBindables.at(static_cast<size_t>(action));
}

std::string variableOf(Action action) {
    return fl::format("vr_bind_{}", bindableOf(action).name);
}

// What a slot's word in the variable starts with: "frame" or "frame2".
std::string keyOf(const Slot& slot) {
    return fl::format("{}{}", kControllerWords[static_cast<size_t>(slot.controller)], slot.second ? "2" : "");
}

std::string wordOf(const std::optional<Binding>& binding) {
    if (!binding) return std::string(kNone);
    return fl::format("{}{}{}", kControlWords[static_cast<size_t>(binding->control)],
                      binding->manner == Manner::Press ? "" : "+",
                      kMannerWords[static_cast<size_t>(binding->manner)]);
}

std::optional<Binding> parseBinding(std::string_view word, const Slot& slot) {
    const auto [controlWord, mannerWord] = splitOnce(word, '+');
    const auto control = std::ranges::find(kControlWords, controlWord);
    const auto manner = std::ranges::find(kMannerWords, mannerWord);
    if (control == kControlWords.end() || manner == kMannerWords.end()) return std::nullopt;
    const Binding binding{static_cast<Control>(control - kControlWords.begin()),
                          static_cast<Manner>(manner - kMannerWords.begin())};
    const bool works =
        hasControl(slot.controller, binding.control) && takesManner(slot.action, binding.manner);
    return works ? std::optional(binding) : std::nullopt;
}

std::optional<Binding> defaultOf(const Slot& slot) {
    for (const ControlRow& row : controlTable()) {
        if (!row.isFor(slot.controller) || !slot.holds(row)) continue;
        return Binding{row.control, holdSecondsOf(row.gesture) > 0                ? Manner::Hold
                                    : row.context == Context::OtherHandBehindHead ? Manner::BehindHead
                                                                                  : Manner::Press};
    }
    return std::nullopt;
}

ControlRow rowOf(const Slot& slot, const Binding& binding) {
    const Bindable& bindable = bindableOf(slot.action);
    return {bitOf(slot.controller),
            binding.manner == Manner::BehindHead ? Context::OtherHandBehindHead : bindable.context,
            binding.control,
            binding.manner == Manner::Hold ? bindable.hold : Gesture::Press,
            slot.action,
            slot.second};
}

// An input that also has a hold acts when it is let go, if its action can wait.
void chooseTaps(std::span<ControlRow> rows) {
    for (ControlRow& row : rows) {
        if (row.context == Context::Menu || holdSecondsOf(row.gesture) > 0) continue;
        const bool hasHold = std::ranges::any_of(rows, [&](const ControlRow& other) {
            return other.control == row.control && holdSecondsOf(other.gesture) > 0;
        });
        row.gesture = hasHold && !bindableOf(row.action).lasts ? Gesture::Tap : Gesture::Press;
    }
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

}  // namespace

void defineBindings(console::Cvars& cvars) {
    for (const Bindable& bindable : kBindables)
        cvars.define(variableOf(bindable.action), "", console::Cvar::kArchive);
}

void resetBindings(console::Cvars& cvars, Controller controller) {
    for (const Bindable& bindable : kBindables) {
        for (const bool second : {false, true}) {
            const Slot slot{controller, bindable.action, second};
            rebind(cvars, slot, defaultOf(slot));
        }
    }
}

std::optional<Binding> bindingOf(const console::Cvars& cvars, const Slot& slot) {
    const std::string text = toLower(cvars.text(variableOf(slot.action)));
    for (const std::string_view entry : split(text, ' ')) {
        const auto [key, word] = splitOnce(entry, ':');
        if (key != keyOf(slot) || isFixed(slot)) continue;
        if (const std::optional<Binding> binding = parseBinding(word, slot); binding || word == kNone)
            return binding;
    }
    return defaultOf(slot);
}

void rebind(console::Cvars& cvars, const Slot& slot, std::optional<Binding> binding) {
    const std::string before = toLower(cvars.text(variableOf(slot.action)));
    std::string after;
    for (const std::string_view entry : split(before, ' ')) {
        if (!entry.empty() && splitOnce(entry, ':').first != keyOf(slot)) after += fl::format("{} ", entry);
    }
    if (binding != defaultOf(slot)) after += fl::format("{}:{}", keyOf(slot), wordOf(binding));
    cvars.set(variableOf(slot.action), trim(after));
}

// The stick's click, as some runtimes keep Menu to themselves; and where there is no such click, Menu.
bool isFixed(const Slot& slot) {
    return slot.action == Action::Pause && slot.second == (slot.controller <= Controller::Touch);
}

bool takesManner(Action action, Manner manner) {
    return manner == Manner::Press || bindableOf(action).context == Context::Game;
}

bool hasControl(Controller controller, Control control) {
    if (controller == Controller::Keyboard) return control < Control::TurnUp;
    const Source source = sourceOf(control, {controller});
    return std::ranges::all_of(input::controllerProfiles(), [&](const input::Profile& profile) {
        if (profile.controller != controller) return true;
        if (!source.button) return profile.hasSticks;
        return std::ranges::count(profile.buttons, *source.button, &input::ButtonBinding::button) == 1;
    });
}

// A press comes with every tap and hold of its control.
bool clash(const ControlRow& a, const ControlRow& b) {
    if (a.control != b.control || !canCoincide(a.context, b.context)) return false;
    if (a.gesture != b.gesture) return a.gesture == Gesture::Press || b.gesture == Gesture::Press;
    const bool oneReplacesTheOther = (a.context == Context::Game) != (b.context == Context::Game);
    return !oneReplacesTheOther;
}

std::vector<Action> conflictsOf(std::span<const ControlRow> rows, const Slot& slot, const Binding& binding) {
    std::vector<ControlRow> sharing{rowOf(slot, binding)};
    for (const ControlRow& row : rows)
        if (row.control == binding.control && !slot.holds(row)) sharing.push_back(row);
    chooseTaps(sharing);

    std::vector<Action> conflicts;
    for (const ControlRow& row : sharing)
        if (row.action != slot.action && clash(sharing.front(), row)) conflicts.push_back(row.action);
    return conflicts;
}

Layout Bindings::layoutOf(Controller controller, const console::Cvars& cvars) {
    if (const std::pair now(controller, cvars.revision()); std::exchange(madeFor_, now) != now) {
        rows_.clear();
        for (const Bindable& bindable : kBindables) {
            for (const bool second : {false, true}) {
                const Slot slot{controller, bindable.action, second};
                if (const std::optional<Binding> binding = bindingOf(cvars, slot))
                    rows_.push_back(rowOf(slot, *binding));
            }
        }
        chooseTaps(rows_);
        for (const ControlRow& row : controlTable())
            if (row.context == Context::Menu && row.isFor(controller)) rows_.push_back(row);
    }
    Layout layout = controls::layoutOf(controller, cvars);
    layout.rows = rows_;
    return layout;
}

}  // namespace fl::controls
