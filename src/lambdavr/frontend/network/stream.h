// Packets over datagrams, by ENet: resending, ordering and fragments.
//
// ENet's own headers carry no proof, and anyone who can forge one can end a connection. So it is kept off the
// network: its socket is one of a local pair, and whole datagrams are sealed and opened at the other.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "lambdavr/frontend/network/cipher.h"
#include "lambdavr/frontend/network/rate_limit.h"
#include "lambdavr/link/messages/traffic.h"

namespace fl::network {

// A function that throws has found a reason to end the connection.
class Stream {
public:
    Stream(Side side, std::function<void(ByteSpan datagram)> transmit, double now);
    ~Stream();

    // A note is a reliable packet for the front end itself.
    enum class Kind : uint8_t { Unreliable, Reliable, Note };

    // It goes out at the next `update`, in one datagram with any others.
    void queue(Kind kind, ByteSpan bytes);

    void receive(ByteSpan datagram, double now);
    void update(double now);

    // Adds those that have come: the reliable ones, and then the newest of the others. At a note it stops,
    // and returns that.
    std::optional<Bytes> takePackets(link::Peer from, std::vector<link::Packet>& packets);

private:
    struct Enet;

    void serviceEnet(double now);
    void keep(bool reliable, ByteSpan bytes, double now);

    Side side_;
    std::function<void(ByteSpan)> transmit_;
    size_t unsentBytes_ = 0;  // ENet's packets count themselves out of it, so it outlives them.
    std::unique_ptr<Enet> enet_;
    std::deque<Bytes> reliable_;  // Each ends with its Kind.
    size_t reliableBytes_ = 0;
    std::deque<Bytes> unreliable_;
    RateLimit guestDatagrams_{2000};  // Most are acknowledgements of a level.
    RateLimit guestPackets_{250};
};

}  // namespace fl::network
