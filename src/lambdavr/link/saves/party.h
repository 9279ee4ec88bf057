// What a save keeps of those who played together. docs/developers/save-format.md gives the sections.
#pragma once

#include "lambdavr/link/saves/saved_game.h"

namespace fl::saves {

// A player with all that they carry, apart from any level.
struct Kit {
    std::string identity;
    LibraryData library;
    std::vector<SavedEntity> entities;  // The first is blank, and the second is the player.
};

constexpr size_t kMaxKits = 32;

// Which of a level's entities are the guests'.
struct Seating {
    struct Guest {
        std::string identity;
        int32_t slot = 0;
        std::vector<int32_t> carried;
    };

    int32_t slots = 1;
    std::vector<Guest> guests;
};

// With the game, and with the level that the players are in. Both are left out for one who has only played
// alone. The readers throw if a section is damaged.
void addKits(Sections& sections, const std::vector<Kit>& kits);
std::vector<Kit> kitsIn(const Sections& sections);
void setSeating(SavedLevel& level, const Seating& seating);
Seating seatingOf(const SavedLevel& level);

}  // namespace fl::saves
