// The game beyond one level: starting it, going from map to map, saving and loading. See server.h.
#pragma once

#include "goldsrc/abi/width.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::goldsrc {
struct Bsp;
}

namespace fl::server::inline FL_WIDTH {

struct Engine;

std::optional<Vec3> landmarkIn(const goldsrc::Bsp& map, std::string_view name);

void startNewGame(Engine& engine, std::string_view mapName);

std::vector<saves::RestoredSections> changeLevel(Engine& engine, std::string_view mapName,
                                                 const std::string& landmark, saves::Sections levelSections);

saves::SavedGame saveGame(Engine& engine, saves::Sections levelSections);
saves::RestoredSections loadGame(Engine& engine, const saves::SavedGame& saved);

}  // namespace fl::server::inline FL_WIDTH
