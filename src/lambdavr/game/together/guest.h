// A guest's side of the protocol. To the client and the avatar it is as a server of their own.
// docs/developers/together.md explains it.
//
// Its console command is `cmd`, which passes words to the host. So do commands that the console does not
// know.
#pragma once

#include <functional>

#include "lambdavr/game/server/local_player.h"
#include "lambdavr/link/messages/report.h"
#include "lambdavr/link/messages/traffic.h"
#include "lambdavr/link/saves/sections.h"

namespace fl::console {
class Console;
}

namespace fl::protocol {
struct WeaponForecast;
}

namespace fl::server {
class Replica;
}

namespace fl::together {

class Guest : public server::LocalPlayer {
public:
    struct Hooks {
        // What Host::Surroundings gave, before the level's first snapshot.
        std::function<void(const saves::Sections&)> adoptSurroundings;
        std::function<void(const protocol::WeaponForecast&, protocol::Snapshot&)> predictWeapons;
    };

    // These come once a frame, round `runFrame`. If the host's game or packets will not do, the guest leaves.
    virtual void receive(const link::Incoming& incoming, const protocol::Profile& profile) = 0;
    virtual link::Outgoing send() = 0;

    // Since its first level, though there is none while the next is on its way.
    virtual bool isPlaying() const = 0;

    virtual link::Report::Prediction prediction() const = 0;
};

// `console` must outlive it. `game` is this machine's folder.
std::unique_ptr<Guest> makeGuest(std::unique_ptr<server::Replica> replica, console::Console& console,
                                 std::string game, Guest::Hooks hooks);

}  // namespace fl::together
