// Measures in a pair of pictures where the right eye sees what the left does, by matching blocks of pixels.
#pragma once

#include <optional>
#include <span>

#include "core/base/image.h"
#include "lambdavr/frontend/render/probes.h"

namespace fl::test {

// Where the block round `leftPixel` lies in `right`, to an eighth of a pixel. It looks up to 8 pixels from
// `guess`, and favours no place among those. Nothing if no place fits well, or if several do.
std::optional<Vec2> matchBlock(const Image& left, const Image& right, Vec2 leftPixel, Vec2 guess);

struct Agreement {
    size_t matched = 0;     // The probes that could be matched. Pictures that are far off match few.
    float worstPixels = 0;  // Among those, the largest distance from the predicted place.
};

Agreement measureDisparity(const Image& left, const Image& right, std::span<const render::Probe> probes);

}  // namespace fl::test
