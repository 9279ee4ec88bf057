// The player's way through the game: new games, level changes, saves and loads.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/storage/store.h"
#include "lambdavr/game/server/server.h"

namespace fl::frontend {

Path savesFolder(const goldsrc::FileSystem& files);

class Progress {
public:
    // How the parts other than the server keep their state.
    struct SectionOwners {
        std::function<void(saves::Sections&)> rememberLevel;
        std::function<void(const saves::RestoredSections&)> recallLevel;
        std::function<void(saves::Sections&)> rememberGame;
        std::function<void(const saves::Sections&)> recallGame;  // A new game has no sections.
    };

    // The first two must outlive it.
    Progress(const goldsrc::FileSystem& files, server::Server& server, SectionOwners owners);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { writeWaitingSave({}); }

    // Where these throw, the running level goes on if it can.
    void startNewGame(std::string_view map);
    void changeLevel(std::string_view map, const std::string& landmark);
    void save(std::string_view name) { saveWith(name, {}); }
    void load(std::string_view name);

    // For a config, a map or a game library, which may replace only the autosave and what they have saved.
    void saveForScript(std::string_view name);

    // Loads a level only to stand behind the main menu. It cannot be saved.
    void showScenery(std::string_view map);
    bool showingScenery() const { return scenery_; }
    bool playing() const { return server_.map() != nullptr && !scenery_; }

    // After a death: the latest save of this game, else the arrival in this level, else `map` afresh.
    void reload(std::string_view map);

    // A save waits a few frames for its picture. Call `update` once a frame, with one if it has come.
    bool wantsPhotograph() const { return waiting_.has_value(); }
    void update(const saves::Photograph& photograph);

    // Why a save could not be written, once.
    std::optional<std::string> takeFailure() { return store_.takeFailure(); }

private:
    struct WaitingSave {
        std::string name;
        std::shared_ptr<const saves::SavedGame> game;
        int frames = 0;
    };

    void saveWith(std::string_view name, saves::Sections marks);
    std::shared_ptr<const saves::SavedGame> capture(saves::Sections marks = {});
    void resume(const saves::SavedGame& game);
    void writeWaitingSave(const saves::Photograph& photograph);

    server::Server& server_;
    SectionOwners owners_;
    saves::Store store_;
    std::optional<WaitingSave> waiting_;
    std::shared_ptr<const saves::SavedGame> latestSave_;
    std::shared_ptr<const saves::SavedGame> arrival_;
    bool arriving_ = false;
    bool scenery_ = false;
};

}  // namespace fl::frontend
