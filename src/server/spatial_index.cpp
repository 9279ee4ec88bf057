#include "server/spatial_index.h"

namespace fl::server {
namespace {

uint64_t bitOf(int index) {
    return uint64_t{1} << (index % 64);
}

void flipBetween(uint64_t* sets, int one, int other, uint64_t bit) {
    for (int slab = std::min(one, other); slab < std::max(one, other); ++slab) sets[slab] ^= bit;
}

}  // namespace

void SpatialIndex::reset(const Box& extent) {
    corner_ = extent.min;
    slabsPerUnit_ = float{kSlabCount} / glm::max(extent.size(), Vec3(1));
    blocks_.assign(kCapacity / 64, Block{});
    spans_.assign(kCapacity, Span{});
    usedWords_ = 0;
}

void SpatialIndex::place(int index, Layer layer, const Box& box) {
    remove(index);
    usedWords_ = std::max(usedWords_, index / 64 + 1);
    Block& block = blocks_[index / 64];
    const uint64_t bit = bitOf(index);
    block.layers[static_cast<int>(layer)] |= bit;
    block.layers[static_cast<int>(Layer::Any)] |= bit;

    const Span now{slabsOf(box.min), slabsOf(box.max)};
    Span& before = spans_[index];
    for (int axis = 0; axis < 3; ++axis) {
        flipBetween(block.startedBy[axis], before.first[axis], now.first[axis], bit);
        flipBetween(block.lastingTo[axis], before.last[axis] + 1, now.last[axis] + 1, bit);
    }
    before = now;
}

void SpatialIndex::remove(int index) {
    for (uint64_t& members : blocks_[index / 64].layers) members &= ~bitOf(index);
}

}  // namespace fl::server
