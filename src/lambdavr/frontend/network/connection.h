// One end of a connection whose keys have been agreed.
#pragma once

#include "lambdavr/frontend/network/messages.h"
#include "lambdavr/frontend/network/stream.h"

namespace fl::network {

using Transmit = std::function<void(const Address& to, ByteSpan datagram)>;

class Connection {
public:
    Connection(Side side, const KeyPair& own, const Key& other, Address address, Transmit transmit,
               double now);

    // Until then only control messages pass, and ENet sees nothing.
    void openStream(double now);

    // Ignores what is not from the other end. It deals with all but the control messages that it returns.
    std::optional<ControlMessage> receive(ByteSpan datagram, double now);

    void send(const ControlMessage& message);
    void queue(const link::Packet& packet);

    // Unlike one that is sent, it is sure to arrive, and keeps its place among the reliable packets.
    void queue(const ControlMessage& message);

    // Sends what is queued or overdue, and notices silence.
    void update(double now);

    // As far as a message that was queued, which it returns.
    std::optional<ControlMessage> takePackets(link::Peer from, std::vector<link::Packet>& packets);

    // Tells the other end. Only the first reason counts.
    void end(std::string_view reason);

    const std::optional<std::string>& whyEnded() const { return whyEnded_; }
    const Address& address() const { return address_; }

private:
    template <typename Work>
    void endIfItFails(const Work& work);

    Side side_;
    Cipher cipher_;
    Address address_;
    Transmit transmit_;
    double heard_;
    std::optional<Stream> stream_;
    std::optional<std::string> whyEnded_;
};

}  // namespace fl::network
