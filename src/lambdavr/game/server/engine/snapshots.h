// Asks the library what the client should be told, and writes it into Engine::snapshot.
#pragma once

#include "goldsrc/abi/width.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

// How things stand.
void captureState(Engine& engine);

// What has happened since the last call. Each thing is reported once.
void captureHappenings(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
