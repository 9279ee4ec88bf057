// How a gun is held: in one hand, in two, or up at the eye. Poses are on the stage.
#pragma once

#include "core/base/math.h"

namespace fl::hands {

class Stance {
public:
    struct Holding {
        Pose head;
        Pose weaponHand;
        const Pose* otherHand = nullptr;  // If it is on the gun.
        bool zoomed = false;
        bool holdsBreath = false;
    };

    // The pose that the gun has.
    Pose hold(const Holding& holding, float seconds);

    bool isAtEye() const { return atEye_; }

    // Call after `hold`, for a gun with a scope. True while alt fire is needed to make the game's zoom agree
    // with the stance.
    bool pressesZoom(bool zoomed, float seconds);

private:
    Quat support_;  // What the other hand adds to the weapon hand's orientation.
    Quat steady_;
    bool twoHanded_ = false;
    bool atEye_ = false;

    bool wantsZoom_ = false;
    float pressSecondsLeft_ = 0;
};

}  // namespace fl::hands
