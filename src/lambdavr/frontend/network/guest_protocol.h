// All that a Guest does, with no socket, thread or clock.
#pragma once

#include "lambdavr/frontend/network/connection.h"
#include "lambdavr/frontend/network/guest.h"

namespace fl::network {

class GuestProtocol {
public:
    GuestProtocol(Invitation invitation, const Identity& identity, std::string_view name, Transmit transmit,
                  double now);
    ~GuestProtocol();

    void receive(const Address& from, ByteSpan datagram, double now);
    void update(double now);

    GuestStatus status() const;
    link::Incoming poll();
    void send(const link::Outgoing& outgoing, double now);

private:
    void receiveOpen(const Address& from, const OpenMessage& message, double now);
    void connect(const Address& host, const Key& sessionKey, double now);
    void suspect(const char* cause, double now);
    void ask(double now);

    Invitation invitation_;
    Identity identity_;
    Introduction introduction_;
    Transmit transmit_;
    std::optional<KeyPair> keys_;  // Until the connection's have been made of them.
    std::optional<Connection> connection_;
    GuestStatus status_;
    double nextAsking_ = 0;
    double deadline_;
    const char* likelyCause_;
};

}  // namespace fl::network
