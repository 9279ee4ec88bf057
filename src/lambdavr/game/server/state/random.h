// The game's only source of chance (SplitMix64). It starts the same in every run, so that input replays.
#pragma once

#include <cstdint>

namespace fl::server {

class Random {
public:
    uint32_t next() {
        uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return static_cast<uint32_t>(mixed >> 32);
    }

    // Both ends included.
    int integer(int low, int high) {
        if (high <= low) return low;
        const auto choices = static_cast<uint64_t>(int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<int64_t>(next() * choices >> 32));
    }

    float real(float low, float high) {
        return low + (high - low) * static_cast<float>(next() >> 8) * 0x1p-24f;
    }
    bool coin() { return (next() & 1) != 0; }

private:
    uint64_t state_ = 0;
};

}  // namespace fl::server
