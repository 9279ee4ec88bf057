// An 8-bit RGBA picture in memory, and PNG files.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/files.h"

namespace fl {

struct Rgba8 {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 0;

    bool operator==(const Rgba8&) const = default;
};

// Row 0 is the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgba8> pixels;

    Image() = default;
    Image(int columns, int rows, Rgba8 fill = {})
        : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

    Rgba8& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const Rgba8& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
    ByteSpan bytes() const { return std::as_bytes(std::span(pixels)); }
};

// Any PNG of at most 8192 a side, as sRGB with straight alpha.
Image readPng(const Path& path);
void writePng(const Path& path, const Image& image, Readers readers = Readers::Anyone);

}  // namespace fl
