#include "glassd/room/picture.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace fl::room {
namespace {

constexpr int kBlock = 4;
constexpr size_t kBlockBytes = size_t{kBlock} * 3;

// One instruction for 16 bytes in both SSE2 and NEON. It rounds up.
uint8_t mean(uint8_t a, uint8_t b) {
    return static_cast<uint8_t>((a + b + 1) >> 1);
}

// Offsets that, so that the picture is no lighter than the GPU's.
uint8_t meanRoundedDown(uint8_t a, uint8_t b) {
    return static_cast<uint8_t>(~mean(static_cast<uint8_t>(~a), static_cast<uint8_t>(~b)));
}

// Averages at every byte, not only where a block starts: four times the work, but with unit strides.
void averageBlocks(const uint8_t* __restrict upper, const uint8_t* __restrict lower, size_t bytes,
                   uint8_t* __restrict means) {
    const auto twoByTwo = [&](size_t i) {
        return mean(mean(upper[i], upper[i + 3]), mean(lower[i], lower[i + 3]));
    };
    for (size_t i = 0; i + 9 < bytes; ++i) means[i] = meanRoundedDown(twoByTwo(i), twoByTwo(i + 6));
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

bool isFlat(const Image& picture) {
    constexpr int kStep = 12;
    constexpr int kRun = 8;  // Pixels to a sample, which average the noise away.
    constexpr int kFlatLevels = 4;
    std::array<std::array<int, 256>, 3> histograms{};
    int samples = 0;
    for (int y = 0; y < picture.height; y += kStep / 2) {
        for (int x = 0; x + kRun <= picture.width; x += kStep) {
            std::array<int, 4> sum{};
            for (const Rgba8 pixel : std::span(&picture.at(x, y), kRun))
                sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b, sum[3] + pixel.a};
            if (sum[3] < 255 * kRun) continue;
            for (size_t channel = 0; channel < 3; ++channel) ++histograms[channel][sum[channel] / kRun];
            ++samples;
        }
    }
    return std::ranges::all_of(histograms, [&](const std::array<int, 256>& counts) {
        int most = 0;
        for (auto first = counts.begin(); first + kFlatLevels <= counts.end(); ++first)
            most = std::max(most, std::reduce(first, first + kFlatLevels));
        return 10 * most >= 9 * samples;
    });
}

}  // namespace fl::room
