// New games, level changes, saves and loads, for one player or several. See server.h.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

void startGameTogether(Engine& engine, std::string_view mapName);

std::vector<saves::RestoredSections> changeLevelTogether(Engine& engine, std::string_view mapName,
                                                         const std::string& landmark,
                                                         saves::Sections levelSections);

saves::SavedGame saveTogether(Engine& engine, saves::Sections levelSections);
saves::RestoredSections loadTogether(Engine& engine, const saves::SavedGame& saved);

}  // namespace fl::server::inline FL_WIDTH
