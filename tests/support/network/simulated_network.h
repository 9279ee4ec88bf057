// A host and its guests with no sockets, in simulated time.
#pragma once

#include <cmath>

#include "lambdavr/frontend/network/guest_protocol.h"
#include "lambdavr/frontend/network/host_protocol.h"
#include "support/network/relay.h"

namespace fl::test {

class SimulatedNetwork {
public:
    static constexpr network::Address kHostAddress{network::kLoopback, network::kDefaultPort};
    static constexpr uint32_t kFarAway = 0xcb007101;  // 203.0.113.1
    static constexpr double kStep = 1.0 / 60;

    double now = 1000;
    Conditions conditions;
    std::vector<DelayLine::Carried> sent;  // Lost or not.
    DelayLine line;
    network::Description description{"Gordon", "valve", "uplink", "Half-Life", false, 4};
    std::optional<network::HostProtocol> host{std::in_place, description, true, senderAt(kHostAddress)};
    std::map<network::Address, network::GuestProtocol> guests;

    network::Transmit senderAt(network::Address from) {
        return [this, from](const network::Address& to, ByteSpan bytes) {
            line.put(sent.emplace_back(DelayLine::Carried{from, to, Bytes(bytes.begin(), bytes.end())}),
                     conditions, now);
        };
    }

    network::Invitation invitation() const {
        network::Invitation made = host->invitation();
        made.addresses = {kHostAddress};
        return made;
    }

    network::GuestProtocol& addGuest(const network::Invitation& invitation,
                                     const network::Identity& identity = {}, uint32_t ip = network::kLoopback,
                                     std::string_view name = "Alyx") {
        const network::Address address{ip, ++lastPort_};
        return guests.try_emplace(address, invitation, identity, name, senderAt(address), now).first->second;
    }

    void deliver() {
        while (const auto carried = line.takeDue(now)) {
            if (carried->to == kHostAddress && host) host->receive(carried->from, carried->bytes, now);
            if (const auto guest = guests.find(carried->to); guest != guests.end())
                guest->second.receive(carried->from, carried->bytes, now);
        }
    }

    void pass(double seconds = kStep) {
        for (long steps = std::lround(seconds / kStep); steps > 0; --steps) {
            now += kStep;
            if (host) host->update(now);
            for (auto& [address, guest] : guests) guest.update(now);
            deliver();
        }
    }

private:
    uint16_t lastPort_ = 0;
};

}  // namespace fl::test
