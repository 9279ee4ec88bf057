// Where the wearer's trunk probably is, on the stage. Nothing tracks it, so it hangs below the head.
#pragma once

#include "core/input/input.h"

namespace fl::hands {

class Torso {
public:
    void follow(const Pose& head, input::Side weaponHand, float seconds);

    // `offset` is from the eyes of a level head, with x towards the weapon hand's side.
    Vec3 placeOf(Vec3 offset) const { return pose_ * (offset * Vec3(mirror_, 1, 1)); }
    const Quat& orientation() const { return pose_.orientation; }

    // What is worn at the waist may be in view.
    bool isLookedAt() const { return looksDown_; }

private:
    std::optional<float> yawRadians_;
    Pose pose_;
    float mirror_ = 1;
    bool looksDown_ = false;
};

}  // namespace fl::hands
