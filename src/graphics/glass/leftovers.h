// What the last frame leaves in a canvas. A clear writes every texel, which costs as much as a window's face,
// so a frame wipes only glass that has moved, and only where no new glass replaces it.
#pragma once

#include <span>

#include "graphics/glass/plan.h"

namespace fl::glass {

// Adds to the plan's erasures. `last` is the output of the plan that the canvas shows.
void eraseLeftovers(std::span<const Draw> last, Plan& plan);

}  // namespace fl::glass
