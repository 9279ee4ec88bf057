// What two front ends say to each other, apart from the game's packets. docs/developers/network.md has the
// order.
#pragma once

#include <variant>

#include "lambdavr/frontend/network/cipher.h"
#include "lambdavr/frontend/network/description.h"
#include "lambdavr/frontend/network/identity.h"

namespace fl::network {

constexpr uint16_t kVersion = 1;

// The first four never change, so that any two versions can find each other and tell that they differ.
struct Query {
    Secret token{};
};

struct Offer {
    Secret token{};
    Key hostKey{};
    uint8_t players = 0;
    Description description;
};

// `guestKey` is new for each attempt, so it also marks the replies as those to this one.
struct Knock {
    uint16_t version = kVersion;
    Key guestKey{};
};

struct OtherVersion {
    Key guestKey{};
};

struct Cookie {
    Key guestKey{};
    Key tag{};
};

struct Hello {
    Cookie cookie;
};

struct Answer {
    Key guestKey{};
    BoxedKey sessionKey;
};

using OpenMessage = std::variant<Query, Offer, Knock, OtherVersion, Cookie, Hello, Answer>;

struct Introduction {
    Key identity{};
    Signature signature{};  // Of `transcript`.
    std::optional<Secret> secret;
    std::string name;
};

struct Waiting {};

struct Welcome {
    Description description;
};

struct Goodbye {
    std::string reason;
};

// These travel sealed.
using ControlMessage = std::variant<Introduction, Waiting, Welcome, Goodbye>;

// Whether it starts as an OpenMessage does.
bool isOpen(ByteSpan datagram);

// A request is padded to more than the size of its reply, and is refused without that.
Bytes encodeOpen(const OpenMessage& message);
Bytes encodeControl(const ControlMessage& message);

// Empty if it is malformed. All text comes out printable.
std::optional<OpenMessage> decodeOpen(ByteSpan datagram);
std::optional<ControlMessage> decodeControl(ByteSpan bytes);

// What a guest signs. It fits one handshake with one host.
Bytes transcript(const Key& hostKey, const Key& sessionKey, const Key& guestKey);

// The letters that fit, without what is not UTF-8, controls, or what breaks or reverses a line.
std::string printable(std::string_view text, size_t maxBytes);

}  // namespace fl::network
