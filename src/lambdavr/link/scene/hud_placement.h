// Where the HUD hangs before a wearer's head. Poses are in map units, with x right, y up and -z forward.
#pragma once

#include "lambdavr/link/scene/scene.h"

namespace fl::scene {

// From the HUD's pixels, with 1 as the third coordinate, to the map, or to clip space if it has no distance.
Mat3 placementOf(const Hud& hud, const Pose& head);

// Brings the HUD nearer, at the same size in the view, where a wall or a person would cut into it.
class HudClearance {
public:
    void apply(Scene& scene, const Pose& head);

private:
    float share_ = 1;  // Of the distance that the player chose.
    double time_ = 0;
};

}  // namespace fl::scene
