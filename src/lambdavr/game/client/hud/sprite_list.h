// Lists of the HUD's icons, such as sprites/hud.txt: a count, then "name resolution sprite x y width height".
#pragma once

#include <string_view>
#include <vector>

#include "goldsrc/abi/hud.h"

namespace fl::hud {

// It stops at the count, or at the last whole row.
std::vector<abi::SpriteRow> parseSpriteList(std::string_view text);

}  // namespace fl::hud
