// What sound costs, without a sound card.
#pragma once

#include "goldsrc/files/file_system.h"

namespace fl::bench {

// The share of a core, in percent, that follows and mixes so many loops round a turning head, in stereo and
// with reverberation. It writes a sound into the game's writable folder.
double soundLoad(const goldsrc::FileSystem& files, int loops);

}  // namespace fl::bench
