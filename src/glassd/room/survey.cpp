#include "glassd/room/survey.h"

#include <algorithm>
#include <cmath>

#include "glassd/room/levels.h"

namespace fl::room {
namespace {

constexpr int kCellTexels = 8;
constexpr int kColumns = kMapWidth / kCellTexels;
constexpr int kRows = kMapHeight / kCellTexels;
constexpr float kCellRadians = 2 * kPi / kColumns;

// From farther away the room no longer lines up with the record, which then starts afresh.
constexpr float kReachMetres = 0.5f;

constexpr size_t kFewestSamples = 12;
constexpr float kSameRoomShare = 0.3f;
constexpr float kWidestLight = 64;  // Either way. The map's halves have no range for more.
constexpr float kClipped = 0.9f;
constexpr float kBlack = 3e-4f;  // One level.

// What stays in front of the room for this long is furniture.
constexpr float kLongestCoverSeconds = 120;

// Roughly as the eye sees it, from 0 to 1.
Vec3 lightnessOf(Vec3 linear) {
    return glm::sqrt(glm::min(linear, 1.0f));
}

float largest(Vec3 value) {
    return std::max({value.r, value.g, value.b});
}

float stepBetween(Vec3 a, Vec3 b) {
    return largest(glm::abs(lightnessOf(a) - lightnessOf(b)));
}

float medianOf(std::vector<float>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

std::optional<Vec3> colourOfBlock(const Image& map, IVec2 corner) {
    Vec3 sum;
    for (int index = 0; index < kCellTexels * kCellTexels; ++index) {
        const Rgba8 texel = map.at(corner.x + index % kCellTexels, corner.y + index / kCellTexels);
        if (texel.a < 128) return std::nullopt;
        sum += linearOf(texel);
    }
    return sum / float{kCellTexels * kCellTexels};
}

}  // namespace

Vec2 Survey::Footprint::pixelAt(Vec2 cells) const {
    const Vec3 point = middle + across * cells.x + up * cells.y;
    return Vec2(point) / point.z;
}

Survey::Survey(float radiusMetres, const std::optional<SavedRoom>& saved, bool keepsNewcomers)
    : radius_(radiusMetres), keepsNewcomers_(keepsNewcomers) {
    if (saved) centre_ = saved->centre;
    for (int index = 0; index < kColumns * kRows; ++index) {
        const IVec2 place(index % kColumns, index / kColumns);
        const Vec2 angles =
            (Vec2(place) + 0.5f) * kCellRadians - Vec2(kPi, 0);  // The second is from straight up.
        cells_.push_back({.direction = {std::sin(angles.x) * std::sin(angles.y), std::cos(angles.y),
                                        -std::cos(angles.x) * std::sin(angles.y)},
                          .colour = saved ? colourOfBlock(saved->map, place * kCellTexels) : std::nullopt});
    }
}

bool Survey::judge(Sighting& sighting) {
    constexpr double kLongestGapSeconds = 5;
    constexpr float kNoticedLight = 1.15f;
    constexpr int kNoticedCells = 3;
    if (!centre_ || glm::distance(*centre_, sighting.eye.position) > std::min(kReachMetres, radius_ / 2)) {
        centre_ = sighting.eye.position;
        for (Cell& cell : cells_) cell = {cell.direction};
    }
    const double passed = sighting.seconds - std::exchange(lastSeconds_, sighting.seconds);

    takeSamples(sighting);
    const bool sameRoom = measureLight();
    for (Sample& sample : samples_) sample.differs = cells_[sample.cell].colour && !agrees(sample, light_);
    if (sameRoom && !keepsNewcomers_)
        cutOutNewcomers(sighting.picture, static_cast<float>(std::min(passed, kLongestGapSeconds)));
    const int replaced = record(sighting.picture);

    // Averaging takes out noise, but would leave a trace of what has gone.
    sighting.weight = replaced > 0 ? 1 : 0.5f;
    sighting.light = light_;
    const bool relit = largest(glm::max(light_ / reportedLight_, reportedLight_ / light_)) > kNoticedLight;
    if (relit) reportedLight_ = light_;
    return relit || replaced >= kNoticedCells;
}

void Survey::takeSamples(const Sighting& sighting) {
    const Vec2 size(sighting.picture.width, sighting.picture.height);
    const Mat3 pixelFromRoom = Mat3(size.x, 0, 0, 0, size.y, 0, 0, 0, 1) * sighting.pictureFromRoom();
    const Vec3 centre = pixelFromRoom * (*centre_ - sighting.eye.position);
    const Mat3 pixelFromDirection = pixelFromRoom * radius_;

    samples_.clear();
    for (int index = 0; index < kColumns * kRows; ++index) {
        Cell& cell = cells_[index];
        cell.sample = -1;
        const Vec3 middle = centre + pixelFromDirection * cell.direction;
        if (middle.x < 0 || middle.y < 0 || middle.x > size.x * middle.z || middle.y > size.y * middle.z)
            continue;

        const Vec3 across = glm::normalize(Vec3(-cell.direction.z, 0, cell.direction.x)) * kCellRadians;
        const Footprint footprint{middle, pixelFromDirection * across,
                                  pixelFromDirection * glm::cross(across, cell.direction)};
        if (const std::optional<Vec3> colour = colourIn(sighting.picture, footprint)) {
            cell.sample = static_cast<int>(samples_.size());
            samples_.push_back({index, footprint, *colour});
        }
    }
}

// The taps are fixed in the room, so a turn of the head changes nothing. Empty if any is cut out or out of
// view.
std::optional<Vec3> Survey::colourIn(const Image& picture, const Footprint& footprint) {
    constexpr std::array kTaps{-0.375f, -0.125f, 0.125f, 0.375f};
    const Vec2 size(picture.width, picture.height);
    Vec3 sum;
    for (const float up : kTaps) {
        for (const float across : kTaps) {
            const Vec2 at = footprint.pixelAt({across, up});
            const bool inView = at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
            const Rgba8 pixel = inView ? picture.at(static_cast<int>(at.x), static_cast<int>(at.y)) : Rgba8{};
            if (pixel.a == 0) return std::nullopt;
            sum += linearOf(pixel);
        }
    }
    return sum / float{kTaps.size() * kTaps.size()};
}

bool Survey::agrees(const Sample& sample, Vec3 light) const {
    const Vec3 seen = lightnessOf(sample.colour);
    const Vec3 expected = lightnessOf(*cells_[sample.cell].colour * light);
    return largest(glm::abs(seen - expected)) < 0.02f + 0.06f * largest(glm::max(seen, expected));
}

// The record is not averaged with later sightings, so the light is measured against a fixed mark and cannot
// drift.
bool Survey::measureLight() {
    std::vector<const Sample*> known;
    for (const Sample& sample : samples_) {
        if (cells_[sample.cell].colour) known.push_back(&sample);
    }
    if (known.size() < kFewestSamples) return true;
    const auto expectedIn = [&](const Sample* sample) { return *cells_[sample->cell].colour * light_; };
    const auto scaleLight = [&](Vec3 factor) {
        return glm::clamp(light_ * factor, 1 / kWidestLight, kWidestLight);
    };

    // Either the light is as it was, or it has changed as the median cell has: whichever explains more.
    Vec3 median(1);
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<float> ratios;
        for (const Sample* sample : known) {
            const float seen = sample->colour[channel];
            if (seen < kClipped) ratios.push_back((seen + kBlack) / (expectedIn(sample)[channel] + kBlack));
        }
        if (ratios.size() >= kFewestSamples) median[channel] = medianOf(ratios);
    }
    const auto explainedBy = [&](Vec3 light) {
        return std::ranges::count_if(known, [&](const Sample* sample) { return agrees(*sample, light); });
    };
    const auto byOld = explainedBy(light_);
    const auto byNew = explainedBy(scaleLight(median));
    if (byNew > byOld) light_ = scaleLight(median);
    const bool sameRoom =
        static_cast<float>(std::max(byOld, byNew)) >= kSameRoomShare * static_cast<float>(known.size());

    // Sums then refine it, as they are not upset by noise or by edges that have shifted.
    Vec3 seen(kBlack * static_cast<float>(known.size()));
    Vec3 expected = seen;
    for (const Sample* sample : known) {
        if (sameRoom && !agrees(*sample, light_)) continue;
        const Vec3 counts(glm::lessThan(sample->colour, Vec3(kClipped)));
        seen += sample->colour * counts;
        expected += expectedIn(sample) * counts;
    }
    light_ = scaleLight(seen / expected);
    return sameRoom;
}

void Survey::cutOutNewcomers(Image& picture, float seconds) {
    constexpr float kMarginCells =
        2;  // For the cells that it only partly covers, or that could not be sampled.
    const Vec2 size(picture.width, picture.height);
    for (Sample& seed : samples_) {
        if (!seed.differs || seed.grouped) continue;
        const std::vector<Sample*> patch = patchAround(seed);
        if (!coversTheRoom(patch)) continue;
        for (const Sample* sample : patch) {
            cells_[sample->cell].secondsCovered += seconds;
            Vec2 low = size;
            Vec2 high;
            for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
                const Vec2 at = glm::clamp(sample->footprint.pixelAt(corner * kMarginCells), Vec2(0), size);
                low = glm::min(low, at);
                high = glm::max(high, at);
            }
            const IVec2 first(low);
            const IVec2 end(high);
            for (int y = first.y; y < end.y && first.x < end.x; ++y)
                std::fill_n(&picture.at(first.x, y), end.x - first.x, Rgba8{});
        }
    }
}

// All the samples that differ and are connected with `seed`.
std::vector<Survey::Sample*> Survey::patchAround(Sample& seed) {
    seed.grouped = true;
    std::vector<Sample*> patch{&seed};
    for (size_t next = 0; next < patch.size(); ++next) {
        for (const int beside : samplesBeside(*patch[next])) {
            if (beside >= 0 && samples_[beside].differs && !std::exchange(samples_[beside].grouped, true))
                patch.push_back(&samples_[beside]);
        }
    }
    return patch;
}

// Something that has come brings an outline that the record lacks. Something that has gone takes one away,
// and a lamp's glow has none.
bool Survey::coversTheRoom(std::span<Sample* const> patch) const {
    constexpr float kOutlineStep = 0.02f;
    float gained = 0;
    float edges = 0;
    float seconds = 0;
    size_t coveredBefore = 0;
    for (const Sample* sample : patch) {
        const Cell& cell = cells_[sample->cell];
        seconds += cell.secondsCovered;
        coveredBefore += cell.secondsCovered > 0 ? 1 : 0;
        for (const int beside : samplesBeside(*sample)) {
            if (beside < 0 || samples_[beside].differs) continue;
            const Sample& outside = samples_[beside];
            const std::optional<Vec3>& recorded = cells_[outside.cell].colour;
            if (!recorded) continue;
            gained += stepBetween(sample->colour, outside.colour) -
                      stepBetween(*cell.colour * light_, *recorded * light_);
            ++edges;
        }
    }
    if (seconds > kLongestCoverSeconds * static_cast<float>(patch.size())) return false;
    return gained > kOutlineStep * edges || 2 * coveredBefore > patch.size();
}

// -1 where there is none.
std::array<int, 4> Survey::samplesBeside(const Sample& sample) const {
    const auto at = [&](int right, int down) {
        const int row = sample.cell / kColumns + down;
        const int column = (sample.cell + kColumns + right) % kColumns;
        return row >= 0 && row < kRows ? cells_[row * kColumns + column].sample : -1;
    };
    return {at(-1, 0), at(1, 0), at(0, -1), at(0, 1)};
}

// Notes what is new and has not been cut out. Returns how many colours that replaces.
int Survey::record(const Image& picture) {
    int replaced = 0;
    for (const Sample& sample : samples_) {
        Cell& cell = cells_[sample.cell];
        if (!sample.differs) cell.secondsCovered = 0;
        if ((cell.colour && !sample.differs) || !colourIn(picture, sample.footprint)) continue;
        replaced += sample.differs ? 1 : 0;
        cell.colour = sample.colour / light_;
        cell.secondsCovered = 0;
    }
    return replaced;
}

}  // namespace fl::room
