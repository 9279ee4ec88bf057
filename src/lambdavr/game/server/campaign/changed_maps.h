// Saved levels whose map has been updated or removed since.
#pragma once

#include "lambdavr/game/server/campaign/level_state.h"
#include "lambdavr/game/server/engine/level.h"

namespace fl::server::inline FL_WIDTH {

// The map as it was when the level was saved, or else as it is now. Throws if there is neither.
LoadedMap loadMapOf(Engine& engine, const saves::SavedLevel& level);

// As restoreLevel. If the map's entities or brush models are no longer those of the saved level, it leaves
// the level blank, has the player told, and gives nothing.
std::optional<saves::RestoredSections> restoreIfItFits(Engine& engine, const LoadedMap& map,
                                                       const saves::SavedLevel& level, WithPlayer withPlayer);

}  // namespace fl::server::inline FL_WIDTH
