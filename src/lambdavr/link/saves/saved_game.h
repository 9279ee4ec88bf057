// All that a saved game holds, as plain data.
#pragma once

#include "goldsrc/abi/state.h"
#include "lambdavr/link/saves/sections.h"
#include "lambdavr/link/saves/static_decal.h"

namespace fl::saves {

constexpr std::string_view kQuickSave = "quick";
constexpr std::string_view kAutoSave = "autosave";

// What the game library wrote, which only it can read.
struct LibraryData {
    Bytes bytes;
    std::vector<std::string> tokens;     // Its hash table of field names, with the empty places.
    std::vector<std::string> functions;  // Those that `bytes` names.
};

struct SavedEntity {
    std::string className;  // Empty for a free slot, one that is never saved, and one that has moved on.
    std::string globalName;
    uint32_t flags = 0;   // Those of abi::SavedEntity.
    uint32_t offset = 0;  // Into LibraryData::bytes.
    uint32_t size = 0;
};

// A way into another map.
struct Exit {
    std::string map;
    std::string landmark;
    Vec3 landmarkOrigin;
};

using Variables = std::map<std::string, std::string>;

struct SavedLevel {
    std::string map;
    uint32_t mapChecksum = 0;
    double time = 0;

    LibraryData library;
    std::vector<SavedEntity> entities;  // By index.
    std::vector<Exit> exits;
    int32_t viewEntity = abi::kPlayerIndex;

    Variables variables;
    std::vector<std::string> lightStyles;
    std::vector<std::string> models;  // By index, so that the numbers in entities stay true.
    std::vector<abi::EntityState> staticEntities;
    std::vector<StaticDecal> staticDecals;

    Sections sections;
};

struct SavedGame {
    std::string game;  // Its folder: "valve".
    std::string libraryName;
    uint32_t libraryChecksum = 0;

    Variables variables;
    LibraryData globalState;
    std::vector<SavedLevel> levels;  // The player is in the first.

    Sections sections;
};

}  // namespace fl::saves
