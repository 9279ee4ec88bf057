#include "goldsrc/world/visibility.h"

#include <algorithm>

namespace fl::world {
namespace {

using goldsrc::Bsp;

// Calls `visit` with each open leaf below `index` on whose side of every plane part of a shape lies, until it
// returns true. `reach` says how far the shape extends from `centre` along a normal.
template <typename Reach, typename Visit>
bool anyLeaf(const Bsp& bsp, int32_t index, Vec3 centre, const Reach& reach, const Visit& visit) {
    while (index >= 0) {
        const goldsrc::Node& node = bsp.nodes[index];
        const float height = node.plane.heightOf(centre);
        const float extent = reach(node.plane.normal);
        if (height >= extent) {
            index = node.children[0];
            continue;
        }
        if (height > -extent && anyLeaf(bsp, node.children[0], centre, reach, visit)) return true;
        index = node.children[1];
    }
    return bsp.leaves[~index].contents != goldsrc::Contents::Solid && visit(~index);
}

template <typename Visit>
bool anyLeafInBox(const Bsp& bsp, const Box& box, const Visit& visit) {
    const auto reach = [half = box.size() / 2.0f](Vec3 normal) { return glm::dot(glm::abs(normal), half); };
    return anyLeaf(bsp, bsp.submodels[0].roots[0], box.centre(), reach, visit);
}

// A zero byte in a row is followed by the number of zero bytes that it stands for.
void addRow(const Bsp& bsp, int leaf, std::span<uint8_t> bits) {
    const int offset = leaf > 0 && leaf < std::ssize(bsp.leaves) ? bsp.leaves[leaf].visibilityOffset : -1;
    if (offset < 0) {
        std::fill(bits.begin(), bits.end(), uint8_t{0xff});
        return;
    }
    const std::span<const uint8_t> row = std::span(bsp.visibility).subspan(offset);
    for (size_t in = 0, out = 0; in < row.size() && out < bits.size(); ++in) {
        if (row[in] != 0) {
            bits[out++] |= row[in];
        } else if (++in < row.size()) {
            out += std::max<size_t>(row[in], 1);
        }
    }
}

void addRowsAround(const Bsp& bsp, Vec3 point, float radius, std::span<uint8_t> bits) {
    bool inOpen = false;
    anyLeaf(
        bsp, bsp.submodels[0].roots[0], point, [radius](Vec3) { return radius; },
        [&](int leaf) {
            addRow(bsp, leaf, bits);
            inOpen = true;
            return false;
        });
    if (!inOpen) addRow(bsp, 0, bits);
}

void addRowsOf(const Bsp& bsp, std::span<const uint8_t> leaves, std::span<uint8_t> bits) {
    for (int bit = 0; bit < bsp.visibleLeafCount; ++bit) {
        if ((leaves[bit / 8] >> (bit % 8) & 1) != 0) addRow(bsp, bit + 1, bits);
    }
}

}  // namespace

int leafAt(const Bsp& bsp, Vec3 point) {
    int32_t index = bsp.submodels[0].roots[0];
    while (index >= 0) index = bsp.nodes[index].children[bsp.nodes[index].plane.heightOf(point) < 0 ? 1 : 0];
    return ~index;
}

size_t leavesTouching(const Bsp& bsp, const Box& box, std::span<int> leaves) {
    size_t count = 0;
    anyLeafInBox(bsp, box, [&](int leaf) {
        if (count < leaves.size()) leaves[count] = leaf;
        return ++count > leaves.size();
    });
    return count;
}

LeafSet::LeafSet(const Bsp& bsp)
    : bsp_(&bsp), leafCount_(bsp.visibleLeafCount), bits_((leafCount_ + 7) / 8), scratch_(bits_.size()) {}

void LeafSet::clear() {
    std::fill(bits_.begin(), bits_.end(), uint8_t{0});
}

void LeafSet::addVisibleFrom(int leaf) {
    addRow(*bsp_, leaf, bits_);
}

void LeafSet::addVisibleAround(Vec3 point, float radius) {
    addRowsAround(*bsp_, point, radius, bits_);
}

void LeafSet::addAudibleFrom(int leaf) {
    std::fill(scratch_.begin(), scratch_.end(), uint8_t{0});
    addRow(*bsp_, leaf, scratch_);
    addRowsOf(*bsp_, scratch_, bits_);
}

void LeafSet::addAudibleAround(Vec3 point, float radius) {
    std::fill(scratch_.begin(), scratch_.end(), uint8_t{0});
    addRowsAround(*bsp_, point, radius, scratch_);
    addRowsOf(*bsp_, scratch_, bits_);
}

bool LeafSet::containsAny(std::span<const int> leaves) const {
    return std::any_of(leaves.begin(), leaves.end(), [this](int leaf) { return contains(leaf); });
}

bool LeafSet::touches(const Box& box) const {
    return anyLeafInBox(*bsp_, box, [this](int leaf) { return contains(leaf); });
}

}  // namespace fl::world
