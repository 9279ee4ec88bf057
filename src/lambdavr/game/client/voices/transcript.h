// The games have no text for their speech, but a sentence's files are named after what is said in them.
#pragma once

#include <span>

#include "goldsrc/sound/sentences.h"

namespace fl::audio {

// "Squad, we got hostiles!" Empty if it is all clicks and beeps.
std::string transcriptOf(std::span<const Word> words);

}  // namespace fl::audio
