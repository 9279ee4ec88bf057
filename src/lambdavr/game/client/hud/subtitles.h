// Draws what is being said.
#pragma once

#include "lambdavr/game/client/hud/canvas.h"
#include "lambdavr/link/scene/subtitle.h"

namespace fl::hud {

// About x = 0, and upward from `bottom`, where the last is. A long one turns its pages as it is said.
void drawSubtitles(Canvas& canvas, std::span<const scene::Subtitle> subtitles, int bottom, int width);

}  // namespace fl::hud
