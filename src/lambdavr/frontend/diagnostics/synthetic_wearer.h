// A standing wearer with a Steam Frame's optics, for when there is no real one.
#pragma once

#include "core/input/input.h"
#include "lambdavr/frontend/diagnostics/diagnostics.h"

namespace fl::frontend {

// Yaw and roll are to the left, and pitch is upward.
Pose standingHead(float yawDegrees, float pitchDegrees, float rollDegrees = 0);

// The hands are parked before the chest, and aim as the head does unless the diagnostics turn them.
input::Input syntheticWearer(const Diagnostics& diagnostics);

// At that time: one who looks about, sways in the room and moves each hand, as a person does all the while.
input::Input restlessWearer(double seconds);

// In the head's axes. Empty unless the diagnostics give one.
std::optional<Vec3> syntheticGaze(const Diagnostics& diagnostics);

input::Views eyesOf(const Pose& head);

}  // namespace fl::frontend
