// A bad connection between guests and a host.
#pragma once

#include <map>
#include <mutex>
#include <random>

#include "lambdavr/frontend/network/invitation.h"
#include "lambdavr/frontend/network/socket.h"

namespace fl::test {

// Of each direction.
struct Conditions {
    double delaySeconds = 0;
    double jitterSeconds = 0;  // Either way, for each datagram alone, so they overtake each other.
    double loss = 0;           // From 0 to 1.
};

// Datagrams on their way, with time as an argument.
class DelayLine {
public:
    struct Carried {
        network::Address from;
        network::Address to;
        Bytes bytes;
    };

    explicit DelayLine(uint32_t seed = 1) : random_(seed) {}

    void put(Carried carried, const Conditions& conditions, double now);
    std::optional<Carried> takeDue(double now);

private:
    std::mt19937 random_;
    std::multimap<double, Carried> waiting_;
};

// On a thread of its own, for any number of guests. Enter a private network first.
class Relay {
public:
    // `host` is an invitation's text, or a line that holds it.
    Relay(std::string_view host, const Conditions& conditions, uint32_t seed = 1);

    // The same, but through this relay.
    std::string invitation() const;

    // A loss of 1 cuts the line.
    void change(const Conditions& conditions);

    // UDP payload, with what was then lost.
    uint64_t bytesUp() const { return bytesUp_; }
    uint64_t bytesDown() const { return bytesDown_; }

private:
    void carry();

    network::Invitation host_;
    std::mutex mutex_;  // For the conditions.
    Conditions conditions_;
    DelayLine line_;
    network::Socket forGuests_;
    std::map<network::Address, network::Socket> forHost_;  // One for each guest.
    std::atomic<uint64_t> bytesUp_ = 0;
    std::atomic<uint64_t> bytesDown_ = 0;
    std::jthread thread_;
};

}  // namespace fl::test
