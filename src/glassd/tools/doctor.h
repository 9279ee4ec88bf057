// --doctor: checks each thing that glassd depends on. It prints numbers and cures, and never keeps a picture.
#pragma once

#include "glassd/daemon/options.h"

namespace fl::glassd {

// Returns whether all is well.
bool runDoctor(const Options& options);

}  // namespace fl::glassd
