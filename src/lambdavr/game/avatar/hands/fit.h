// How a weapon lies in the right fist, worked out from its models. In the fist's frame x is the aim, y is
// left and z is up.
#pragma once

#include "lambdavr/game/avatar/hands/glove.h"
#include "lambdavr/game/avatar/hands/profiles.h"

namespace fl::hands {

// A weapon's v_, p_ and w_ model. Only the first is needed.
struct WeaponModels {
    goldsrc::ModelPtr view;
    goldsrc::ModelPtr thirdPerson{};
    goldsrc::ModelPtr world{};
};

struct Fit {
    goldsrc::ModelPtr model;   // The one that is drawn.
    bool isView = true;        // Otherwise it stands still.
    std::vector<bool> hidden;  // By its triangles.
    std::vector<Pose> bones;   // Its own, as it lies idle in the fist.
    int pinnedBone = 0;

    Vec3 muzzle;
    Vec3 tip;     // The farthest point from the fist.
    Curls curls;  // At which each finger touches it.
};

Fit fitOf(const WeaponModels& models, const WeaponProfile& profile);

// Of a p_ model alone, as another player holds it. Nothing if it has no hand.
std::optional<Fit> thirdPersonFitOf(const goldsrc::ModelPtr& model, const WeaponProfile& profile);

}  // namespace fl::hands
