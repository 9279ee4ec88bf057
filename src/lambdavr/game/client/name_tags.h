// A friend's name over their head, by which they can be found.
#pragma once

#include "lambdavr/game/client/effects/solids.h"
#include "lambdavr/game/client/entities/view.h"
#include "lambdavr/game/client/hud/canvas.h"

namespace fl::client::inline FL_WIDTH {

// It has one size in the view. Behind a wall it is drawn before that, dimly and with the distance.
// `canvas` is for its own use, and has a font of 32 pixels.
void drawNameTag(const protocol::Member& member, Vec3 head, const View& view, effects::Solids& solids,
                 hud::Canvas& canvas, std::vector<scene::Quad>& quads);

}  // namespace fl::client::inline FL_WIDTH
