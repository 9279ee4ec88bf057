#include "lambdavr/frontend/display/laser.h"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace fl::frontend {
namespace {

constexpr Vec3 kAhead(0, 0, -1);

}  // namespace

Pose screenBefore(const Pose& head, float metres) {
    // Unlike the head's forward direction, its right one is still level when it looks at the floor.
    const Vec3 right = head.orientation * Vec3(1, 0, 0);
    const Quat facing = glm::angleAxis(std::atan2(-right.z, right.x), Vec3(0, 1, 0));
    constexpr float kDropPerMetre = 0.08f;  // Eyes at rest look a little down.
    return {facing, head.position + facing * Vec3(0, -kDropPerMetre * metres, -metres)};
}

bool outOfSight(const Pose& screen, const Pose& head) {
    const Vec3 viewer = screen.inverse() * head.position;
    const bool turnedAway =
        glm::dot(screenBefore(head, 1).orientation * kAhead, screen.orientation * kAhead) < -0.2f;
    return turnedAway || viewer.z < 0.3f || std::abs(viewer.y) > 0.7f || glm::length(viewer) > 6;
}

Pose Laser::beamPose(Vec3 viewer) const {
    const Vec3 along = glm::normalize(end - origin);
    Vec3 across = glm::cross(along, viewer - origin);
    if (glm::length(across) < 1e-5f)
        across = glm::cross(along, std::abs(along.y) < 0.9f ? Vec3(0, 1, 0) : kAhead);
    across = glm::normalize(across);
    return {glm::quat_cast(Mat3(across, along, glm::cross(across, along))), (origin + end) * 0.5f};
}

Laser shine(const Pose& aim, const Pose& screen, Vec2 screenMetres) {
    constexpr float kMissMetres = 0.6f;
    const Pose local = screen.inverse() * aim;
    const Vec3 direction = local.orientation * kAhead;
    if (local.position.z > 0.01f && direction.z < -1e-4f) {
        const Vec3 hit = local.position - direction * (local.position.z / direction.z);
        const Vec2 pointer(0.5f + hit.x / screenMetres.x, 0.5f - hit.y / screenMetres.y);
        if (pointer == glm::clamp(pointer, 0.0f, 1.0f)) return {aim.position, screen * hit, pointer};
    }
    return {aim.position, aim * (kAhead * kMissMetres)};
}

}  // namespace fl::frontend
