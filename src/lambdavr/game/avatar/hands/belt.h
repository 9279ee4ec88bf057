// Reloading by hand: the other hand takes a magazine from the belt and brings it to the gun. The game sees
// its reload button.
#pragma once

#include "lambdavr/game/avatar/hands/gesture.h"
#include "lambdavr/game/avatar/hands/glove.h"

namespace fl::hands {

class Belt {
public:
    // With the other hand. `gun` is on the stage, and empty unless it has a magazine and rounds for it.
    Deed steer(const Reaching& reaching, std::optional<Vec3> gun);
    void cancel();

    bool isMagazineHeld() const { return held_; }
    bool pressesReload() const { return pressSecondsLeft_ > 0; }

    void show(const Torso& torso, const scene::Rig& rig, const client::Fist& fist, client::View& view) const;
    void mark(const Torso& torso, const scene::Rig& rig, const Marks& marks) const;

private:
    const goldsrc::ModelPtr magazine_ = makeMagazine();
    std::optional<Vec3> gun_;
    bool near_ = false;
    bool held_ = false;
    float pressSecondsLeft_ = 0;
};

}  // namespace fl::hands
