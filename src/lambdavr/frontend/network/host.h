// The host's end of every connection. It listens for as long as it exists. A thread of its own keeps the
// connections alive, so no call waits for the network, and no pause between calls loses a guest.
#pragma once

#include <memory>

#include "lambdavr/frontend/network/description.h"
#include "lambdavr/frontend/network/invitation.h"
#include "lambdavr/frontend/network/router.h"
#include "lambdavr/link/messages/traffic.h"

namespace fl::network {

struct HostOptions {
    std::optional<uint16_t> port;  // Without one: kDefaultPort, or any if that is taken.
    bool takesRequests = true;     // The local network can find the game, and ask to join it.
};

// Someone on the local network who waits for an answer.
struct JoinRequest {
    uint32_t id = 0;
    std::string name;
};

struct Departure {
    link::Peer peer = link::kHost;
    std::string name;
    std::string reason;
};

struct HostNews {
    link::Incoming incoming;
    std::vector<Departure> departures;  // Those of `incoming`, in words.
};

class Host {
public:
    // Throws if the port cannot be had.
    Host(const Description& description, const HostOptions& options);

    // Tells the guests that the host has left.
    ~Host();

    // All since the last call. Each arrival is followed by one departure, whoever ends the connection.
    HostNews poll();

    // At once. What is for a guest who has gone is dropped. One who is dismissed may come again.
    void send(const link::Outgoing& outgoing);

    // For as long as this Host lasts, even with an invitation.
    void sendAway(link::Peer peer);

    std::vector<JoinRequest> requests() const;
    void answer(uint32_t request, bool accepted);

    // Guests learn of a change in order with the reliable packets.
    void describe(const Description& description);

    // Whether the router should let the internet reach this game. At first it is not asked.
    void askRouter(bool wanted);
    RouterStatus router() const;

    // It gains the outside address once the router has agreed. One from before that still holds.
    Invitation invitation() const;

    // Those whose arrival has been polled, and whose departure has not.
    const std::vector<link::Arrival>& guests() const;

    uint16_t port() const;
    ByteCounts byteCounts() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::network
