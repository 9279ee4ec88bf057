// One look at the room: a picture, where it was taken from, and Steam's panels cut out of it.
#pragma once

#include <span>

#include "core/base/image.h"
#include "glassd/room/calibration.h"
#include "graphics/glass/description.h"

namespace fl::room {

struct Sighting {
    Image picture;  // sRGB. Cut-out pixels are all zeros.
    Pose eye;
    Calibration calibration;
    double seconds = 0;
    float weight = 1;  // Its share of the map where that is known already.
    Vec3 light{1};     // How the room is lit, as a factor on each linear channel since the first sighting.

    // Takes a direction in the room to (u, v, 1) times its depth.
    Mat3 pictureFromRoom() const;
};

// A parallelogram in the room with a panel in it: a corner and two whole edges, in metres.
using Mask = glass::Quad;

// Clears every pixel that shows any part of a mask. The feed is the compositor's own view, so a panel that
// stayed in it would be mapped as part of the room, and show through its own glass.
void cutOut(std::span<const Mask> masks, Sighting& sighting);

// Roughly how far the view has shifted between two poses, in radians, for things a metre away.
float shiftBetween(const Pose& a, const Pose& b);

}  // namespace fl::room
