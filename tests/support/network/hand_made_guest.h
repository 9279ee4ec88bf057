// A guest that has agreed keys with the host, and can then say anything.
#pragma once

#include "support/network/simulated_network.h"

namespace fl::test {

class HandMadeGuest {
public:
    HandMadeGuest(SimulatedNetwork& net, network::Address address) : net_(net), address_(address) {
        using namespace network;
        const KeyPair keys;
        const Key hostKey = net.invitation().hostKey;
        const auto cookie = std::get<Cookie>(ask(Knock{.guestKey = keys.publicKey}));
        const Key sessionKey = *unboxKey(std::get<Answer>(ask(Hello{cookie})).sessionKey, keys, hostKey);
        cipher_.emplace(Side::Guest, keys, sessionKey);
        const Identity identity;
        introduction = {identity.publicKey(), identity.sign(transcript(hostKey, sessionKey, keys.publicKey)),
                        net.invitation().secret, "Wallace"};
    }

    network::Introduction introduction;  // A true one, which has not been sent.

    void send(network::Cipher::Content content, ByteSpan bytes) {
        net_.host->receive(address_, cipher_->seal(content, bytes), net_.now);
    }

    // If it is admitted, it also answers ENet's call.
    void introduce() {
        using Content = network::Cipher::Content;
        network::Stream stream(
            network::Side::Guest, [this](ByteSpan bytes) { send(Content::Stream, bytes); }, net_.now);
        size_t next = net_.sent.size();
        send(Content::Control, network::encodeControl(introduction));
        for (; next < net_.sent.size(); ++next) {
            const auto opened = cipher_->open(net_.sent[next].bytes);
            if (opened && opened->content == Content::Stream) stream.receive(opened->bytes, net_.now);
        }
    }

private:
    network::OpenMessage ask(const network::OpenMessage& message) {
        net_.host->receive(address_, network::encodeOpen(message), net_.now);
        return network::decodeOpen(net_.sent.back().bytes).value();
    }

    SimulatedNetwork& net_;
    network::Address address_;
    std::optional<network::Cipher> cipher_;
};

// One datagram of ENet's to the host of a HandMadeGuest: the first fragment of a reliable packet, which says
// that `count` fragments make up `size` bytes.
inline Bytes enetFragment(uint16_t number, uint32_t count, uint32_t size, uint32_t content = 1) {
    Bytes bytes;
    const auto add = [&](uint32_t value, int length) {
        while (length-- > 0) bytes.push_back(static_cast<std::byte>(value >> (8 * length)));
    };
    for (const auto& [value, length] : std::initializer_list<std::pair<uint32_t, int>>{{0, 2},
                                                                                       {0x88, 1},
                                                                                       {0, 1},
                                                                                       {number, 2},
                                                                                       {number, 2},
                                                                                       {content, 2},
                                                                                       {count, 4},
                                                                                       {0, 4},
                                                                                       {size, 4},
                                                                                       {0, 4}})
        add(value, length);
    bytes.resize(bytes.size() + content);
    return bytes;
}

}  // namespace fl::test
