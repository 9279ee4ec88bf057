// The control table in words, for the help picture, the manual and the log.
#pragma once

#include <string>
#include <vector>

#include "lambdavr/link/controls/control_table.h"

namespace fl::controls {

std::string_view labelOf(Action action);    // "jump"
std::string_view labelOf(Context context);  // "other hand behind the head". Empty for Game and Menu.

// As it is printed on that controller: "left stick up", "right trackpad (hold 1 s)".
std::string inputNameOf(const ControlRow& row, const Layout& layout);

struct HelpRow {
    std::string input;
    input::Side side = input::Left;
    std::optional<input::Button> button;  // Empty for that side's stick.
    Context context = Context::Game;
    std::string_view action;
    bool alias = false;
};

// In the table's order. A stick's ways of moving are one row, and so are its ways of turning.
std::vector<HelpRow> controlHelp(const Layout& layout);

// The first input that does what a console command such as "+jump" does. Empty if there is none.
std::string inputNameFor(std::string_view command, const Layout& layout);

}  // namespace fl::controls
