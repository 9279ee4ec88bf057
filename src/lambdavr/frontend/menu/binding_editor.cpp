#include "lambdavr/frontend/menu/binding_editor.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/console/console.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::menu {
namespace {

using controls::Manner;
using controls::Slot;

constexpr float kCellRadius = 16;
constexpr Colour kClash{0.62f, 0.1f, 0.08f, 0.85f};

std::string itemOf(const Slot& slot) {
    return fl::format("{}:{}", slot.second ? "second" : "action", labelOf(slot.action));
}

// "Also reload, jump", or nothing.
std::string wordsOf(std::span<const controls::Action> conflicts) {
    std::string words;
    for (const controls::Action action : conflicts)
        words += fl::format("{} {}", words.empty() ? "Also" : ",", labelOf(action));
    return words;
}

// One line, or two if there is a note.
void addLines(Form& form, std::string_view words, std::string_view note, const Rect& cell,
              const Colour& colour = kWhite) {
    Rect lines = inset(cell, kGap, cell.size.y / 2 - 26);
    form.text(words, note.empty() ? lines : cutTop(lines, 26, 0), Style::Small, colour, Align::Centre);
    if (!note.empty()) form.text(note, lines, Style::Small, kCaution, Align::Centre);
}

}  // namespace

void BindingEditor::open() {
    open_ = true;
    choosing_ = false;
    slot_ = {.action = controls::Action::MoveForward};
    scroller_.toStart();
}

void BindingEditor::goBack() {
    open_ = std::exchange(choosing_, false);
}

void BindingEditor::layOut(Form& form) {
    Rect header = kHeader;
    const Rect back = cutLeft(header, 92, kPadding);
    form.plate(back);
    form.chevron(back.centre(), {-1, 0}, kWhite);
    form.add({.name = "back", .rect = back, .press = [this] { goBack(); }, .reach = Control::Reach::Pointer});

    const controls::Layout layout = context_.layout();
    slot_.controller = layout.controller;
    choosing_ ? layOutInputs(form, layout, header) : layOutActions(form, layout, header);
}

void BindingEditor::layOutActions(Form& form, const controls::Layout& layout, Rect header) {
    form.panel.page += "/actions";
    form.firstFocus = itemOf(slot_);
    form.text("Actions", cutLeft(header, 240), Style::Title);
    const Action reset = [&cvars = context_.console.cvars(), controller = layout.controller] {
        controls::resetBindings(cvars, controller);
    };
    const Action ask = [this, reset] {
        context_.dialogs.push_back({"Reset the controls?",
                                    "Every action on these controllers goes back to its usual input.",
                                    "Reset", reset});
    };
    form.button({"reset", cutLeft(header, 240), ask}, "Reset all");

    const auto slotAt = [&](size_t row, bool second) {
        return Slot{layout.controller, static_cast<controls::Action>(row), second};
    };
    scroller_.layOutList(
        form, controls::kBindableCount, 8,
        [&](size_t row) { return itemOf(slotAt(row, form.panel.focus.starts_with("second:"))); },
        [&](size_t row, Rect rect) {
            form.plate(rect);
            rect = rect.grownBy(-7);
            const Rect cells = cutRight(rect, 640, 0);
            form.text(capitalised(std::string(labelOf(slotAt(row, false).action))), inset(rect, kPadding - 7),
                      Style::Body);
            for (const size_t column : {0, 1})
                addSlot(form, layout, slotAt(row, column == 1), columnOf(cells, column, 2, 8));
        });
}

void BindingEditor::addSlot(Form& form, const controls::Layout& layout, const Slot& slot, const Rect& rect) {
    const std::optional<controls::Binding> binding = bindingOf(context_.console.cvars(), slot);
    const std::string conflicts = binding ? wordsOf(conflictsOf(layout.rows, slot, *binding)) : "";
    if (!isFixed(slot) || !conflicts.empty())
        form.fill(rect, kCellRadius, conflicts.empty() ? kWell : kClash);

    const auto row = std::ranges::find_if(layout.rows, [&](const auto& each) { return slot.holds(each); });
    if (row == layout.rows.end()) {
        addLines(form, "–", "", rect, kGrey);
    } else {
        const std::string_view condition = isFixed(slot) ? "always" : labelOf(row->context);
        addLines(form, capitalised(inputNameOf(*row, layout)), conflicts.empty() ? condition : conflicts,
                 rect);
    }

    const Action choose = [this, slot, binding] {
        if (isFixed(slot))
            return context_.dialogs.push_back(
                {"This one stays", "It opens the menu, whatever else you change."});
        choosing_ = true;
        slot_ = slot;
        manner_ = binding ? binding->manner : Manner::Press;
    };
    form.add({itemOf(slot), rect, choose}, kCellRadius);
}

void BindingEditor::layOutInputs(Form& form, const controls::Layout& layout, const Rect& header) {
    constexpr size_t kColumns = 3;
    constexpr std::array<std::string_view, 3> kManners{"Press", "Hold", "Other hand behind the head"};
    form.panel.page += "/inputs";
    form.text(capitalised(std::string(labelOf(slot_.action))), header, Style::Title);

    Rect area = kBody;
    if (takesManner(slot_.action, Manner::Hold)) {
        const Rect rect = cutTop(area, 64);
        const int last = layout.controller == input::Controller::Keyboard ? 1 : 2;
        const auto step = [this, last](int by) {
            manner_ = static_cast<Manner>(std::clamp(static_cast<int>(manner_) + by, 0, last));
        };
        form.add({.name = "manner", .rect = rect, .step = step}, kCellRadius);
        form.segments("manner", rect, std::span(kManners).first(last + 1), static_cast<size_t>(manner_),
                      [this](size_t index) { manner_ = static_cast<Manner>(index); });
    }

    std::vector<std::optional<controls::Binding>> choices;
    for (size_t index = 0; index < controls::kControlCount; ++index) {
        const auto control = static_cast<controls::Control>(index);
        if (hasControl(layout.controller, control)) choices.emplace_back(controls::Binding{control, manner_});
    }
    choices.emplace_back();

    const std::optional<controls::Binding> current = bindingOf(context_.console.cvars(), slot_);
    Rect line;
    for (size_t index = 0; const std::optional<controls::Binding>& choice : choices) {
        if (index % kColumns == 0) line = cutTop(area, 65, 8);
        const Rect cell = columnOf(line, index++ % kColumns, kColumns, 8);
        const std::string name = choice ? inputNameOf({.control = choice->control}, layout) : "none";
        form.fill(cell, kCellRadius, kWell);
        if (choice == current) {
            form.fill(cell, kCellRadius, kWhite, 2);
            form.firstFocus = "bind:" + name;
        }
        addLines(form, capitalised(name), choice ? wordsOf(conflictsOf(layout.rows, slot_, *choice)) : "",
                 cell);
        const Action take = [this, choice] {
            rebind(context_.console.cvars(), slot_, choice);
            choosing_ = false;
        };
        form.add({"bind:" + name, cell, take}, kCellRadius);
    }
}

}  // namespace fl::menu
