// A thrown weapon leaves as the hand was moving when the trigger was released. The game may make it later.
#pragma once

#include "lambdavr/game/avatar/hands/profiles.h"
#include "lambdavr/game/avatar/hands/tracked_hand.h"

namespace fl::hands {

class Throw {
public:
    // Returns whether the game is to see the trigger held.
    bool follow(bool trigger, const WeaponProfile& profile, const TrackedHand& hand, const scene::Rig& rig,
                float seconds);

    void noteLaunch() { pressSecondsLeft_ = 0; }

    // Empty if the hand was nearly still. Then the game throws as it likes, along the aim.
    const std::optional<Vec3>& velocity() const { return velocity_; }

private:
    bool held_ = false;
    std::optional<Vec3> velocity_;
    float pressSecondsLeft_ = 0;
};

}  // namespace fl::hands
