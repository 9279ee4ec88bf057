#include "lambdavr/frontend/diagnostics/press_script.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parse.h"

namespace fl::frontend {
namespace {

using input::Button;

struct Control {
    std::string_view name;
    std::optional<Button> button;  // Or else a push on a stick:
    input::Side side = input::Left;
    float x = 0;
    float y = 0;
};

constexpr auto kControls = std::to_array<Control>({
    {"A", Button::A},
    {"B", Button::B},
    {"X", Button::X},
    {"Y", Button::Y},
    {"MENU", Button::Menu},
    {"MENUHOLD", Button::Menu},
    {"VIEW", Button::View},
    {"UP", Button::DpadUp},
    {"DOWN", Button::DpadDown},
    {"LEFT", Button::DpadLeft},
    {"RIGHT", Button::DpadRight},
    {"LT", Button::LeftTrigger},
    {"RT", Button::RightTrigger},
    {"LG", Button::LeftGrip},
    {"RG", Button::RightGrip},
    {"LB", Button::LeftBumper},
    {"RB", Button::RightBumper},
    {"LC", Button::LeftStickClick},
    {"RC", Button::RightStickClick},
    {"LSUP", {}, input::Left, 0, 1},
    {"LSDOWN", {}, input::Left, 0, -1},
    {"LSLEFT", {}, input::Left, -1, 0},
    {"LSRIGHT", {}, input::Left, 1, 0},
    {"RSUP", {}, input::Right, 0, 1},
    {"RSDOWN", {}, input::Right, 0, -1},
    {"RSLEFT", {}, input::Right, -1, 0},
    {"RSRIGHT", {}, input::Right, 1, 0},
});

size_t findControl(std::string_view name) {
    const auto found = std::ranges::find_if(
        kControls, [&](const Control& one) { return equalsIgnoringCase(one.name, name); });
    if (found != kControls.end()) return found - kControls.begin();
    std::string known;
    for (const Control& control : kControls) known += fl::format(" {}", control.name);
    fail("no control is named \"{}\"; there are{}", name, known);
}

}  // namespace

PressScript::PressScript(std::string_view text) {
    for (const std::string_view entry : split(text, ',')) {
        if (entry.empty()) continue;
        const auto [name, timing] = splitOnce(entry, '@');
        const auto [first, count] = splitOnce(timing, '+');
        const auto firstFrame = parseNumber<uint64_t>(first);
        const auto frames = parseNumber<uint64_t>(count);
        if (!firstFrame || !frames) fail("\"{}\" is not of the form A@300+30", entry);
        presses_.push_back({findControl(name), *firstFrame, *frames});
    }
}

void PressScript::apply(uint64_t frame, input::Input& input) const {
    if (!presses_.empty()) input.controller = input::Controller::Frame;  // Whose buttons the names are.
    for (const Press& press : presses_) {
        if (frame < press.firstFrame || frame - press.firstFrame >= press.frames) continue;
        const Control& control = kControls[press.control];
        if (control.button) input.buttons.hold(*control.button);
        input.hands[control.side].stick += Vec2(control.x, control.y);
    }
}

}  // namespace fl::frontend
