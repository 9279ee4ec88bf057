// What the game exchanges with other machines. The front end carries it and never reads it, so only the
// confined process parses a stranger's bytes.
#pragma once

#include <string>
#include <vector>

#include "core/base/files.h"

namespace fl::link {

// One connection. A host numbers its guests from 1, and never uses a number again.
using Peer = uint32_t;
constexpr Peer kHost = 0;

// A game that sends more in one packet has failed. A guest that does is disconnected.
constexpr size_t kMaxHostPacketBytes = size_t{4} << 20;
constexpr size_t kMaxUnreliablePacketBytes = 32 << 10;
constexpr size_t kMaxGuestPacketBytes = 1100;

struct Packet {
    Peer peer = kHost;
    bool reliable = false;  // These all arrive, in order. Others may be lost, but never come twice or late.
    Bytes bytes;
};

// A guest who has been admitted.
struct Arrival {
    Peer peer = kHost;
    std::string identity;  // The same whenever that player comes, and nobody else can have it.
    std::string name;
};

// Since the last tick. The game takes the lists in this order.
struct Incoming {
    std::vector<Arrival> arrivals;
    std::vector<Packet> packets;
    std::vector<Peer> departures;
};

// The game wants a connection ended. Both players are told why.
struct Dismissal {
    Peer peer = kHost;
    std::string reason;
};

struct Outgoing {
    std::vector<Packet> packets;
    std::vector<Dismissal> dismissals;
};

// One of those who are playing together.
struct Companion {
    int slot = 0;  // What the command `goto` takes.
    std::string name;
    bool isSelf = false;
    Peer peer = kHost;  // Only a host knows it.
};

}  // namespace fl::link
