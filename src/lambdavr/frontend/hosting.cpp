#include "lambdavr/frontend/hosting.h"

#include <algorithm>
#include <cstdio>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::frontend {

using Router = network::RouterStatus::Stage;

Hosting::Hosting(const network::Description& description, const network::HostOptions& options)
    : description_(description), host_(description, options) {
    logInfo("Hosting {} on UDP port {}", isDeathmatch() ? "a deathmatch" : "co-op", host_.port());
}

void Hosting::update(const network::Description& description) {
    description_ = description;
    host_.describe(description);
    if (!gameHosts_) poll();
    logRequests();
    followAddresses();
}

void Hosting::setGameHosts(bool hosts) {
    gameHosts_ = guestsAreNews_ = hosts;
}

link::Incoming Hosting::take() {
    if (!gameHosts_) return {};
    link::Incoming incoming = poll();
    return std::exchange(guestsAreNews_, false) ? link::Incoming{.arrivals = host_.guests()} : incoming;
}

link::Incoming Hosting::poll() {
    network::HostNews news = host_.poll();
    for (const link::Arrival& arrival : news.incoming.arrivals) logInfo("{} has joined", arrival.name);
    for (const network::Departure& departure : news.departures)
        logInfo("{} has gone: {}", departure.name, departure.reason);
    return std::move(news.incoming);
}

void Hosting::kick(std::string_view who) {
    const std::vector<link::Arrival>& guests = host_.guests();
    auto found = std::ranges::find(guests, who,
                                   [](const link::Arrival& guest) { return fl::format("#{}", guest.peer); });
    if (found == guests.end())
        found = std::ranges::find_if(
            guests, [&](const link::Arrival& guest) { return equalsIgnoringCase(guest.name, who); });
    if (found == guests.end()) fail("there is no guest {}: \"players\" lists them", who);
    host_.sendAway(found->peer);
}

void Hosting::answer(std::string_view request, bool accepted) {
    for (const network::JoinRequest& one : host_.requests()) {
        if (request.empty() || request == std::to_string(one.id)) return host_.answer(one.id, accepted);
    }
    fail("that player is no longer asking to join");
}

void Hosting::dismissAll(std::string_view reason) {
    link::Outgoing outgoing;
    for (const link::Arrival& guest : host_.guests())
        outgoing.dismissals.push_back({guest.peer, std::string(reason)});
    host_.send(outgoing);
}

void Hosting::logRequests() {
    for (const network::JoinRequest& request : host_.requests()) {
        if (request.id <= lastRequest_) continue;
        lastRequest_ = request.id;
        logInfo("{} asks to join: \"admit {}\" lets them in", request.name, request.id);
    }
}

void Hosting::followAddresses() {
    const network::RouterStatus router = host_.router();
    const auto now = std::chrono::steady_clock::now();
    if (std::exchange(routerStage_, router.stage) != router.stage) {
        if (router.stage == Router::Open) logInfo("The router has opened port {}", router.outside.port);
        if (router.stage == Router::Failed) logWarning("{}", router.reason);
    } else if (now < nextLook_) {
        return;
    }
    invitation_ = host_.invitation().text();
    nextLook_ = now + std::chrono::seconds(2);
}

void Hosting::printInvitation() {
    if (printed_ == invitation_) return;
    printed_ = invitation_;
    std::printf("join: %s\n", invitation_.c_str());
    std::fflush(stdout);
}

menu::Together Hosting::view(const std::vector<link::Companion>& companions) const {
    using Port = menu::Together::Port;
    const network::RouterStatus router = host_.router();
    menu::Together view{.part = menu::Together::Part::Host,
                        .game = {.deathmatch = isDeathmatch(), .invitation = invitation_},
                        .port = router.stage == Router::Open     ? Port::Open
                                : router.stage == Router::Asking ? Port::Opening
                                                                 : Port::Closed,
                        .portFailure = router.stage == Router::Failed ? router.reason : ""};
    if (description_.hostPlays) view.players.push_back({description_.hostName, 1, link::kHost, true});
    for (const link::Arrival& guest : host_.guests()) {
        const auto playing = std::ranges::find(companions, guest.peer, &link::Companion::peer);
        view.players.push_back({guest.name, playing != companions.end() ? playing->slot : 0, guest.peer});
    }
    for (const network::JoinRequest& request : host_.requests())
        view.requests.push_back({request.id, request.name});
    return view;
}

}  // namespace fl::frontend
