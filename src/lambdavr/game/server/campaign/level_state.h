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

// Another level's entities that have any of `flags` come here moved by `offset`.
struct Crossing {
    uint32_t flags;
    Vec3 offset;
};

// Brings entities into the running level, each by the first crossing that it has and on this level's clock,
// and strikes them from `source`. A global entity overlays this level's copy of itself.
saves::RestoredSections importEntities(Engine& engine, saves::SavedLevel& source,
                                       std::span<const Crossing> crossings);

}  // namespace fl::server::inline FL_WIDTH
