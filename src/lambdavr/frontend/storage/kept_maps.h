// Copies of the maps that saves have visited, one for all saves of the same map.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::saves {

// What to do once `game` is written: it copies those of its maps that are not kept yet, and now and then
// deletes those that no save needs. It does not refer to `files`, and only logs a failure.
Store::Afterwards mapKeeperFor(const SavedGame& game, const goldsrc::FileSystem& files);

}  // namespace fl::saves
