// The games that there are to play.
#pragma once

#include "goldsrc/files/file_system.h"
#include "goldsrc/files/languages.h"

namespace fl::packages {

struct FoundGame {
    goldsrc::GameInfo info;
    Path folder;
};

// The folders in `root` that have a liblist.gam, but for those such as valve_hd, which only add to another.
std::vector<FoundGame> gamesIn(const Path& root);

// The defaults if it cannot be read. Mounting the game gives the cause.
goldsrc::GameInfo gameInfoAt(const Path& liblist, std::string_view game);

// With all the games and add-ons in `home`, and no pack.
goldsrc::Sources sourcesOf(const Path& data, const Path& home, std::string_view game);

// All of Steam's, but first English and those for which the game has a folder or captions.
std::vector<goldsrc::Language> languagesOf(const goldsrc::FileSystem& files);

bool holdsHalfLife(const Path& data);

// Half-Life and its two expansions.
bool isValves(std::string_view game);

}  // namespace fl::packages
