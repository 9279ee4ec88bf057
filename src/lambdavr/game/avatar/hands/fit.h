// How a weapon lies in the right fist, worked out from its models. In the fist's frame x is the aim, y is
// left and z is up.
#pragma once

#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/avatar/hands/profiles.h"

namespace fl::hands {

struct Fit {
    // If this is set it is drawn at `root`, in place of the view model.
    goldsrc::ModelPtr thirdPerson;
    Pose root;

    int pinnedBone = 0;  // Of the view model.
    Pose pin;
    uint64_t hiddenMeshes = 0;

    Vec3 muzzle;
    Vec3 tip;  // The farthest point from the fist.
};

// `thirdPerson` is the weapon's p_ model, or null.
Fit fitOf(const goldsrc::Model& view, const goldsrc::ModelPtr& thirdPerson, const WeaponProfile& profile);

}  // namespace fl::hands
