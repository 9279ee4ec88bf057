// --doctor: checks each thing that glassd depends on. It prints numbers and cures, and never keeps a picture.
#pragma once

#include "shell/options.h"

namespace fl::shell {

// Returns whether all is well.
bool runDoctor(const Options& options);

}  // namespace fl::shell
