// The languages that Steam has games in, and the folders that lie over a game's own.
#pragma once

#include <span>
#include <string_view>

namespace fl::goldsrc {

struct Language {
    std::string_view name;  // Steam's: "koreana".
    std::string_view title;
};

// English is the first.
std::span<const Language> languages();

// "valve" for "valve", "valve_addon", "valve_hd" and "valve_german". `folder` is in lower case.
std::string_view gameOfFolder(std::string_view folder);

}  // namespace fl::goldsrc
