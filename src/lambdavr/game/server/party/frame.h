// What the rules for several players do in each frame.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// A level stands still while nobody is in it, so that its opening does not go by unseen.
bool isAnybodyPlaying(const Engine& engine);

// Before each step, and after the last.
void beginPartyStep(Engine& engine);
void endPartyFrame(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
