// The rows and tabs that several pages are made of.
#pragma once

#include "lambdavr/frontend/menu/form.h"
#include "lambdavr/frontend/menu/icons.h"

namespace fl::menu {

class Scroller;

constexpr float kCardHeight = 136;
constexpr size_t kListRows = 6;

// A heading and a line under it, in the middle of `area`'s height.
void addHeading(Form& form, Rect area, std::string_view heading, std::string_view detail,
                const Colour& colour = kWhite);

// A row that leads somewhere. Returns the square at its left, for a drawing.
Rect addCard(Form& form, Control control, std::string_view heading, std::string_view detail);

// A row of a list that leads somewhere.
struct Link {
    std::string name;
    std::string heading;
    std::string detail;
    Action press;  // Without one the row only informs.
};

// Cuts it from the top of `area`. The page's first is the first to have the focus.
void addCard(Form& form, Rect& area, Icon icon, const Link& link);

// They fill the page's body, and the first in view is the first to have the focus.
void addLinks(Form& form, Scroller& scroller, std::span<const Link> links);

// Returns the room for its contents.
Rect addRow(Form& form, Control control);

// Cuts it from the right of `area`.
void addBadge(Form& form, Rect& area, std::string_view words, const Colour& fill, const Colour& ink);

// Cuts it from the right of `row`.
void addBin(Form& form, Rect& row, std::string name, Action press);

// In the title's place, as the control "group". It leaves room for a list's buttons.
void addTabs(Form& form, std::span<const std::string_view> words, size_t current,
             const std::function<void(size_t)>& choose);

}  // namespace fl::menu
