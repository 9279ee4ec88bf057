// The player's way through the game: new games, level changes, saves and loads. It keeps no file.
#pragma once

#include <functional>

#include "lambdavr/game/server/server.h"

namespace fl::game {

class Progress {
public:
    // How the parts other than the server keep their state.
    struct SectionOwners {
        std::function<void(saves::Sections&)> rememberLevel;
        std::function<void(const saves::RestoredSections&)> recallLevel;
        std::function<void(saves::Sections&)> rememberGame;
        std::function<void(const saves::Sections&)> recallGame;  // A new game has no sections.
    };

    // `server` must outlive it.
    Progress(server::Server& server, SectionOwners owners) : server_(server), owners_(std::move(owners)) {}

    // Where these throw, the running level goes on if it can.
    void startNewGame(std::string_view map);
    void changeLevel(std::string_view map, const std::string& landmark);
    void load(saves::SavedGame game);

    // Both throw if there is no game to save. The first is also where a death leads back to.
    const saves::SavedGame& save();
    saves::SavedGame capture();

    // A campaign goes on, with room for guests or alone. A deathmatch begins or ends without a level.
    void host(const protocol::Hosting& hosting);

    // Loads a level only to stand behind the main menu. It cannot be saved.
    void showScenery(std::string_view map);
    bool showingScenery() const { return scenery_; }
    bool playing() const { return server_.map() != nullptr && !scenery_; }

    // After a death: the latest save of this game, else the arrival in this level, else `map` afresh.
    void reload(std::string_view map);

    // Call it before each frame.
    void noteArrival();

private:
    void resume(const saves::SavedGame& game);

    server::Server& server_;
    SectionOwners owners_;
    std::optional<saves::SavedGame> latestSave_;
    std::optional<saves::SavedGame> arrival_;
    bool arriving_ = false;
    bool scenery_ = false;
};

}  // namespace fl::game
