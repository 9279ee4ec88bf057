// What the wearer's hands hold, for the client to draw.
#pragma once

#include <functional>
#include <optional>

#include "lambdavr/link/scene/scene.h"

namespace fl::client {

// A fist. Things are made for the right one, and mirrored in the left.
struct Fist {
    scene::Holder holder = scene::Holder::RightHand;
    Pose pose;  // To the map from its own frame, in which x is forward, y left and z up.

    Vec3 toMap(Vec3 point) const {
        return pose * (holder == scene::Holder::LeftHand ? point * Vec3(1, -1, 1) : point);
    }
};

// The view model. Its animations swing it about the eye, so one bone is pinned and the rest move round that.
struct HeldWeapon {
    Fist fist;
    int pinnedBone = 0;
    Pose pin;                   // That bone, in the fist's frame.
    goldsrc::ModelPtr armless;  // If it is set, it is drawn with the view model's bones and in its place.
    bool shown = true;          // One that is not still plays its sounds and flashes.
    Vec3 muzzle;                // In the map.
};

// A studio model that the game does not know of.
struct HeldModel {
    goldsrc::ModelPtr model;
    Fist fist;
    std::vector<Pose> bones{Pose{}};  // All of them, in the fist's frame.
    bool worn = false;                // On the body: it does not go with the hand.
};

// How a third-person model, such as "models/p_357.mdl", lies in the right fist's frame.
struct Grip {
    std::vector<Pose> bones;  // All of them.
    Vec3 muzzle;
};

using GripFinder = std::function<std::optional<Grip>(const std::string& file)>;

// Where a weapon is, in the map.
struct Barrel {
    Pose fist;
    Vec3 muzzle;
};

// An item that is drawn away from where the game has it.
struct Displacement {
    int entity = 0;
    Vec3 offset;
};

}  // namespace fl::client
