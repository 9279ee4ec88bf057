// Colours as CSS writes them.
#pragma once

#include "graphics/glass/description.h"

namespace fl::glassd {

// #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(r g b / a), rgba(r, g, b, a), or green, blue, red or scrim.
std::optional<glass::Colour> parseColour(std::string_view text);

}  // namespace fl::glassd
