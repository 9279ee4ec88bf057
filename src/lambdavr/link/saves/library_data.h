// How both a level and a kit hold what the library wrote. Released saves depend on this layout.
#pragma once

#include "lambdavr/link/saves/saved_game.h"

namespace fl::saves {

void fields(auto& archive, LibraryData& data) {
    archive(data.bytes, data.tokens, data.functions);
}

void fields(auto& archive, SavedEntity& entity) {
    archive(entity.className, entity.globalName, entity.flags, entity.offset, entity.size);
}

// Throws unless the data can be lent to a library, and each entity lies within it.
void check(const LibraryData& data, std::span<const SavedEntity> entities);

}  // namespace fl::saves
