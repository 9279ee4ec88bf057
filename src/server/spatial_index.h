// Finds the entities near a box.
//
// Each axis of the map is cut into slabs. For each slab, one bit set holds the entities that start at or
// before it and another those that end at or after it. A query of any size is the AND of six of them, and
// it answers in the order of the entities' indices, whatever the order in which they were placed.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/math.h"

namespace fl::server {

enum class Layer {
    Solid,    // Obstacles, and brushes with contents such as water.
    Trigger,  // Touched by what moves into them.
    Any,      // Every entity is also in this one.
};

class SpatialIndex {
public:
    static constexpr int kCapacity = 4608;

    SpatialIndex() { reset({}); }

    // Empties it. Boxes outside `extent` are still found, only less selectively.
    void reset(const Box& extent);

    void place(int index, Layer layer, const Box& box);
    void remove(int index);

    // Visits each entity whose box overlaps, and some that are merely close. `visit` may change the index.
    template <typename Visit>
    void forEachNear(Layer layer, const Box& box, Visit visit) const {
        const Slabs first = slabsOf(box.min);
        const Slabs last = slabsOf(box.max);
        for (int word = 0; word < usedWords_; ++word) {
            const Block& block = blocks_[word];
            uint64_t found = block.layers[static_cast<int>(layer)];
            for (int axis = 0; axis < 3; ++axis)
                found &= block.startedBy[axis][last[axis]] & block.lastingTo[axis][first[axis]];
            for (; found != 0; found &= found - 1) visit(word * 64 + std::countr_zero(found));
        }
    }

private:
    static constexpr int kSlabCount = 64;
    using Slabs = std::array<int, 3>;

    // Sixty-four entities' bits of every set.
    struct Block {
        uint64_t layers[3];
        uint64_t startedBy[3][kSlabCount];
        uint64_t lastingTo[3][kSlabCount];
    };

    // At first it is in no set.
    struct Span {
        Slabs first{kSlabCount, kSlabCount, kSlabCount};
        Slabs last{-1, -1, -1};
    };

    Slabs slabsOf(Vec3 point) const {
        Slabs slabs;
        for (int axis = 0; axis < 3; ++axis) {
            const float place = (point[axis] - corner_[axis]) * slabsPerUnit_[axis];
            slabs[axis] = place > 0 ? static_cast<int>(std::min(place, kSlabCount - 1.0f)) : 0;  // NaN too.
        }
        return slabs;
    }

    Vec3 corner_;
    Vec3 slabsPerUnit_;
    std::vector<Block> blocks_;
    std::vector<Span> spans_;
    int usedWords_ = 0;
};

}  // namespace fl::server
