// GoldSrc's angles: pitch, yaw and roll in degrees. At zero, +x is forward, +y left and +z up.
// Positive pitch looks down, except in the angles of studio models and the result of anglesOf.
#pragma once

#include "core/base/math.h"

namespace fl::world {

struct Directions {
    Vec3 forward;
    Vec3 right;
    Vec3 up;
};

Directions directionsOf(Vec3 angles);

// From the turned frame to the world's: the columns are forward, left and up.
Mat3 matrixOf(Vec3 angles);
Quat orientationOf(Vec3 angles);

// The inverse of orientationOf. Pitch is within 90 degrees of zero, the others within 180.
Vec3 viewAnglesOf(Quat orientation);

// As game libraries expect them: from 0 to 360, with positive pitch looking up, and no roll.
Vec3 anglesOf(Vec3 direction);
float yawOf(Vec3 direction);

// From 0 to 360, in the 65536 steps that GoldSrc rounds to.
float wrapAngle(float degrees);

// The shorter way round, from -180 to 180.
float angleBetween(float fromDegrees, float toDegrees);

// Where an entity is.
struct Placement {
    Vec3 origin;
    Vec3 angles;

    bool rotated() const { return angles != Vec3(0); }
    Vec3 toLocal(Vec3 point) const {
        return rotated() ? (point - origin) * matrixOf(angles) : point - origin;
    }
};

}  // namespace fl::world
