// A game's HUD is dim light, added to a monitor's picture. In a headset it has to be read over anything.
#pragma once

#include "lambdavr/game/client/hud/canvas.h"

namespace fl::hud {

// Premultiplied. Over white it leaves 10 levels of 255.
constexpr Vec4 kPlate(0.012f, 0.014f, 0.02f, 0.96f);

// With as much white as it needs to stand out on a plate.
Vec3 lightened(Vec3 colour);

// Brightens what adds on the canvas, and puts a plate under each group of that. Both follow a fade.
void makeLegible(Canvas& canvas, IVec2 size);

}  // namespace fl::hud
