#include "room/picture.h"

#include <algorithm>
#include <cstring>

namespace fl::room {
namespace {

constexpr int kBlock = 4;
constexpr size_t kBlockBytes = size_t{kBlock} * 3;

// One instruction for 16 bytes in both SSE2 and NEON. It rounds up, which lightens the picture by under a
// level.
uint8_t mean(uint8_t a, uint8_t b) {
    return static_cast<uint8_t>((a + b + 1) >> 1);
}

// Averages at every byte, not only where a block starts: four times the work, but with unit strides.
void averageBlocks(const uint8_t* __restrict upper, const uint8_t* __restrict lower, size_t bytes,
                   uint8_t* __restrict pairs, uint8_t* __restrict blocks) {
    for (size_t i = 0; i + 3 < bytes; ++i)
        pairs[i] = mean(mean(upper[i], upper[i + 3]), mean(lower[i], lower[i + 3]));
    for (size_t i = 0; i + 9 < bytes; ++i) blocks[i] = mean(pairs[i], pairs[i + 6]);
}

}  // namespace

void reduce(const CameraFrame& frame, Image& picture) {
    if (picture.width != frame.width / kBlock || picture.height != frame.height / kBlock) {
        picture = Image(frame.width / kBlock, frame.height / kBlock);
    }
    const int width = picture.width;
    std::vector<uint8_t> pairs(width * kBlockBytes);
    std::vector<uint8_t> means(pairs.size());
    for (int y = 0; y < picture.height; ++y) {
        const uint8_t* upper = frame.bytes + (y * kBlock + 1) * frame.rowBytes;
        averageBlocks(upper, upper + frame.rowBytes, pairs.size(), pairs.data(), means.data());

        const uint8_t* from = means.data();
        auto* to = reinterpret_cast<uint8_t*>(&picture.at(0, y));
        for (int x = 0; x < width; ++x) {
            uint32_t pixel = 0;
            std::memcpy(&pixel, from + x * kBlockBytes, sizeof(pixel));
            pixel |= 0xFF000000;  // Alpha, on a little-endian CPU.
            std::memcpy(to + x * sizeof(pixel), &pixel, sizeof(pixel));
        }
    }
}

bool isBlack(const Image& picture) {
    return std::ranges::all_of(picture.pixels,
                               [](Rgba8 pixel) { return (pixel.r | pixel.g | pixel.b) == 0; });
}

}  // namespace fl::room
