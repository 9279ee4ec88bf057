// What the name of a function in vgui.dll or vgui.so says.
#pragma once

#include <optional>

#include "lambdavr/game/libraries/vgui/classes.h"

namespace fl::x86 {

struct VguiSymbol {
    std::string owner;  // Empty outside a class.
    VguiMethod method;  // A constructor has its class's name, and the table of virtual functions is "vtable".
    bool takesObject = true;
};

// Nothing for a name outside the namespace vgui.
std::optional<VguiSymbol> demangleVgui(const std::string& name);

}  // namespace fl::x86
