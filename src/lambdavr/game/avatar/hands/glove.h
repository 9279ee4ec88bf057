// Our own models of the right hand and the torch, in the fist's frame.
#pragma once

#include "goldsrc/formats/model_cache.h"

namespace fl::hands {

// The glove is relaxed at frame 0 of its sequence, and closed round a handle at this one.
constexpr float kClosedFrame = 1;

constexpr Vec3 kTorchLens(2.6f, 0, 3.3f);

goldsrc::ModelPtr makeGlove();

// Its body stands in the fist, and its head looks forward over the knuckles.
goldsrc::ModelPtr makeTorch();

}  // namespace fl::hands
