// The game thread's side: console, server, client and the wearer's body, stepped one frame at a time.
#pragma once

#include "audio/audio.h"
#include "client/client.h"
#include "console/console.h"
#include "host/game_frame.h"
#include "host/host.h"
#include "host/progress.h"
#include "host/state_hash.h"
#include "server/server.h"
#include "vr/avatar.h"

namespace fl::host {

class Game {
public:
    // Starts the map or save that the options name. Throws if that or the library cannot be loaded.
    Game(const goldsrc::FileSystem& files, const Options& options);

    GameFrame step(const Tick& tick);

private:
    Progress::Keepers keepers();
    void addCommands();
    void watchMenuButton(const Tick& tick);
    void obey(const server::Request& request);
    void advance(const Tick& tick, const vr::Intent& intent, double seconds);
    Report report() const;

    goldsrc::ModelCache models_;
    console::Console console_;
    server::Server server_;
    audio::Audio audio_;
    client::Client client_;
    vr::Avatar avatar_;
    Progress progress_;

    std::shared_ptr<const scene::Scene> scene_;
    std::shared_ptr<const protocol::LevelInfo> levelShown_;
    double menuHeldSeconds_ = 0;
    StateHash stateHash_;
    bool quit_ = false;
};

}  // namespace fl::host
