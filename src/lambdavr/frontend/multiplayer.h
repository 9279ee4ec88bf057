// The program's connections, as host or as guest. They outlast a Session, as a guest follows its host to
// another game. There is no socket until the player hosts, joins or looks for a game.
#pragma once

#include "lambdavr/frontend/hosting.h"
#include "lambdavr/frontend/network/guest.h"
#include "lambdavr/frontend/network/search.h"

namespace fl::frontend {

class Multiplayer {
public:
    // At most one is not null.
    Hosting* hosting() { return hosting_ ? &*hosting_ : nullptr; }
    network::Guest* guest() { return guest_ ? &*guest_ : nullptr; }

    // Both throw, and change nothing, if they cannot. The player's key is kept in `home`.
    void host(const network::Description& description, const network::HostOptions& options);
    void join(network::Invitation invitation, const Path& home, std::string_view name);
    void leave();

    // Once a frame. `companions` are as the game last listed them.
    menu::Together view(const std::vector<link::Companion>& companions, bool looksForGames);

private:
    std::optional<Hosting> hosting_;
    std::optional<network::Guest> guest_;
    std::optional<network::Search> search_;
    bool looked_ = false;
    network::Invitation invitation_;  // The last that was used.
    menu::Together::Game joined_;     // The last that let us in.
};

}  // namespace fl::frontend
