// A host's side of the protocol. docs/developers/together.md explains it.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "lambdavr/link/messages/traffic.h"
#include "lambdavr/link/saves/sections.h"

namespace fl::server {
class Server;
}

namespace fl::together {

class Connection;

class Host {
public:
    // What a newcomer to the level has missed: its decals, and what is sounding.
    using Surroundings = std::function<saves::Sections()>;

    // `server` must outlive it.
    Host(server::Server& server, std::string game, Surroundings surroundings);
    ~Host();

    // These three come once a frame, in this order. The server's own frame comes before the last.
    void receive(const link::Incoming& incoming);
    void runCommands(double seconds);
    link::Outgoing send(double seconds);

    void dismissAll();
    bool hasGuests() const { return !connections_.empty(); }

    // link::kHost if no guest has it.
    link::Peer peerIn(int slot) const;

private:
    void attempt(link::Peer peer, const std::function<void(Connection&)>& action);
    void drop(link::Peer peer);

    server::Server& server_;
    std::string game_;
    Surroundings surroundings_;
    std::map<link::Peer, std::unique_ptr<Connection>> connections_;
    link::Outgoing outgoing_;
};

}  // namespace fl::together
