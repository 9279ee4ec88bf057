#include "room/picture.h"

#include <algorithm>
#include <cstring>

namespace fl::room {
namespace {

constexpr int kBlock = 4;
constexpr size_t kBlockBytes = size_t{kBlock} * 3;

// Averages at every byte, not only where a block starts: four times the sums, but with unit strides that
// both SSE2 and NEON do 8 or 16 at a time.
void averageBlocks(const uint8_t* __restrict upper, const uint8_t* __restrict lower, size_t bytes,
                   uint16_t* __restrict columns, uint8_t* __restrict means) {
    for (size_t i = 0; i < bytes; ++i) columns[i] = static_cast<uint16_t>(upper[i] + lower[i]);
    for (size_t i = 0; i + 9 < bytes; ++i) {
        const auto sum =
            static_cast<uint16_t>(columns[i] + columns[i + 3] + columns[i + 6] + columns[i + 9] + 4);
        means[i] = static_cast<uint8_t>(sum >> 3);
    }
}

}  // namespace

void reduce(const CameraFrame& frame, Image& picture) {
    if (picture.width != frame.width / kBlock || picture.height != frame.height / kBlock) {
        picture = Image(frame.width / kBlock, frame.height / kBlock);
    }
    const int width = picture.width;
    std::vector<uint16_t> columns(width * kBlockBytes);
    std::vector<uint8_t> means(columns.size());
    for (int y = 0; y < picture.height; ++y) {
        const uint8_t* upper = frame.bytes + (y * kBlock + 1) * frame.rowBytes;
        averageBlocks(upper, upper + frame.rowBytes, columns.size(), columns.data(), means.data());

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
