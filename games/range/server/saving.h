// Saved games and level changes. The engine owns the buffer and the table of entities; we fill them.
#pragma once

#include "goldsrc/abi/save.h"

namespace fl::range {

void saveEntity(abi::Edict* edict, abi::SaveData* save);
int restoreEntity(abi::Edict* edict, abi::SaveData* save, abi::Bool global);

// Names the maps that this one leads to, and marks what would go along.
void listAdjacentLevels();

}  // namespace fl::range
