// Most traces are short, such as a monster's step, and spend their time coming down the world's trees to the
// few planes that are near. This keeps, for each cell of a grid that has been asked about, a copy of the tree
// without the planes that pass the cell by. A trace there has the very same result in the copy.
#pragma once

#include <unordered_map>

#include "goldsrc/world/trace.h"

namespace fl::server {

class LocalTrees {
public:
    // For a line, in the tree's own frame, through the world of `map`. A long line gets the whole tree.
    // Valid until the next call.
    world::Tree around(const goldsrc::Bsp& map, world::Hull hull, const Vec3& start, const Vec3& end);

    // Call before asking about another map.
    void clear();

private:
    int32_t copyNear(const world::Tree& whole, int32_t node, const Vec3& centre);

    std::unordered_map<uint64_t, int32_t> roots_;  // By hull and cell.
    std::vector<goldsrc::ClipNode> nodes_;
    size_t nodeLimit_ = 0;  // Where the copy being made is given up.
};

}  // namespace fl::server
