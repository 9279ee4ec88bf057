// A save names an entity's functions as the compiler of its library spelt them.
#pragma once

#include <string>
#include <vector>

namespace fl::libraries {

// How MSVC and GCC may spell the same think, touch or use function. Empty if `name` is no class's function.
std::vector<std::string> spellingsOf(std::string_view name);

}  // namespace fl::libraries
