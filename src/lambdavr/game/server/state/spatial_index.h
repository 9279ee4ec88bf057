// Finds the entities near a box.
//
// Each axis of the map is cut into slabs. For each slab, one bit set holds the entities that start at or
// before it and another those that end at or after it. A query of any size is the AND of six of them, and
// it answers in the order of the entities' indices, whatever the order in which they were placed.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/math.h"

namespace fl::server {

enum class Layer {
    Solid,    // Obstacles.
    Volume,   // Brushes with contents, such as water or a ladder. They are also in the layer above.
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
        const Set& members = sets_->layers[static_cast<int>(layer)];
        const auto& [startedByX, startedByY, startedByZ] = sets_->startedBy;
        const auto& [lastingToX, lastingToY, lastingToZ] = sets_->lastingTo;
        for (int word = 0; word < usedWords_; ++word) {
            uint64_t found = members[word] & startedByX[last[0]][word] & lastingToX[first[0]][word];
            if (found == 0) continue;
            found &= startedByY[last[1]][word] & lastingToY[first[1]][word] & startedByZ[last[2]][word] &
                     lastingToZ[first[2]][word];
            for (; found != 0; found &= found - 1) visit(word * 64 + std::countr_zero(found));
        }
    }

private:
    static constexpr int kSlabCount = 64;
    using Slabs = std::array<int, 3>;

    using Set = std::array<uint64_t, kCapacity / 64>;

    struct Sets {
        Set layers[4];
        Set startedBy[3][kSlabCount];
        Set lastingTo[3][kSlabCount];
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
    std::unique_ptr<Sets> sets_;
    std::vector<Span> spans_;
    int usedWords_ = 0;
};

}  // namespace fl::server
