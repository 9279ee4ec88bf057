#include "lambdavr/game/server/state/spatial_index.h"

namespace fl::server {
namespace {

uint64_t bitOf(int index) {
    return uint64_t{1} << (index % 64);
}

void flipBetween(auto& sets, int one, int other, int index) {
    for (int slab = std::min(one, other); slab < std::max(one, other); ++slab)
        sets[slab][index / 64] ^= bitOf(index);
}

}  // namespace

void SpatialIndex::reset(const Box& extent) {
    corner_ = extent.min;
    slabsPerUnit_ = float{kSlabCount} / glm::max(extent.size(), Vec3(1));
    sets_ = std::make_unique<Sets>();
    spans_.assign(kCapacity, Span{});
    usedWords_ = 0;
}

void SpatialIndex::place(int index, Layer layer, const Box& box) {
    remove(index);
    usedWords_ = std::max(usedWords_, index / 64 + 1);
    const auto join = [&](Layer joined) {
        sets_->layers[static_cast<int>(joined)][index / 64] |= bitOf(index);
    };
    join(layer);
    join(Layer::Any);
    if (layer == Layer::Volume) join(Layer::Solid);

    const Span now{slabsOf(box.min), slabsOf(box.max)};
    Span& before = spans_[index];
    for (int axis = 0; axis < 3; ++axis) {
        flipBetween(sets_->startedBy[axis], before.first[axis], now.first[axis], index);
        flipBetween(sets_->lastingTo[axis], before.last[axis] + 1, now.last[axis] + 1, index);
    }
    before = now;
}

void SpatialIndex::remove(int index) {
    for (Set& members : sets_->layers) members[index / 64] &= ~bitOf(index);
}

}  // namespace fl::server
