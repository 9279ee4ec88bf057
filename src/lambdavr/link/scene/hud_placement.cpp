#include "lambdavr/link/scene/hud_placement.h"

#include <algorithm>
#include <utility>

#include "lambdavr/link/scene/rays.h"

namespace fl::scene {
namespace {

// Across the line of sight and level. Straight up or down nothing is level, so there it turns with the head.
Vec3 levelRightOf(Quat head) {
    const Vec3 own = head * Vec3(1, 0, 0);
    const Vec3 level = glm::cross(head * Vec3(0, 0, -1), Vec3(0, 0, 1));
    const float nearPole = 1 - glm::smoothstep(0.05f, 0.3f, glm::length(level));
    const Vec3 right = glm::mix(level, own, nearPole);
    return glm::length(right) > 1e-4f ? glm::normalize(right) : own;
}

// How far along the line the first thing is, from 0 to 1. What is held may cover the HUD.
float freeShareOf(const Scene& scene, Vec3 head, Vec3 point) {
    constexpr float kNearestModelUnits = 16;  // Their boxes are loose.
    const std::optional<RayHit> hit = traceRay(scene, head, point);
    float free = glm::distance(head, hit ? hit->point : point);
    for (const StudioInstance& model : scene.studioModels) {
        const float gap = glm::distance(head, glm::clamp(head, model.bounds.min, model.bounds.max));
        if (gap > 0 && gap < free && model.holder == Holder::Nobody && crosses(model.bounds, head, point))
            free = std::min(free, std::max(gap, kNearestModelUnits));
    }
    return free / glm::distance(head, point);
}

// By the corners and the middle of all that the HUD shows.
float freeShareOf(const Scene& scene, const Pose& head) {
    constexpr float kMargin = 1.15f;
    Vec2 min = scene.hud.size;
    Vec2 max(0);
    for (const Quad& quad : scene.hud.quads) {
        for (const Corner& corner : quad.corners) {
            min = glm::min(min, Vec2(corner.position));
            max = glm::max(max, Vec2(corner.position));
        }
    }
    const Mat3 placed = placementOf(scene.hud, head);
    float share = 1;
    for (const Vec2& across : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1), Vec2(0.5f)}) {
        const Vec2 pixel = glm::clamp(glm::mix(min, max, across), -scene.hud.size, 2.0f * scene.hud.size);
        const Vec3 point = glm::mix(head.position, placed * Vec3(pixel, 1), kMargin);
        share = std::min(share, freeShareOf(scene, head.position, point));
    }
    return share;
}

}  // namespace

Mat3 placementOf(const Hud& hud, const Pose& head) {
    if (hud.distance <= 0) return {Vec3(2 / hud.size.x, 0, 0), Vec3(0, 2 / hud.size.y, 0), Vec3(-1, -1, 0)};
    const Vec3 level = levelRightOf(head.orientation);
    const Vec3 forward =
        glm::angleAxis(glm::radians(hud.riseDegrees), level) * head.orientation * Vec3(0, 0, -1);
    const Vec3 right = level * (hud.width / hud.size.x);
    const Vec3 down = glm::cross(forward, right);
    const Vec3 middle = head.position + forward * hud.distance;
    return {right, down, middle - (right * hud.size.x + down * hud.size.y) / 2.0f};
}

// It comes at once and leaves slowly, so that the eyes are not pulled to and fro.
void HudClearance::apply(Scene& scene, const Pose& head) {
    constexpr float kSharePerSecond = 0.5f;
    constexpr float kNearestUnits = 6;
    const auto seconds = static_cast<float>(std::abs(scene.time - std::exchange(time_, scene.time)));
    share_ = std::min(share_ + seconds * kSharePerSecond, 1.0f);
    Hud& hud = scene.hud;
    if (hud.distance <= kNearestUnits) return;
    if (!hud.quads.empty()) share_ = std::min(share_, freeShareOf(scene, head));
    share_ = std::max(share_, kNearestUnits / hud.distance);
    hud.distance *= share_;
    hud.width *= share_;
}

}  // namespace fl::scene
