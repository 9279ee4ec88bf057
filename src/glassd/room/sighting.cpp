#include "glassd/room/sighting.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace fl::room {
namespace {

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

}  // namespace fl::room
