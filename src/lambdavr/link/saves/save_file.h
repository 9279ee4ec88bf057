// A saved game as one file. docs/developers/save-format.md gives the format.
#pragma once

#include "lambdavr/link/saves/saved_game.h"

namespace fl::saves {

constexpr uint32_t kFormatVersion = 1;
constexpr size_t kMaxSaveBytes = 128 << 20;  // Packed or not.

// CRC-32, as for maps.
uint32_t checksumOf(ByteSpan bytes);

// The body of the file, not packed. Decoding checks it as parseSave does.
Bytes encodeGame(const SavedGame& game);
SavedGame decodeGame(ByteSpan body);

// Throws rather than make a file that could not be read back.
Bytes writeSave(const SavedGame& game);

// Throws if it is damaged or of a later version. In the result there is a level, each level has a world, and
// each entity lies within its level's data. `name` is for messages.
SavedGame parseSave(ByteSpan file, std::string_view name);

}  // namespace fl::saves
