#include "lambdavr/game/avatar/hands/torso.h"

#include <algorithm>
#include <cmath>

namespace fl::hands {

// It does not drift round while the head is bowed, or a holster would flee from a look.
void Torso::follow(const Pose& head, input::Side weaponHand, float seconds) {
    constexpr float kMostTwistRadians = glm::radians(35.0f);
    constexpr float kDriftSeconds = 1;
    constexpr float kBowedSine = -0.35f;
    constexpr Vec3 kEyesToNeck(0, -0.08f, 0.08f);
    looksDown_ = (head.orientation * Vec3(0, 0, -1)).y < kBowedSine;
    mirror_ = weaponHand == input::Left ? -1 : 1;

    const Vec3 right = head.orientation * Vec3(1, 0, 0);
    const float headYaw = std::atan2(-right.z, right.x);
    const float twist = confine(std::remainder(yawRadians_.value_or(headYaw) - headYaw, 2 * kPi),
                                -kMostTwistRadians, kMostTwistRadians);
    yawRadians_ = headYaw + twist * (looksDown_ ? 1 : std::exp(-seconds / kDriftSeconds));
    pose_.orientation = glm::angleAxis(*yawRadians_, Vec3(0, 1, 0));
    pose_.position = head * kEyesToNeck - pose_.orientation * kEyesToNeck;
}

}  // namespace fl::hands
