// A guest's connection to a host. Like Host it has a thread of its own, and no call waits for the network.
#pragma once

#include <memory>

#include "lambdavr/frontend/network/description.h"
#include "lambdavr/frontend/network/identity.h"
#include "lambdavr/link/messages/traffic.h"

namespace fl::network {

struct GuestStatus {
    enum class Stage { Connecting, Asking, Joined, Ended };

    Stage stage = Stage::Connecting;
    Description description;  // From Joined on.
    std::string reason;       // Why it has Ended.
};

class Guest {
public:
    Guest(const Invitation& invitation, const Identity& identity, std::string_view name);

    // Tells the host that this player has left.
    ~Guest();

    GuestStatus status() const;

    // The host's packets since the last call. The reliable ones wait, however late the call comes. It stops
    // where the host changed its description, and `status` has the new one from then on.
    link::Incoming poll();

    // At once. A dismissal ends the connection, and both sides get its reason.
    void send(const link::Outgoing& outgoing);

    ByteCounts byteCounts() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::network
