// The game thread's side: console, server, client, the wearer's avatar and the menu, stepped one frame at a
// time.
#pragma once

#include "core/console/console.h"
#include "lambdavr/audio/audio.h"
#include "lambdavr/frontend/frames/frame_content.h"
#include "lambdavr/frontend/menu/menu.h"
#include "lambdavr/frontend/storage/settings_file.h"
#include "lambdavr/game/avatar/avatar.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "lambdavr/host/ending.h"
#include "lambdavr/host/host.h"
#include "lambdavr/host/progress.h"
#include "lambdavr/host/state_hash.h"

namespace fl::frontend {

class Game {
public:
    // Starts the map or save that the options name, or else the menu. Throws if that or the library cannot
    // be loaded.
    Game(const goldsrc::FileSystem& files, const Options& options, SettingsFile settings);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    FrameContent step(const FrameInput& tick);

    // For when the program cannot go on. Does nothing unless a living player is in a level.
    void rescue();

private:
    Progress::SectionOwners owners();
    void addCommands(const Options& options);
    void start(const Options& options);
    void showMainMenu();
    void endGame();
    void announceEnd();
    void attempt(std::string_view failure, const std::function<void()>& action);
    void obey(const server::Request& request);
    void runMenu(const FrameInput& tick, const avatar::Intent& intent);
    void advance(const FrameInput& tick, const avatar::Intent& intent, double seconds);
    void clearViewForMenu();
    void keepSettings(double seconds);
    Report report() const;

    const goldsrc::FileSystem& files_;
    bool attended_;
    SettingsFile settings_;
    goldsrc::ModelCache models_;
    console::Console console_;
    std::unique_ptr<server::Server> ownServer_;
    server::Server& server_ = *ownServer_;
    audio::Audio audio_;
    std::unique_ptr<client::Client> ownClient_;
    client::Client& client_ = *ownClient_;
    avatar::Avatar avatar_;
    Progress progress_;
    menu::Menu menu_;
    const console::Cvar& flatScreen_;

    FrameContent frame_;  // The parts that last while the game is paused.
    std::shared_ptr<const protocol::LevelInfo> levelShown_;
    std::string lastFailure_;
    double unkeptSeconds_ = 0;
    Ending ending_;
    StateHash stateHash_;
};

}  // namespace fl::frontend
