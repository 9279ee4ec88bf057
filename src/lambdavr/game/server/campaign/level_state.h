// A running level to plain data and back. The library writes and reads the entities themselves.
#pragma once

#include "goldsrc/abi/width.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

saves::SavedLevel captureLevel(Engine& engine);

// The ways out of the running level.
std::vector<saves::Exit> listExits(Engine& engine);

enum class WithPlayer { No, Yes };

// Into a blank level of the same map. Entities get the indices that they had.
saves::RestoredSections restoreLevel(Engine& engine, const saves::SavedLevel& level, WithPlayer withPlayer);

// Brings those entities of another level that have any of `flags` into the running one, moved by `offset`
// and on its clock, and strikes them from `source`. A global entity overlays this level's copy of itself.
saves::RestoredSections importEntities(Engine& engine, saves::SavedLevel& source, uint32_t flags,
                                       Vec3 offset);

}  // namespace fl::server::inline FL_WIDTH
