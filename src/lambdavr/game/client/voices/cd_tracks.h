// Which file stands for each track of the original CD.
#pragma once

#include <string>

namespace fl::audio {

// Empty if the CD had no music there.
std::string fileOfTrack(int track);

}  // namespace fl::audio
