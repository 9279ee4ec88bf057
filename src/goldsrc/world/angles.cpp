#include "goldsrc/world/angles.h"

#include <cmath>

namespace fl::world {
namespace {

float positiveDegrees(float y, float x) {
    const auto degrees = static_cast<float>(glm::degrees(std::atan2(double{y}, double{x})));
    return degrees < 0 ? degrees + 360 : degrees;
}

}  // namespace

Directions directionsOf(Vec3 angles) {
    const Mat3 matrix = matrixOf(angles);
    return {matrix[0], -matrix[1], matrix[2]};
}

Mat3 matrixOf(Vec3 angles) {
    const Vec3 radians = glm::radians(angles);
    const Vec3 sine = glm::sin(radians);
    const Vec3 cosine = glm::cos(radians);
    const Vec3 forward(cosine.x * cosine.y, cosine.x * sine.y, -sine.x);
    const Vec3 levelLeft(-sine.y, cosine.y, 0);
    const Vec3 levelUp(sine.x * cosine.y, sine.x * sine.y, cosine.x);
    return {forward, levelLeft * cosine.z + levelUp * sine.z, levelUp * cosine.z - levelLeft * sine.z};
}

Quat orientationOf(Vec3 angles) {
    return Quat(glm::radians(Vec3(angles.z, angles.x, angles.y)));
}

Vec3 viewAnglesOf(Quat orientation) {
    const Vec3 forward = orientation * Vec3(1, 0, 0);
    const Vec3 left = orientation * Vec3(0, 1, 0);
    const float level = glm::length(Vec2(forward));
    const float pitch = std::atan2(-forward.z, level);
    // Looking straight up or down, yaw and roll are the same turn. Call it yaw.
    if (level < 1e-3f) return glm::degrees(Vec3(pitch, std::atan2(-left.x, left.y), 0));
    const float roll = std::atan2(left.z, (orientation * Vec3(0, 0, 1)).z);
    return glm::degrees(Vec3(pitch, std::atan2(forward.y, forward.x), roll));
}

Vec3 anglesOf(Vec3 direction) {
    if (direction.x == 0 && direction.y == 0) return {direction.z > 0 ? 90 : 270, 0, 0};
    return {positiveDegrees(direction.z, glm::length(Vec2(direction))), yawOf(direction), 0};
}

float yawOf(Vec3 direction) {
    return direction.x == 0 && direction.y == 0 ? 0 : positiveDegrees(direction.y, direction.x);
}

float wrapAngle(float degrees) {
    constexpr double kSteps = 65536;
    const double steps = std::trunc(degrees * (kSteps / 360));
    return static_cast<float>((steps - kSteps * std::floor(steps / kSteps)) * (360 / kSteps));
}

float angleBetween(float fromDegrees, float toDegrees) {
    return std::remainder(toDegrees - fromDegrees, 360.0f);
}

}  // namespace fl::world
