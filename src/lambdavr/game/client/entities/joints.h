// Bends a posed person. All is in the space of their chained bones, in which z is up.
#pragma once

#include "lambdavr/game/client/entities/humanoid.h"

namespace fl::client {

class Joints {
public:
    Joints(const Humanoid& humanoid, world::Bones& bones) : humanoid_(humanoid), bones_(bones) {}

    // These take all that hangs from the bone along.
    void turn(int bone, Quat rotation);
    void place(int bone, const Pose& pose);

    // About the vertical, and shared among the bones of the spine.
    void twist(float degrees);

    // The way that the shoulders face, if it has two.
    std::optional<float> shoulderYaw() const;

    // Moves the hips and leans the spine, while the feet stay. Without those, the whole model moves.
    void bringHeadTo(Vec3 target, Vec3 forward);

    // The elbow or knee points along `outward`, as far as it can. A limb that is too short stretches.
    void reach(const Humanoid::Limb& limb, const Pose& target, Vec3 outward);

private:
    Vec3 at(int bone) const { return bones_[bone].position; }
    void move(const BoneSet& bones, const Pose& change);
    Vec3 waistFor(Vec3 head, Vec3 forward) const;

    const Humanoid& humanoid_;
    world::Bones& bones_;
};

}  // namespace fl::client
