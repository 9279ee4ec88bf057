// A machine's voice, by formant synthesis: a buzz and a hiss through resonators that move as a mouth's do.
// The method is that of Klatt, "Software for a cascade/parallel formant synthesizer", 1980.
#pragma once

#include <string_view>

#include "goldsrc/formats/wave.h"

namespace fl::range {

// ARPAbet phonemes with spaces between, where a stressed vowel is in capitals. A comma is a pause, and a full
// stop ends a sentence: "w EH l d AH n ."
goldsrc::Wave speak(std::string_view phonemes);

}  // namespace fl::range
