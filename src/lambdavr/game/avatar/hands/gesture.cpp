#include "lambdavr/game/avatar/hands/gesture.h"

#include <cmath>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::hands {
namespace {

// Premultiplied.
constexpr Vec4 kIdle(0.3f, 0.3f, 0.3f, 0.55f);
constexpr Vec4 kActive(0.92f, 0.92f, 0.9f, 1);
constexpr Vec4 kDone(1, 0.6f, 0.12f, 1);

}  // namespace

void Marks::ring(Vec3 centre, bool active, float share) const {
    constexpr int kSides = 24;
    constexpr float kRadiusUnits = 3.4f;
    const Vec3 back = effects::directionOf(head - centre);
    const Vec3 right = effects::directionOf(glm::cross(Vec3(0.01f, 0, 1), back));
    const Vec3 up = glm::cross(back, right);
    const float width = active ? 0.3f : 0.14f;
    for (int side = 0; side < kSides; ++side) {
        const bool isDone = static_cast<float>(side) < share * kSides;
        const Rgba8 tint = scene::packedTint(isDone ? kDone : active ? kActive : kIdle);
        const auto corner = [&](int step, float radius) -> scene::Corner {
            const float angle = 2 * kPi * static_cast<float>(side + step) / kSides;
            return {centre + (right * std::sin(angle) + up * std::cos(angle)) * radius, {}, tint};
        };
        quads.push_back({shapes.white,
                         {corner(0, kRadiusUnits), corner(0, kRadiusUnits + width),
                          corner(1, kRadiusUnits + width), corner(1, kRadiusUnits)}});
    }
}

void Marks::tether(Vec3 from, Vec3 to) const {
    const effects::Knot knots[] = {{from, 0, kDone * 0.25f}, {to, 1, kDone}};
    effects::addRibbon(quads, shapes.white, knots, 0.12f, head);
}

// The left side has the mirror image, because view models lack faces on their right.
client::Fist fistOnBody(const Torso& torso, const scene::Rig& rig, Vec3 offset, float pitchDegrees) {
    const Pose place = rig.toMap({torso.orientation(), torso.placeOf(offset)});
    const bool isLeft =
        (glm::conjugate(torso.orientation()) * (torso.placeOf(offset) - torso.placeOf({}))).x < 0;
    return {isLeft ? scene::Holder::LeftHand : scene::Holder::RightHand,
            {place.orientation * glm::conjugate(scene::stageToMap(0)) *
                 world::orientationOf({pitchDegrees, 0, 0}),
             place.position}};
}

}  // namespace fl::hands
