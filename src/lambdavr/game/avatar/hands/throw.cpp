#include "lambdavr/game/avatar/hands/throw.h"

#include <utility>

namespace fl::hands {

bool Throw::follow(bool trigger, const WeaponProfile& profile, const TrackedHand& hand, const scene::Rig& rig,
                   float seconds) {
    constexpr float kSlowestMetresPerSecond = 1;
    constexpr float kPressSeconds = 0.25f;

    pressSecondsLeft_ -= seconds;
    if (std::exchange(held_, trigger) && !trigger) {
        const Vec3 velocity = hand.throwVelocity(rig);
        velocity_.reset();
        if (glm::length(velocity) > kSlowestMetresPerSecond * rig.unitsPerMetre)
            velocity_ = velocity * profile.throwScale;
        pressSecondsLeft_ = kPressSeconds;
    }
    return profile.action == Action::Toss ? pressSecondsLeft_ > 0 : trigger;
}

}  // namespace fl::hands
