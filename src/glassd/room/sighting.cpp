#include "glassd/room/sighting.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace fl::room {
namespace {

constexpr int kColumns = 30;
constexpr int kRows = 18;

void cutOut(const Mask& mask, const Mat3& roomFromPixel, Vec3 eye, Image& picture) {
    // A ray is s * (corner - eye) + a * right + b * down, and crosses the mask if a and b are from 0 to s.
    const Mat3 basis(mask.origin - eye, mask.right, mask.down);
    if (std::abs(glm::determinant(basis)) < 1e-12f) return;  // Seen edge-on.
    const Mat3 rows = glm::transpose(glm::inverse(basis) * roomFromPixel);
    const std::array<Vec3, 4> edges{rows[1], rows[0] - rows[1], rows[2], rows[0] - rows[2]};

    for (int y = 0; y < picture.height; ++y) {
        float first = 0;
        auto last = static_cast<float>(picture.width - 1);
        for (const Vec3& edge : edges) {
            // At the corner of pixel (0, y) that is farthest inside.
            const float inside =
                std::max(edge.x, 0.0f) + edge.y * static_cast<float>(y) + std::max(edge.y, 0.0f) + edge.z;
            if (edge.x > 0) first = std::max(first, std::ceil(-inside / edge.x));
            if (edge.x < 0) last = std::min(last, std::floor(-inside / edge.x));
            if (edge.x == 0 && inside < 0) last = -1;
        }
        if (first <= last)
            std::fill_n(&picture.at(static_cast<int>(first), y), static_cast<int>(last - first) + 1, Rgba8{});
    }
}

// Empty if any of it is cut out.
std::optional<Vec3> meanOfCell(const Image& picture, IVec2 cell) {
    const IVec2 size(picture.width, picture.height);
    const IVec2 first = cell * size / IVec2(kColumns, kRows);
    const IVec2 end = (cell + 1) * size / IVec2(kColumns, kRows);
    glm::ivec4 sum;
    int count = 0;
    for (int y = first.y; y < end.y; y += 2) {
        for (int x = first.x; x < end.x; x += 2, ++count) {
            const Rgba8 pixel = picture.at(x, y);
            sum += glm::ivec4(pixel.r, pixel.g, pixel.b, pixel.a);
        }
    }
    if (count == 0 || sum.a < 255 * count) return std::nullopt;
    return Vec3(sum) / static_cast<float>(count);
}

float levelsBetween(const std::optional<Vec3>& a, const std::optional<Vec3>& b) {
    if (!a || !b) return 0;
    const Vec3 difference = glm::abs(*a - *b);
    return std::max({difference.r, difference.g, difference.b});
}

}  // namespace

Mat3 Sighting::pictureFromRoom() const {
    return calibration.pictureFromEye() * glm::mat3_cast(glm::conjugate(eye.orientation));
}

void cutOut(std::span<const Mask> masks, Sighting& sighting) {
    Image& picture = sighting.picture;
    Mat3 roomFromPixel = glm::inverse(sighting.pictureFromRoom());
    roomFromPixel[0] /= static_cast<float>(picture.width);
    roomFromPixel[1] /= static_cast<float>(picture.height);
    for (const Mask& mask : masks) cutOut(mask, roomFromPixel, sighting.eye.position, picture);
}

float shiftBetween(const Pose& a, const Pose& b) {
    const Quat turn = glm::conjugate(a.orientation) * b.orientation;
    return 2 * glm::length(Vec3(turn.x, turn.y, turn.z)) + glm::distance(a.position, b.position);
}

Glimpse::Glimpse(const Sighting& sighting)
    : eye_(sighting.eye), cellRadians_(1 / (std::abs(sighting.calibration.scale.x) * kColumns)) {
    cells_.reserve(size_t{kColumns} * kRows);
    for (int cell = 0; cell < kColumns * kRows; ++cell) {
        cells_.push_back(meanOfCell(sighting.picture, {cell % kColumns, cell / kColumns}));
    }
}

bool Glimpse::differsFrom(const Glimpse& other) const {
    constexpr float kNoiseLevels = 8;
    constexpr float kUnseenContrastLevels = 40;  // Detail within a cell, which its neighbours do not show.
    if (cells_.size() != other.cells_.size()) return true;

    const float shiftInCells = shiftBetween(eye_, other.eye_) / cellRadians_;
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        const float change = levelsBetween(cells_[cell], other.cells_[cell]);
        if (change <= kNoiseLevels) continue;
        const float contrast = other.contrastAt({cell % kColumns, cell / kColumns});
        if (change > kNoiseLevels + 2 * shiftInCells * (contrast + kUnseenContrastLevels)) return true;
    }
    return false;
}

float Glimpse::contrastAt(IVec2 cell) const {
    float contrast = 0;
    for (const IVec2& step : {IVec2(-1, 0), IVec2(1, 0), IVec2(0, -1), IVec2(0, 1)}) {
        const IVec2 beside = glm::clamp(cell + step, IVec2(0), IVec2(kColumns - 1, kRows - 1));
        contrast = std::max(contrast, levelsBetween(cells_[cell.y * kColumns + cell.x],
                                                    cells_[beside.y * kColumns + beside.x]));
    }
    return contrast;
}

}  // namespace fl::room
