// The server's console commands.
#pragma once

#include "goldsrc/abi/width.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

void addCommands(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
