// The layout of VGUI's classes, as clients are compiled against it.
#pragma once

#include "lambdavr/game/libraries/images/image.h"

namespace fl::x86 {

struct VguiMethod {
    std::string name;
    // A letter each: w for a word, o for an int& to fill, c for a Color, d for a double, v for "...".
    std::string parameters;
    std::string_view result;  // The class, if it points to an object.
};

struct VguiClass {
    uint32_t size = 0;
    std::vector<VguiMethod> methods;                             // As in its table of virtual functions.
    std::vector<std::pair<uint32_t, std::string_view>> members;  // The offsets and classes of pointers.
};

using VguiClasses = std::map<std::string_view, VguiClass>;

VguiClasses vguiClasses(Platform platform);

}  // namespace fl::x86
