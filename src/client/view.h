// How the player sees a frame.
#pragma once

#include <optional>

#include "base/math.h"

namespace fl::client {

struct Window {
    IVec2 size;
    Fov fov;
};

// Poses are in map units. Their orientations take x right, y up and -z forward to the map.
struct View {
    Pose head;
    std::optional<Window> window{};  // Empty in a headset.
    float unitsPerMetre = 40;

    // Where the view model has its eye, and where the flashlight shines from. Without them, the head.
    std::optional<Pose> weapon{};
    std::optional<Pose> torch{};
};

}  // namespace fl::client
