// A line of speech, for the HUD.
#pragma once

#include <string>

#include "core/base/math.h"

namespace fl::scene {

struct Subtitle {
    std::string text;  // UTF-8.
    Vec3 colour{1};
    float progress = 0;  // How much of it has been said, from 0 to 1.
};

}  // namespace fl::scene
