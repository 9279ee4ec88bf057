// Subtitles for speech that has no caption, from the names of a sentence's files.
#pragma once

#include <span>

#include "goldsrc/sound/sentences.h"

namespace fl::audio {

// Soldiers, the suit and the announcer have a file for each word or phrase, named after it. Anyone else's
// whole line is one file, whose name does not say what is in it.
bool isSpokenWordByWord(std::span<const Word> words);

// "Squad, we got hostiles!" Empty if it is all clicks and beeps.
std::string transcriptOf(std::span<const Word> words);

}  // namespace fl::audio
