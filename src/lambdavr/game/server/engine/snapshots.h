// Asks the library what a player should be told.
#pragma once

#include "goldsrc/abi/width.h"

namespace fl::protocol {
struct Snapshot;
}

namespace fl::server::inline FL_WIDTH {

struct Engine;

// How things stand for the acting player. Without `snapshot` it goes into Engine::snapshot.
void captureState(Engine& engine, protocol::Snapshot& snapshot);
void captureState(Engine& engine);

// Into Engine::snapshot: what has happened since the last call. Each thing is reported once.
void captureHappenings(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
