#include "lambdavr/game/together/host.h"

#include "core/base/error.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/game/server/server.h"
#include "lambdavr/game/together/connection.h"

namespace fl::together {

Host::Host(server::Server& server, std::string game, Surroundings surroundings)
    : server_(server), game_(std::move(game)), surroundings_(std::move(surroundings)) {}

Host::~Host() = default;

void Host::receive(const link::Incoming& incoming) {
    for (const link::Arrival& arrival : incoming.arrivals) {
        drop(arrival.peer);
        connections_[arrival.peer] =
            std::make_unique<Connection>(server_, arrival, wire::Greeting{game_, server_.guests().library()});
    }
    for (const link::Packet& packet : incoming.packets)
        attempt(packet.peer, [&](Connection& connection) { connection.receive(packet); });
    for (const link::Peer peer : incoming.departures) drop(peer);
}

void Host::runCommands(double seconds) {
    for (const auto& [peer, connection] : connections_) connection->runCommands(seconds);
}

link::Outgoing Host::send(double seconds) {
    for (auto next = connections_.begin(); next != connections_.end();) {
        attempt((next++)->first,
                [&](Connection& connection) { connection.send(seconds, surroundings_, outgoing_.packets); });
    }
    return std::exchange(outgoing_, {});
}

void Host::dismissAll() {
    while (!connections_.empty()) drop(connections_.begin()->first);
}

link::Peer Host::peerIn(int slot) const {
    for (const auto& [peer, connection] : connections_)
        if (connection->slot() == slot) return peer;
    return link::kHost;
}

// Whatever goes wrong with one guest ends that connection alone.
void Host::attempt(link::Peer peer, const std::function<void(Connection&)>& action) {
    const auto found = connections_.find(peer);
    if (found == connections_.end()) return;
    try {
        action(*found->second);
    } catch (const Error& error) {
        outgoing_.dismissals.push_back({peer, error.what()});
        drop(peer);
    }
}

void Host::drop(link::Peer peer) {
    const auto dropped = connections_.extract(peer);
    if (dropped && dropped.mapped()->slot() != 0) server_.guests().dismiss(dropped.mapped()->slot());
}

}  // namespace fl::together
