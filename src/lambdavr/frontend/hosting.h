// A game that guests may join, and what its game process has been told of them. It outlasts that process.
#pragma once

#include <chrono>

#include "lambdavr/frontend/menu/together.h"
#include "lambdavr/frontend/network/host.h"

namespace fl::frontend {

// The one reason for a dismissal that is no failure.
constexpr std::string_view kFinished = "the game is finished";

class Hosting {
public:
    // Throws if the port cannot be had.
    Hosting(const network::Description& description, const network::HostOptions& options);

    bool isDeathmatch() const { return description_.deathmatch; }

    // Once a frame, and before a game on other files speaks.
    void update(const network::Description& description);

    // Whether the game process has the order to host. It is then told of every guest, once. While it has not,
    // what they send is dropped.
    bool gameHosts() const { return gameHosts_; }
    void setGameHosts(bool hosts);

    // For a tick that is about to be sent.
    link::Incoming take();
    void send(const link::Outgoing& outgoing) { host_.send(outgoing); }

    // `who` is a name, or "#" and a peer's number. An empty `request` is the oldest. Both throw if there is
    // none.
    void kick(std::string_view who);
    void answer(std::string_view request, bool accepted);

    void askRouter(bool wanted) { host_.askRouter(wanted); }
    void dismissAll(std::string_view reason);

    // The game's list gives the guests' slots, but has no say in who is shown.
    menu::Together view(const std::vector<link::Companion>& companions) const;

    // If it has changed since the last call. Not into the log, which goes into bug reports.
    void printInvitation();

private:
    link::Incoming poll();
    void logRequests();
    void followAddresses();

    network::Description description_;
    network::Host host_;
    bool gameHosts_ = false;
    bool guestsAreNews_ = false;
    uint32_t lastRequest_ = 0;
    network::RouterStatus::Stage routerStage_{};
    std::string invitation_;
    std::string printed_;
    std::chrono::steady_clock::time_point nextLook_;  // At this machine's addresses.
};

}  // namespace fl::frontend
