// What extensions tell of the headset, or ask of it.
#pragma once

#include "core/input/input.h"
#include "platform/openxr/runtime.h"

namespace fl::xr {

// What one eye's lens cannot show, as the corners of triangles on the plane one metre before the eye. Empty
// if the runtime does not say.
std::vector<Vec2> hiddenArea(const Runtime& runtime, XrSession session, input::Side eye);

// Asks for the highest rate on offer that is not above `hertz`, else the lowest, if the runtime offers a
// choice.
void requestRefreshRate(const Runtime& runtime, XrSession session, float hertz);

// Has the runtime fill the density maps of `eyes`. It must give them.
void foveate(const Runtime& runtime, XrSession session, XrSwapchain eyes);

}  // namespace fl::xr
