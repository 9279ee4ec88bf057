// Tells a view model's weapon from the arms that hold it. A triangle is an arm's only if both its texture and
// its bones say so: guns are bound to hands' bones, crossbows borrow gloves' textures, and snarks have limbs.
#pragma once

#include <optional>

#include "lambdavr/game/avatar/hands/shells.h"

namespace fl::hands {

// In the model's space, as it stands idle.
struct Anatomy {
    world::Bones bones;
    std::vector<bool> hidden;      // By triangle: arms, and spare parts that wait off screen.
    std::vector<Triangle> weapon;  // What is left of the usual variants.
    Box weaponBounds;
    bool separable = true;     // There is a weapon, and no arm is in one piece with it.
    std::optional<int> hand;   // The bone that holds it.
    std::optional<Vec3> fist;  // The middle of what that hand holds.
};

// `hiddenTextures` are patterns that say what to hide, in place of the search for arms.
Anatomy anatomyOf(const goldsrc::StudioModel& model,
                  const std::optional<std::vector<std::string>>& hiddenTextures);

// There must be a triangle.
Vec3 nearestOn(const std::vector<Triangle>& triangles, Vec3 point);

}  // namespace fl::hands
