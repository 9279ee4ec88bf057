// Which control the player is at, and what the pointer and the buttons do to it.
#pragma once

#include "lambdavr/frontend/menu/form.h"
#include "lambdavr/frontend/menu/menu.h"

namespace fl::menu {

class Focus {
public:
    const std::string& name() const { return name_; }
    const std::string& hover() const { return hover_; }
    const std::optional<Vec2>& cursor() const { return cursor_; }

    // With no name, it goes to the first control of the next page that is laid out.
    void moveTo(std::string name);

    // Acts on the form that the player saw. `tab` is the sidebar's entry for its page.
    void apply(const Form& form, const Input& input, const std::string& tab);

    // While there is no form. A trigger that is held already when one appears must not click it.
    void idle(const Input& input);

    // If its control has gone, moves to the nearest and returns true.
    bool settle(const Form& form, const std::string& tab);

private:
    bool point(const Form& form, const Input& input);
    void press(const Form& form, const controls::MenuKeys& keys, const std::string& tab);
    void scroll(const Form& form, const Input& input);

    std::string name_;
    std::optional<Vec2> place_;  // Of its control, when last seen.
    std::string hover_;
    std::string dragged_;
    std::optional<Vec2> cursor_;
    std::optional<Vec2> restingAt_;  // Where the pointer was when a button took over.
    bool clicking_ = false;
    double rowsToScroll_ = 0;
};

}  // namespace fl::menu
