// Most of an interpreter's time goes on getting from one handler to the next. So common neighbours share one.
#pragma once

#include <span>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

// Gives some Ops a handler that also does the work of those after them.
void fuse(std::span<Op> ops);

}  // namespace fl::x86
