// What was playing, as a section of a saved game.
#pragma once

#include "lambdavr/link/saves/sections.h"
#include "lambdavr/link/scene/sounds.h"

namespace fl::game {

void addSounds(saves::Sections& sections, const scene::SoundState& state);

// Silence if there is no such section. Throws if it is damaged.
scene::SoundState soundsIn(const saves::Sections& sections);

}  // namespace fl::game
