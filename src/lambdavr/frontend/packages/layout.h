// Where the files of an archive belong. People wrap a game's folder in any number of others, or in none.
#pragma once

#include <map>
#include <set>

#include "lambdavr/frontend/packages/archive.h"

namespace fl::packages {

// All that an archive has for one game.
struct Part {
    // By the suffix of the game's folder and the name within it: "_hd/models/a.mdl", or "/maps/a.bsp".
    std::map<std::string, UnpackedFile> files;
    bool isNamed = false;  // A folder of the archive has the game's name.

    const UnpackedFile* liblist() const;
    bool hasCode() const;

    // Loose and in PAKs, as "a". Those of a translation or of an HD folder are the game's own, and do not
    // count.
    std::set<std::string> maps() const;
};

struct Layout {
    std::map<std::string, Part> parts;  // By the game.
    std::vector<std::string> leftOut;
};

struct LayoutHints {
    std::set<std::string, std::less<>> games;  // Those that are installed.
    std::string usualGame;                     // For what does not say.
    std::string archiveName;                   // For a game in no folder.
};

Layout layOut(std::vector<UnpackedFile> files, LayoutHints hints);

}  // namespace fl::packages
