#include "lambdavr/frontend/menu/scroller.h"

#include <algorithm>

#include "core/base/text.h"

namespace fl::menu {

Scroller::Range Scroller::layOut(Form& form, size_t rows, size_t shown) {
    shown = std::min(shown, rows);
    first_ = std::clamp<ptrdiff_t>(first_, 0, static_cast<ptrdiff_t>(rows - shown));
    const Range range{static_cast<size_t>(first_), first_ + shown};
    if (shown == rows) return range;

    form.scroll = [this](int by) { first_ += by; };
    Rect header = kHeader;
    for (const int direction : {1, -1}) {
        const Rect rect = cutRight(header, 92);
        const bool more = direction > 0 ? range.end < rows : range.first > 0;
        form.plate(rect);
        form.chevron(rect.centre(), Vec2(0, direction), more ? kWhite : Colour(0.5f, 0.51f, 0.54f, 1));
        form.add({.name = direction > 0 ? "scroll-down" : "scroll-up",
                  .rect = rect,
                  .press = [this, by = direction * static_cast<ptrdiff_t>(shown)] { first_ += by; },
                  .reach = Control::Reach::Pointer});
    }
    form.text(fl::format("{}–{} of {}", range.first + 1, range.end, rows), inset(header, kGap), Style::Small,
              kGrey, Align::Right);
    return range;
}

void Scroller::layOutList(Form& form, size_t rows, size_t shown,
                          const std::function<std::string(size_t)>& nameOf,
                          const std::function<void(size_t, Rect)>& addRow) {
    const Range range = layOut(form, rows, shown);
    const float pitch = (kBody.size.y + kGap) / static_cast<float>(shown);
    const auto rectOf = [&](size_t row) {
        const float down = pitch * (static_cast<float>(row) - static_cast<float>(range.first));
        return Rect{kBody.corner + Vec2(0, down), {kBody.size.x, pitch - kGap}};
    };
    for (size_t row = range.first; row < range.end; ++row) addRow(row, rectOf(row));

    // The rows just out of view come into it when an arrow reaches them.
    const auto addHidden = [&](size_t row, int by) {
        form.controls.push_back({.name = nameOf(row),
                                 .rect = rectOf(row),
                                 .arrive = [this, by] { first_ += by; },
                                 .reach = Control::Reach::Keys});
    };
    if (range.first > 0) addHidden(range.first - 1, -1);
    if (range.end < rows) addHidden(range.end, 1);
}

}  // namespace fl::menu
