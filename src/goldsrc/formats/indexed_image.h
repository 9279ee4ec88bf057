// A picture of 256 colours, as textures, skins and sprites all are.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/image.h"

namespace fl::goldsrc {

constexpr int kMaxTextureSide = 4096;

struct Rgb8 {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;

    bool operator==(const Rgb8&) const = default;
};

using Palette = std::array<Rgb8, 256>;
constexpr uint8_t kMaskIndex = 255;

enum class Transparency {
    Opaque,
    Masked,        // kMaskIndex is a hole, and decodes to transparent black.
    IndexIsAlpha,  // Decals and smoke: the palette's last colour, with the index as its opacity.
};

// Row 0 is the top.
struct IndexedImage {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> indices;
    Palette palette;

    Image decode(Transparency transparency) const;
};

// What stands in for a missing picture.
IndexedImage chequeredImage();

}  // namespace fl::goldsrc
