#include "lambdavr/frontend/render/stereo_check/disparity.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace fl::test {
namespace {

constexpr int kBlockRadius = 5;
constexpr int kBlockSide = 2 * kBlockRadius + 1;
constexpr int kSearchRadius = 8;
constexpr int kStepsPerPixel = 8;
constexpr size_t kRefinedCount = 12;  // Of the best whole pixels. So many cannot all be near the best.

// Brightness less its mean.
using Block = std::array<float, kBlockSide * kBlockSide>;

struct Candidate {
    Vec2 pixel;
    float error = 0;  // The mean squared difference, in levels.
};

float brightnessAt(const Image& image, Vec2 pixel) {
    const Vec2 first = glm::floor(pixel - 0.5f);
    const Vec2 weight = pixel - 0.5f - first;
    const auto at = [&](int right, int down) {
        const Rgba8 texel = image.at(static_cast<int>(first.x) + right, static_cast<int>(first.y) + down);
        return static_cast<float>(texel.r + texel.g + texel.b) / 3;
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), weight.x), glm::mix(at(0, 1), at(1, 1), weight.x), weight.y);
}

std::optional<Block> blockAt(const Image& image, Vec2 centre) {
    constexpr float kMargin = kBlockRadius + 1;
    if (centre != glm::clamp(centre, Vec2(kMargin), Vec2(image.width, image.height) - kMargin))
        return std::nullopt;
    Block block;
    for (int index = 0; index < std::ssize(block); ++index) {
        block[index] =
            brightnessAt(image, centre + Vec2(IVec2(index % kBlockSide, index / kBlockSide) - kBlockRadius));
    }
    const float mean = std::accumulate(block.begin(), block.end(), 0.0f) / static_cast<float>(block.size());
    for (float& value : block) value -= mean;
    return block;
}

float errorBetween(const Block& a, const Block& b) {
    float sum = 0;
    for (size_t index = 0; index < a.size(); ++index) sum += (a[index] - b[index]) * (a[index] - b[index]);
    return sum / static_cast<float>(a.size());
}

// A block that shows only a line slides along it. The eigenvalues of its gradients' covariance tell
// (Shi and Tomasi, "Good Features to Track").
bool isOnlyALine(const Block& block) {
    Vec3 sums;  // xx, yy, xy
    for (int y = 0; y + 1 < kBlockSide; ++y) {
        for (int x = 0; x + 1 < kBlockSide; ++x) {
            const float* at = &block[y * kBlockSide + x];
            const float* below = at + kBlockSide;
            const Vec2 slope(at[1] - at[0] + below[1] - below[0], below[0] - at[0] + below[1] - at[1]);
            sums += Vec3(slope * slope, slope.x * slope.y);
        }
    }
    const float mean = (sums.x + sums.y) / 2;
    const float spread = glm::length(Vec2((sums.x - sums.y) / 2, sums.z));
    return mean - spread < 0.02f * (mean + spread);
}

// The best first.
std::vector<Candidate> search(const Block& wanted, const Image& image, Vec2 centre, int radius, float step) {
    std::vector<Candidate> candidates;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            const Vec2 pixel = centre + Vec2(x, y) * step;
            if (const auto block = blockAt(image, pixel))
                candidates.push_back({pixel, errorBetween(wanted, *block)});
        }
    }
    std::ranges::sort(candidates, {}, &Candidate::error);
    return candidates;
}

}  // namespace

std::optional<Vec2> matchBlock(const Image& left, const Image& right, Vec2 leftPixel, Vec2 guess) {
    const std::optional<Block> wanted = blockAt(left, leftPixel);
    if (!wanted || isOnlyALine(*wanted) || !blockAt(right, guess)) return std::nullopt;
    const std::vector<Candidate> coarse = search(*wanted, right, glm::floor(guess) + 0.5f, kSearchRadius, 1);
    if (coarse.size() < kRefinedCount) return std::nullopt;
    std::vector<Candidate> fine;
    for (const Candidate& start : std::span(coarse).first(kRefinedCount)) {
        const std::vector<Candidate> near =
            search(*wanted, right, start.pixel, kStepsPerPixel / 2, 1.0f / kStepsPerPixel);
        fine.insert(fine.end(), near.begin(), near.end());
    }
    std::ranges::sort(fine, {}, &Candidate::error);
    const Candidate best = fine.front();

    // A block that straddles two depths fits nowhere. A blank, an edge or a repeat fits in many places.
    // The error of rounding to 8 bits is the same everywhere, so it need not be beaten twice over.
    constexpr float kRoundingError = 0.1f;
    const float lead = std::max(best.error - kRoundingError, 0.0f) + kRoundingError / 2;
    const float contrast = errorBetween(*wanted, Block{});
    const auto rival = std::ranges::find_if(
        fine, [&](const Candidate& other) { return glm::distance(other.pixel, best.pixel) >= 1; });
    if (best.error > 0.2f * contrast || rival->error < best.error + lead) return std::nullopt;
    return best.pixel;
}

Agreement measureDisparity(const Image& left, const Image& right, std::span<const render::Probe> probes) {
    Agreement agreement;
    for (const render::Probe& probe : probes) {
        if (const auto found = matchBlock(left, right, probe.leftPixel, probe.rightPixel)) {
            ++agreement.matched;
            agreement.worstPixels = std::max(agreement.worstPixels, glm::distance(*found, probe.rightPixel));
        }
    }
    return agreement;
}

}  // namespace fl::test
