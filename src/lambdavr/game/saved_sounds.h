// What was playing, as a section of a saved game.
#pragma once

#include "lambdavr/link/saves/sections.h"
#include "lambdavr/link/scene/sounds.h"

namespace fl::game {

void addSounds(saves::Sections& sections, const scene::SoundState& state);

// Silence if there is no such section. Throws if it is damaged.
scene::SoundState soundsIn(const saves::Sections& sections);

// A guest may not be there when the game is loaded, to stop a sound that loops.
void dropSoundsOfGuests(saves::Sections& sections, int slots);

// Has each sound follow its entity to the index that a load has given it. Throws as soundsIn does.
void renumberSounds(saves::Sections& sections, const saves::RestoredSections& level);

}  // namespace fl::game
