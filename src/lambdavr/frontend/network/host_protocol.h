// All that a Host does, with no socket, thread or clock.
#pragma once

#include <list>
#include <set>

#include "lambdavr/frontend/network/connection.h"
#include "lambdavr/frontend/network/host.h"

namespace fl::network {

class HostProtocol {
public:
    HostProtocol(const Description& description, bool takesRequests, Transmit transmit);
    ~HostProtocol();

    void receive(const Address& from, ByteSpan datagram, double now);
    void update(double now);

    HostNews poll();
    void send(const link::Outgoing& outgoing, double now);
    void sendAway(link::Peer peer);

    std::vector<JoinRequest> requests() const;
    void answer(uint32_t request, bool accepted, double now);

    void describe(const Description& description);

    // It has no addresses yet.
    Invitation invitation() const { return {{}, keys_.publicKey, secret_}; }

private:
    enum class Stage { Greeted, Asking, Admitted };

    // Someone who has shown that they are at their address.
    struct Visitor {
        std::unique_ptr<Connection> connection;
        Answer answer;
        Key sessionKey{};
        double since = 0;  // When it came to its stage.
        Stage stage = Stage::Greeted;
        Key identity{};
        std::string name;
        uint32_t request = 0;
        link::Peer peer = link::kHost;  // Until its arrival has been polled.

        bool is(Stage wanted) const { return stage == wanted && !connection->whyEnded(); }
    };

    void receiveOpen(const Address& from, const OpenMessage& message, double now);
    Cookie cookieFor(const Address& from, const Key& guestKey, double time) const;
    void greet(const Address& from, const Key& guestKey, double now);
    void meet(Visitor& visitor, const Introduction& introduction, double now);
    void keepWaiting(Visitor& visitor, double now);
    void admit(Visitor& visitor, double now);

    int count(Stage stage, std::optional<uint32_t> ip = {}) const;
    int players() const;

    Description description_;
    bool takesRequests_;
    Transmit transmit_;
    KeyPair keys_;
    Secret secret_ = randomBytes<Secret>();
    Key cookieKey_ = randomBytes<Key>();

    AddressRateLimit openDatagrams_{100, 2000};
    AddressRateLimit queries_{10, 100};
    AddressRateLimit hellos_{20, 200};
    AddressRateLimit introductions_{100, 1000};

    std::list<Visitor> visitors_;  // The oldest first.
    std::set<Key> admitted_;
    std::set<Key> sentAway_;
    uint32_t lastRequest_ = 0;
    link::Peer lastPeer_ = link::kHost;
};

}  // namespace fl::network
