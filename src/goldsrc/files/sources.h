// Where a game's files are taken from. docs/developers/game-data.md gives the order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fl::goldsrc {

constexpr std::string_view kHalfLife = "valve";

struct Sources {
    // What was added from one archive. Like `data` and `home`, it holds games' folders.
    struct Package {
        std::string folder;
        int64_t version = 0;    // It differs after an update.
        bool overHome = false;  // The home folder has an earlier copy of it, which must not hide it.

        bool operator==(const Package&) const = default;
    };

    std::string data;
    std::string home;
    std::string game;
    std::string language;  // Steam's name for it, or empty for English.
    bool hdModels = true;
    std::vector<Package> packages;  // The most important first.
    std::optional<Package> pack;    // Of maps, while they are played.

    bool operator==(const Sources&) const = default;
};

}  // namespace fl::goldsrc
