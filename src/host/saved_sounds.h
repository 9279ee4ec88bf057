// What was playing, as a section of a saved game.
#pragma once

#include "saves/sections.h"
#include "scene/sounds.h"

namespace fl::host {

void addSounds(saves::Sections& sections, const scene::SoundState& state);

// Silence if there is no such section. Throws if it is damaged.
scene::SoundState soundsIn(const saves::Sections& sections);

}  // namespace fl::host
