// Draws what is being said, above the row where games put health and ammunition.
#pragma once

#include "lambdavr/game/client/hud/canvas.h"

namespace fl::hud {

// The last speech is lowest. `size` is the HUD's.
void drawSubtitles(Canvas& canvas, std::span<const std::string> speeches, IVec2 size);

}  // namespace fl::hud
