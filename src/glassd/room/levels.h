// From a picture's bytes to linear light, by table.
#pragma once

#include "core/base/image.h"
#include "graphics/glass/material.h"

namespace fl::room {

inline Vec3 linearOf(Rgba8 pixel) {
    static const std::array<float, 256> kLinear = [] {
        std::array<float, 256> table{};
        for (int level = 0; level < 256; ++level)
            table[level] = glass::toLinear(Vec3(static_cast<float>(level) / 255)).r;
        return table;
    }();
    return {kLinear[pixel.r], kLinear[pixel.g], kLinear[pixel.b]};
}

}  // namespace fl::room
