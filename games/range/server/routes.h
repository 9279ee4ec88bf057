// Finding the way over level floors, by the map's info_node entities.
#pragma once

#include <optional>

#include "entity.h"

namespace fl::range {

// Where to walk next, on the shortest way between two places on the floor. Nothing if there is no way. It
// looks at the map as it is now, so a door that opens makes new ways.
std::optional<Vec3> nextStop(Vec3 from, Vec3 goal);

}  // namespace fl::range
