// A line of text, and keys to point at that type into it.
#pragma once

#include "lambdavr/frontend/menu/form.h"

namespace fl::menu {

constexpr float kKeyHeight = 64;
constexpr float kKeyGap = 8;

class ScreenKeyboard {
public:
    ScreenKeyboard(size_t maxBytes, Action enter) : maxBytes_(maxBytes), enter_(std::move(enter)) {}

    // As in Input::typed.
    void type(std::string_view letters);

    // Cuts them from the bottom of `area`.
    void addKeys(Form& form, Rect& area);

    // `hint` shows while the line is empty.
    void addLine(Form& form, Control control, std::string_view hint) const;

    static void addKey(Form& form, Control control, std::string_view words, bool lit = false);

    std::string line;

private:
    size_t maxBytes_;
    Action enter_;
    bool shifted_ = false;
};

}  // namespace fl::menu
