// How modules other than the server keep their state in a saved game: as bytes under a name of their own.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/files.h"
#include "core/base/math.h"

namespace fl::saves {

// A section's layout never changes once it is released: a new layout takes a new name. A reader passes over
// the names that it does not know, and does without those that are missing.
using Sections = std::map<std::string, Bytes>;

// What was kept with a level, handed back when that level or one next to it is entered.
struct RestoredSections {
    Sections sections;

    // Empty if it is the level now loaded. Otherwise, add this to a place in that level's world.
    std::optional<Vec3> offset;

    // By the index that an entity had then: the one that it has now, or -1 if it is not here.
    std::vector<int> entities;

    int entityNow(int then) const {
        return static_cast<size_t>(then) < entities.size() ? entities[then] : -1;
    }
};

}  // namespace fl::saves
