// How Glass Shell is set up on this machine, for the doctor.
#pragma once

#include <string>

namespace fl::glassd {

// Throws, with the cure, if it would not run us, or runs us without the camera.
std::string examineGlassShell();

}  // namespace fl::glassd
