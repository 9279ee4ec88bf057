// Which parts of a map can be seen or heard from where.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "goldsrc/formats/bsp.h"

namespace fl::world {

// Of the world. 0 if the point is in solid.
int leafAt(const goldsrc::Bsp& bsp, Vec3 point);

// Fills `leaves` with the world's open leaves that `box` touches, and returns how many there are.
// If they do not fit it returns leaves.size() + 1: use LeafSet::touches for such a box.
size_t leavesTouching(const goldsrc::Bsp& bsp, const Box& box, std::span<int> leaves);

// A set of the world's leaves. Only making one allocates. The map must outlive it.
class LeafSet {
public:
    // Starts empty.
    explicit LeafSet(const goldsrc::Bsp& bsp);

    void clear();

    // The potentially visible set. From solid, and in a map without visibility data, that is everything.
    void addVisibleFrom(int leaf);

    // The same for every open leaf within `radius` of `point`, so that an eye near a boundary misses nothing.
    void addVisibleAround(Vec3 point, float radius = 8);

    // All that is visible from any leaf that is visible from there.
    void addAudibleFrom(int leaf);
    void addAudibleAround(Vec3 point, float radius = 8);

    bool contains(int leaf) const {
        const auto bit = static_cast<unsigned>(leaf - 1);
        return bit < leafCount_ && (bits_[bit / 8] >> (bit % 8) & 1) != 0;
    }
    bool containsAny(std::span<const int> leaves) const;
    bool touches(const Box& box) const;

    // Bit n is leaf n + 1, as game libraries pass it around.
    std::span<uint8_t> bits() { return bits_; }

    bool operator==(const LeafSet& other) const { return bits_ == other.bits_; }

private:
    const goldsrc::Bsp* bsp_;
    unsigned leafCount_;
    std::vector<uint8_t> bits_;
    std::vector<uint8_t> scratch_;
};

}  // namespace fl::world
