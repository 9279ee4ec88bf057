// What has been added to the home folder. docs/developers/packages.md gives the layout.
#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"
#include "goldsrc/files/sources.h"

namespace fl::packages {

// What one archive had for one game.
struct Package {
    enum class Kind {
        Game,   // A mod, or a whole game.
        AddOn,  // Libraries, models, captions or a patch, which apply to all of its game.
        Pack,   // Maps. Its files apply only while they are played.
    };

    Kind kind = Kind::Pack;
    std::string name;  // Unique, and that of its folder.
    std::string title;
    std::string game;
    std::vector<std::string> maps;  // A pack's, and first the one to start on.
    uint64_t bytes = 0;
    int64_t version = 0;  // When it was added, in nanoseconds since 1970.
    bool overHome = false;
    Path folder;

    goldsrc::Sources::Package source() const { return {folder, version, overHome}; }
};

// "mod", "add-on" or "map pack".
std::string_view nameOf(Package::Kind kind);

// The folders in which packages lie.
struct Places {
    explicit Places(const Path& home) : top(absolute(home) / ".added") {}

    Path top;
    Path mods = top / "mods";  // Games and add-ons, which every start reads.
    Path packs = top / "packs";
    Path removedPacks = top / "removed";  // For as long as saves need them.
    Path work = top / "work";             // What is being unpacked or deleted.
};

// Those in one of the places, the newest first.
std::vector<Package> packagesIn(const Path& place);

// The mods and then the packs.
std::vector<Package> installedPackages(const Path& home);

// An installed one, or else one that has been removed.
std::optional<Package> findPack(const Path& home, std::string_view name);

// Into its folder.
void writeDescription(const Package& package);

}  // namespace fl::packages
