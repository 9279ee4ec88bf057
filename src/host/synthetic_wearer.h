// A standing wearer with a Steam Frame's optics, for when there is no real one.
#pragma once

#include "xr/input.h"

namespace fl::host {

// Yaw and roll are to the left, and pitch is upward.
Pose standingHead(float yawDegrees, float pitchDegrees, float rollDegrees = 0);

xr::Views eyesOf(const Pose& head);

}  // namespace fl::host
