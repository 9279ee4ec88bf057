// Where the benchmark plays: which of a game's maps, the spots in them, and copies with more going on.
#pragma once

#include <optional>

#include "core/base/math.h"
#include "goldsrc/files/file_system.h"

namespace fl::bench {

struct Tour {
    std::string map;
    std::vector<Vec3> spots;  // The player's origins.
};

// Three maps to compare with the peer on, and five others. They are the largest of the game's, or fewer if it
// has fewer. The test content's three have the spots at which the peer was timed.
struct Tours {
    std::vector<Tour> first;
    std::vector<Tour> others;
    std::string largest;
};

Tours chooseTours(const goldsrc::FileSystem& files);

// These two write a map into the game's writable folder.

// With each entity ten times.
Tour stageCrowd(const goldsrc::FileSystem& files, const Tour& tour);

// With 30 monsters that are enemies, and four explosions a second, round the roomiest of the
// spots. Empty if the game lacks Half-Life's monsters, or no spot has the room.
std::optional<Tour> stageFight(const goldsrc::FileSystem& files, std::span<const Tour> tours);

// Two maps that a level change joins.
struct Passage {
    std::array<std::string, 2> maps;
    std::string landmark;
};

std::optional<Passage> findPassage(const goldsrc::FileSystem& files, const Tours& tours);

}  // namespace fl::bench
