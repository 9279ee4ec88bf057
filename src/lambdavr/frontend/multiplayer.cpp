#include "lambdavr/frontend/multiplayer.h"

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::frontend {
namespace {

using menu::Together;
using Stage = network::GuestStatus::Stage;

Together::Game gameOf(const network::Description& host, int players, const network::Invitation& invitation) {
    return {host.hostName, host.title, host.deathmatch, players, host.maxPlayers, invitation.text()};
}

}  // namespace

void Multiplayer::host(const network::Description& description, const network::HostOptions& options) {
    if (hosting_ || guest_) fail("you are already playing together: leave that game first");
    hosting_.emplace(description, options);
}

void Multiplayer::join(network::Invitation invitation, const Path& home, std::string_view name) {
    if (hosting_) fail("you are hosting a game: leave that first");
    guest_.emplace(invitation, network::Identity(home / "identity.key"), name);
    invitation_ = std::move(invitation);
}

void Multiplayer::leave() {
    hosting_.reset();
    guest_.reset();
}

Together Multiplayer::view(const std::vector<link::Companion>& companions, bool looksForGames) {
    if (std::exchange(looked_, looksForGames) != looksForGames) {
        search_.reset();
        try {
            if (looksForGames) search_.emplace();
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
    if (hosting_) return hosting_->view(companions);

    Together view;
    if (guest_) {
        const network::GuestStatus status = guest_->status();
        view.part = status.stage == Stage::Joined ? Together::Part::Guest : Together::Part::Joining;
        view.hostIsAsked = status.stage == Stage::Asking;
        if (status.stage == Stage::Joined) joined_ = gameOf(status.description, 0, invitation_);
        for (const link::Companion& one : companions)
            view.players.push_back({one.name, one.slot, link::kHost, one.isSelf});
    }
    view.game = joined_;
    if (!search_) return view;
    for (const network::FoundGame& found : search_->poll())
        view.nearby.push_back(gameOf(found.description, found.players, found.invitation));
    return view;
}

}  // namespace fl::frontend
