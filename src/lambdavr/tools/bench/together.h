// What playing together costs: real game processes and the real transport, on this machine. It needs no GPU.
#pragma once

#include "goldsrc/files/file_system.h"

namespace fl::bench {

// Lines of text.
std::string timeTogether(const goldsrc::FileSystem& files, int framesPerSpot);

}  // namespace fl::bench
