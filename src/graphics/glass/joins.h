// Where the cover's shapes overlap, their union has one outline, with a fillet in each inside corner.
//
// That outline is the union's "closing": grow every shape by the fillet's radius, keep the borders that no
// other shape covers, and measure inward from those, less the radius. Unlike a smooth minimum of distances,
// it leaves edges that are in line straight, and shows no seam where shapes barely meet.
#pragma once

#include <span>

#include "graphics/glass/uniforms.h"

namespace fl::glass {

// Whether they overlap or abut.
bool touch(const RoundRect& a, const RoundRect& b);

// The outer border of the shapes, each grown by kFilletPx, as far as it lies near `area`.
std::vector<BorderPiece> grownBorder(std::span<const RoundRect> shapes, const RoundRect& area);

}  // namespace fl::glass
