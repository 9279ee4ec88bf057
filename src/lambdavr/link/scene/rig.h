// Where the wearer's room lies in the map.
#pragma once

#include "core/base/math.h"

namespace fl::scene {

constexpr float kUnitsPerMetre = 40;

Quat stageToMap(float yawDegrees);

// The display thread applies it to poses newer than the game has seen.
struct Rig {
    Vec3 origin;           // Of the stage, in map units.
    float yawDegrees = 0;  // The map's yaw of the stage's forward direction.
    float unitsPerMetre = kUnitsPerMetre;

    // The position is in map units. The orientation still takes x right, y up and -z forward to the map.
    Pose toMap(const Pose& onStage) const;
};

}  // namespace fl::scene
