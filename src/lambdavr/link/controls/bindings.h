// The player's changes to the control table. Each action of play has a saved variable, vr_bind_NAME, whose
// form docs/manual/controls.md gives. The menu's own controls and one way to pause never change, so no value
// can shut the player out of the menu.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "lambdavr/link/controls/control_table.h"

namespace fl::controls {

constexpr size_t kBindableCount =
    static_cast<size_t>(Action::SetHeight) + 1;  // The actions before the menu's.

enum class Manner { Press, Hold, BehindHead };

struct Binding {
    Control control = Control::A;
    Manner manner = Manner::Press;

    bool operator==(const Binding&) const = default;
};

// One of the two ways to an action, on one kind of controller.
struct Slot {
    input::Controller controller = input::Controller::Frame;
    Action action = Action::Jump;
    bool second = false;

    bool holds(const ControlRow& row) const { return row.action == action && row.alias == second; }
};

void defineBindings(console::Cvars& cvars);
void resetBindings(console::Cvars& cvars, input::Controller controller);

std::optional<Binding> bindingOf(const console::Cvars& cvars, const Slot& slot);
void rebind(console::Cvars& cvars, const Slot& slot, std::optional<Binding> binding);

bool isFixed(const Slot& slot);
bool takesManner(Action action, Manner manner);
bool hasControl(input::Controller controller, Control control);

// Whether one press could set off both.
bool clash(const ControlRow& a, const ControlRow& b);

// The actions of `rows` that `slot` would clash with, if it had this binding.
std::vector<Action> conflictsOf(std::span<const ControlRow> rows, const Slot& slot, const Binding& binding);

// The table as the player has it, made anew only when a variable has changed.
class Bindings {
public:
    // Its rows last until the next call.
    Layout layoutOf(input::Controller controller, const console::Cvars& cvars);

private:
    std::optional<std::pair<input::Controller, uint64_t>> madeFor_;
    std::vector<ControlRow> rows_;
};

}  // namespace fl::controls
