// The game thread's side: console, server, client, the wearer's avatar and the menu, stepped one frame at a
// time.
#pragma once

#include "audio/audio.h"
#include "client/client.h"
#include "console/console.h"
#include "host/ending.h"
#include "host/game_frame.h"
#include "host/host.h"
#include "host/progress.h"
#include "host/settings.h"
#include "host/state_hash.h"
#include "menu/menu.h"
#include "server/server.h"
#include "vr/avatar.h"

namespace fl::host {

class Game {
public:
    // Starts the map or save that the options name, or else the menu. Throws if that or the library cannot
    // be loaded.
    Game(const goldsrc::FileSystem& files, const Options& options, Settings settings);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    GameFrame step(const Tick& tick);

    // For when the program cannot go on. Does nothing unless a living player is in a level.
    void rescue();

private:
    Progress::Keepers keepers();
    void addCommands(const Options& options);
    void start(const Options& options);
    void showMainMenu();
    void endGame();
    void announceEnd();
    void attempt(std::string_view failure, const std::function<void()>& action);
    void obey(const server::Request& request);
    void runMenu(const Tick& tick, const vr::Intent& intent);
    void advance(const Tick& tick, const vr::Intent& intent, double seconds);
    void clearViewForMenu();
    void keepSettings(double seconds);
    Report report() const;

    const goldsrc::FileSystem& files_;
    bool attended_;
    Settings settings_;
    goldsrc::ModelCache models_;
    console::Console console_;
    server::Server server_;
    audio::Audio audio_;
    client::Client client_;
    vr::Avatar avatar_;
    Progress progress_;
    menu::Menu menu_;
    const abi::Cvar& flatScreen_;

    GameFrame frame_;  // The parts that last while the game is paused.
    std::shared_ptr<const protocol::LevelInfo> levelShown_;
    std::string lastFailure_;
    double unkeptSeconds_ = 0;
    Ending ending_;
    StateHash stateHash_;
};

}  // namespace fl::host
