// A flat picture of the game, as opposed to a headset's.
#pragma once

#include "core/base/math.h"

namespace fl::scene {

struct Window {
    IVec2 size;
    Fov fov;
};

}  // namespace fl::scene
