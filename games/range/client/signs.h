// The hints, on boards that stand in the world. They are lettered afresh in each frame, so that they name the
// inputs as the player has bound them.
#pragma once

namespace fl::range {

// For each level.
void loadLetters();

void drawSigns();

}  // namespace fl::range
