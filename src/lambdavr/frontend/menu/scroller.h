// Shows a few rows of a long list, and moves through it by the stick, the arrows and two buttons.
#pragma once

#include "lambdavr/frontend/menu/form.h"

namespace fl::menu {

class Scroller {
public:
    struct Range {
        size_t first = 0;
        size_t end = 0;
    };

    // Returns the rows in view. If there are more, it puts its buttons at the right of the header.
    Range layOut(Form& form, size_t rows, size_t shown);

    // The same for rows of one height that fill the page's body and take the focus, by the names that
    // `nameOf` gives. Only those in view are passed to `addRow`.
    void layOutList(Form& form, size_t rows, size_t shown, const std::function<std::string(size_t)>& nameOf,
                    const std::function<void(size_t, Rect)>& addRow);

    void toStart() { first_ = 0; }

private:
    ptrdiff_t first_ = 0;
};

}  // namespace fl::menu
