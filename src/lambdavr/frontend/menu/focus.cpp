#include "lambdavr/frontend/menu/focus.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fl::menu {
namespace {

// Pressing a button shakes the laser. It takes the focus back only when it has moved further than that.
constexpr float kShakePixels = 48;

constexpr double kRowsPerSecond = 12;
constexpr float kLeastScroll = 0.2f;

constexpr float kNever = std::numeric_limits<float>::infinity();

// The control of the least cost, if any has a finite one.
template <typename Cost>
const Control* cheapest(const Form& form, const Cost& costOf) {
    const Control* best = nullptr;
    float least = kNever;
    for (const Control& control : form.controls) {
        const float cost = control.reach == Control::Reach::Pointer ? kNever : costOf(control);
        if (cost >= least) continue;
        least = cost;
        best = &control;
    }
    return best;
}

// Sideways it keeps to its row. Up and down it takes the next row, and there what is most in line.
const Control* neighbourOf(const Form& form, const Control& from, IVec2 direction) {
    const int along = direction.x != 0 ? 0 : 1;
    const int across = 1 - along;
    return cheapest(form, [&](const Control& to) {
        const Vec2 offset = to.rect.centre() - from.rect.centre();
        const Vec2 gap = glm::abs(offset) - (to.rect.size + from.rect.size) / 2.0f;
        const bool ahead = offset[along] * static_cast<float>(direction[along]) > 0 && gap[along] > -1;
        if (!ahead || to.inSidebar != from.inSidebar || (along == 0 && gap[across] >= 0)) return kNever;
        return 100 * gap[along] + std::abs(offset[across]);
    });
}

const Control* controlAt(const Form& form, Vec2 point) {
    const Control* found = nullptr;
    for (const Control& control : form.controls) {
        // Each reaches halfway across the gap around it, and a part as far as its row does.
        const Rect target =
            control.owner.empty() ? control.rect.grownBy(kGap / 2) : inset(control.rect, 0, -kGap);
        if (control.reach != Control::Reach::Keys && target.contains(point)) found = &control;
    }
    return found;
}

}  // namespace

void Focus::moveTo(std::string name) {
    name_ = std::move(name);
    place_.reset();
    restingAt_ = cursor_;
}

void Focus::idle(const Input& input) {
    clicking_ = input.keys.clicking;
    dragged_.clear();
    hover_.clear();
    cursor_.reset();
}

void Focus::apply(const Form& form, const Input& input, const std::string& tab) {
    // One action a frame: after it, the form is out of date.
    if (point(form, input)) return;
    scroll(form, input);
    press(form, input.keys, tab);
}

bool Focus::point(const Form& form, const Input& input) {
    const bool clicks = input.keys.clicking && !clicking_;
    clicking_ = input.keys.clicking;
    if (!clicking_) dragged_.clear();
    const bool appears = !cursor_;
    hover_.clear();
    cursor_.reset();
    const Vec2 size(kPanelWidth, kPanelHeight);
    if (!input.pointer || !Rect{{}, size}.contains(*input.pointer * size)) return false;

    cursor_ = glm::round(*input.pointer * size);
    if (appears) restingAt_ = cursor_;
    if (clicks || (restingAt_ && glm::distance(*restingAt_, *cursor_) > kShakePixels)) restingAt_.reset();
    const Control* control = dragged_.empty() ? controlAt(form, *cursor_) : form.find(dragged_);
    if (control == nullptr) return false;

    hover_ = control->name;
    const std::string& focusable = control->reach == Control::Reach::Both ? control->name : control->owner;
    if (!restingAt_ && !focusable.empty()) name_ = focusable;
    if (clicks && control->drag) dragged_ = control->name;
    if (!dragged_.empty()) {
        control->drag(cursor_->x);
    } else if (clicks && control->press) {
        control->press();
    }
    return clicks;
}

void Focus::press(const Form& form, const controls::MenuKeys& keys, const std::string& tab) {
    const IVec2 direction =
        keys.up != keys.down ? IVec2(0, keys.up ? -1 : 1) : IVec2(keys.right - keys.left, 0);
    const Control* control = form.find(name_);
    if (control == nullptr || (!keys.confirm && direction == IVec2())) return;

    restingAt_ = cursor_;
    if (control->inSidebar && (keys.confirm || direction.x > 0)) {
        control->press();
        moveTo("");
    } else if (keys.confirm) {
        if (control->press) control->press();
    } else if (direction.x != 0 && control->step) {
        control->step(direction.x);
    } else if (direction.y != 0 && control->stepDown) {
        control->stepDown(direction.y);
    } else if (const Control* next = neighbourOf(form, *control, direction)) {
        moveTo(next->name);
        if (next->arrive) next->arrive();
    } else if (direction.x < 0 && !control->inSidebar) {
        moveTo(tab);
    } else if (direction.y != 0 && !control->inSidebar && form.scroll) {
        form.scroll(direction.y);
    }
}

void Focus::scroll(const Form& form, const Input& input) {
    if (!form.scroll || std::abs(input.keys.scroll) < kLeastScroll) {
        rowsToScroll_ = 0;
        return;
    }
    // The first row comes at once, so that a flick or one notch of a wheel counts.
    if (rowsToScroll_ == 0) rowsToScroll_ = input.keys.scroll > 0 ? -1 : 1;
    rowsToScroll_ -= input.keys.scroll * kRowsPerSecond * std::min(input.seconds, 0.05);
    const auto rows = static_cast<int>(rowsToScroll_);
    rowsToScroll_ -= rows;
    form.scroll(rows);
}

bool Focus::settle(const Form& form, const std::string& tab) {
    if (const Control* control = form.find(name_); control && control->reach == Control::Reach::Both) {
        place_ = control->rect.centre();
        return false;
    }
    const Control* next = cheapest(form, [&](const Control& control) {
        if (control.inSidebar || control.reach != Control::Reach::Both) return kNever;
        if (place_) return glm::distance(*place_, control.rect.centre());
        return control.name == form.firstFocus ? 0.0f : 1.0f;
    });
    name_ = next != nullptr ? next->name : tab;
    place_ = form.find(name_)->rect.centre();
    return true;
}

}  // namespace fl::menu
