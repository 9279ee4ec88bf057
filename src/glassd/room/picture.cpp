#include "glassd/room/picture.h"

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
                   uint8_t* __restrict means) {
    const auto twoByTwo = [&](size_t i) {
        return mean(mean(upper[i], upper[i + 3]), mean(lower[i], lower[i + 3]));
    };
    for (size_t i = 0; i + 9 < bytes; ++i) means[i] = mean(twoByTwo(i), twoByTwo(i + 6));
}

// A block is three words long, and the first of them holds its mean.
void takeBlocks(const uint32_t* __restrict means, int width, std::byte* __restrict pixels) {
    for (int x = 0; x < width; ++x) {
        const uint32_t pixel = means[3 * x] | 0xFF000000;  // Alpha, on a little-endian CPU.
        std::memcpy(pixels + x * sizeof(pixel), &pixel, sizeof(pixel));
    }
}

}  // namespace

void reduce(const CameraFrame& frame, Image& picture) {
    if (picture.width != frame.width / kBlock || picture.height != frame.height / kBlock) {
        picture = Image(frame.width / kBlock, frame.height / kBlock);
    }
    std::vector<uint32_t> means(picture.width * kBlockBytes / sizeof(uint32_t));
    for (int y = 0; y < picture.height && picture.width > 0; ++y) {
        const uint8_t* upper = frame.bytes + (y * kBlock + 1) * frame.rowBytes;
        averageBlocks(upper, upper + frame.rowBytes, picture.width * kBlockBytes,
                      reinterpret_cast<uint8_t*>(means.data()));
        takeBlocks(means.data(), picture.width, reinterpret_cast<std::byte*>(&picture.at(0, y)));
    }
}

bool isBlack(const Image& picture) {
    return std::ranges::all_of(picture.pixels,
                               [](Rgba8 pixel) { return (pixel.r | pixel.g | pixel.b) == 0; });
}

}  // namespace fl::room
