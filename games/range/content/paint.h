// Paints a picture from a function of position. Its palette is a few inks, each in many shades.
#pragma once

#include <functional>

#include "core/base/math.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::range {

struct Dab {
    static constexpr int kHole = -1;

    int ink = 0;
    float shade = 1;  // From 0, black, through 1, the ink itself, to 1.5.
};

// The brush is given the centre of each texel, from (0, 0) at the top left to (1, 1). At most four inks.
goldsrc::IndexedImage paint(IVec2 size, const std::vector<goldsrc::Rgb8>& inks,
                            const std::function<Dab(Vec2)>& brush);

// From -1 to 1, and the same for the same cell.
float scatter(IVec2 cell);

// Smooth, from -1 to 1, with `cells` bumps across the picture. It tiles.
float noise(Vec2 at, IVec2 cells);

// Blotches of every size, from about -1 to 1. Stereo vision needs such detail to judge a flat wall's
// distance.
float mottle(Vec2 at);

// The picture as a grid of plates.
struct Plate {
    Plate(Vec2 at, IVec2 count);

    // A shade that sinks the plate's border, `width` of the picture wide, as if lit from above.
    float bevel(float width) const;

    // A shade that raises a dome in each corner.
    float rivets(float inset, float radius) const;

    IVec2 index;
    Vec2 fromCentre;
    Vec2 fromEdge;
};

}  // namespace fl::range
