// titles.txt: named texts, such as chapters' titles, each with the style in which a HUD shows it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/math.h"

namespace fl::goldsrc {

struct Title {
    std::string name;
    std::string text;
    Vec2 position;
    int effect = 0;
    std::array<uint8_t, 4> colour{};
    std::array<uint8_t, 4> effectColour{};
    float fadeInSeconds = 0;
    float fadeOutSeconds = 0;
    float holdSeconds = 0;
    float effectSeconds = 0;
};

// In the file's order. It passes over what it does not understand. Of two with one name in any letter case,
// the first counts.
std::vector<Title> parseTitles(std::string_view text);

}  // namespace fl::goldsrc
