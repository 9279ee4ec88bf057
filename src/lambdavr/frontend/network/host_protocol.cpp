#include "lambdavr/frontend/network/host_protocol.h"

#include "core/base/error.h"

namespace fl::network {
namespace {

constexpr double kCookieSeconds = 10;  // One holds for between this and twice as long.
constexpr double kHandshakeSeconds = 5;
constexpr double kRequestSeconds = 120;

constexpr int kMaxHandshakes = 128;
constexpr int kMaxHandshakesOfAnAddress = link::kMaxPlayers;
constexpr int kMaxRequests = 8;
constexpr int kMaxRequestsOfAnAddress = 4;
constexpr size_t kMaxRemembered = 1024;

}  // namespace

HostProtocol::HostProtocol(const Description& description, bool takesRequests, Transmit transmit)
    : takesRequests_(takesRequests), transmit_(std::move(transmit)) {
    describe(description);
}

HostProtocol::~HostProtocol() {
    for (Visitor& visitor : visitors_) visitor.connection->end("the host has left");
}

void HostProtocol::describe(const Description& description) {
    FL_ASSERT(description.maxPlayers >= 1 && description.maxPlayers <= link::kMaxPlayers);
    if (std::exchange(description_, description) == description) return;
    for (Visitor& visitor : visitors_) visitor.connection->queue(Welcome{description_});
}

void HostProtocol::receive(const Address& from, ByteSpan datagram, double now) {
    if (isOpen(datagram)) {
        // Reading one costs more than dropping it, most of all if it is malformed.
        if (!openDatagrams_.allows(from.ip, now)) return;
        if (const std::optional<OpenMessage> message = decodeOpen(datagram)) receiveOpen(from, *message, now);
        return;
    }
    // A connection and a new handshake may share an address. Only one has the key.
    for (Visitor& visitor : visitors_) {
        if (visitor.connection->address() != from) continue;
        if (visitor.stage != Stage::Admitted && !introductions_.allows(from.ip, now)) continue;
        const std::optional<ControlMessage> message = visitor.connection->receive(datagram, now);
        if (!message || !std::holds_alternative<Introduction>(*message)) continue;
        if (visitor.stage == Stage::Greeted) {
            meet(visitor, std::get<Introduction>(*message), now);
        } else if (visitor.stage == Stage::Asking) {
            visitor.connection->send(Waiting{});
        } else if (introductions_.allows(from.ip, now)) {
            visitor.connection->send(Welcome{description_});
        }
    }
}

void HostProtocol::receiveOpen(const Address& from, const OpenMessage& message, double now) {
    const auto reply = [&](const OpenMessage& answer) { transmit_(from, encodeOpen(answer)); };
    if (const auto* query = std::get_if<Query>(&message)) {
        if (takesRequests_ && isPrivate(from.ip) && queries_.allows(from.ip, now) && isLocal(from.ip))
            reply(Offer{query->token, keys_.publicKey, static_cast<uint8_t>(players()), description_});
    } else if (const auto* knock = std::get_if<Knock>(&message)) {
        reply(knock->version == kVersion ? OpenMessage(cookieFor(from, knock->guestKey, now))
                                         : OtherVersion{knock->guestKey});
    } else if (const auto* hello = std::get_if<Hello>(&message)) {
        const Cookie& cookie = hello->cookie;
        const auto isOf = [&](double time) {
            return isSameSecret(cookie.tag, cookieFor(from, cookie.guestKey, time).tag);
        };
        if ((isOf(now) || isOf(now - kCookieSeconds)) && hellos_.allows(from.ip, now))
            greet(from, cookie.guestKey, now);
    }
}

// Only someone at that address gets to see it, and the host keeps nothing.
Cookie HostProtocol::cookieFor(const Address& from, const Key& guestKey, double time) const {
    const std::string subject =
        fl::format("{} {} {}", from.text(), static_cast<int64_t>(time / kCookieSeconds),
                   asText(std::as_bytes(std::span(guestKey))));
    return {guestKey, tagOf(asBytes(subject), cookieKey_)};
}

void HostProtocol::greet(const Address& from, const Key& guestKey, double now) {
    for (const Visitor& visitor : visitors_) {
        if (visitor.connection->address() != from || visitor.answer.guestKey != guestKey) continue;
        if (visitor.is(Stage::Greeted)) transmit_(from, encodeOpen(visitor.answer));
        return;
    }
    if (count(Stage::Greeted, from.ip) >= kMaxHandshakesOfAnAddress) return;
    if (count(Stage::Greeted) >= kMaxHandshakes)
        visitors_.erase(
            std::ranges::find_if(visitors_, [](const Visitor& one) { return one.is(Stage::Greeted); }));

    const KeyPair session;
    const std::optional<BoxedKey> boxed = boxKey(session.publicKey, keys_, guestKey);
    if (!boxed) return;
    visitors_.push_back(
        {.connection = std::make_unique<Connection>(Side::Host, session, guestKey, from, transmit_, now),
         .answer = {guestKey, *boxed},
         .sessionKey = session.publicKey,
         .since = now});
    transmit_(from, encodeOpen(visitors_.back().answer));
}

void HostProtocol::meet(Visitor& visitor, const Introduction& introduction, double now) {
    Connection& connection = *visitor.connection;
    visitor.identity = introduction.identity;
    visitor.name = trim(introduction.name).empty() ? "player" : trim(introduction.name);
    const bool isInvited = introduction.secret && isSameSecret(*introduction.secret, secret_);
    if (!isSignedBy(visitor.identity,
                    transcript(keys_.publicKey, visitor.sessionKey, visitor.answer.guestKey),
                    introduction.signature)) {
        connection.end("your identity is not proved");
    } else if (sentAway_.contains(visitor.identity)) {
        connection.end("the host has sent you away");
    } else if (isInvited || admitted_.contains(visitor.identity)) {
        admit(visitor, now);
    } else if (introduction.secret) {
        connection.end("the invitation is not a true one: ask for a new one");
    } else if (!takesRequests_ || !isLocal(connection.address().ip)) {
        connection.end("this game needs an invitation");
    } else {
        keepWaiting(visitor, now);
    }
}

void HostProtocol::keepWaiting(Visitor& visitor, double now) {
    Connection& connection = *visitor.connection;
    if (players() >= description_.maxPlayers) connection.end("the game is full");
    if (count(Stage::Asking) >= kMaxRequests ||
        count(Stage::Asking, connection.address().ip) >= kMaxRequestsOfAnAddress)
        connection.end("the host has too many requests to answer: try again soon");
    visitor.stage = Stage::Asking;
    visitor.since = now;
    visitor.request = ++lastRequest_;
    connection.send(Waiting{});
}

void HostProtocol::admit(Visitor& visitor, double now) {
    for (Visitor& other : visitors_) {
        if (&other != &visitor && other.stage != Stage::Greeted && other.identity == visitor.identity)
            other.connection->end("the same player has joined again");
    }
    if (players() >= description_.maxPlayers) {
        visitor.connection->end("the game is full");
        return;
    }
    if (admitted_.size() < kMaxRemembered) admitted_.insert(visitor.identity);
    visitor.stage = Stage::Admitted;
    visitor.connection->send(Welcome{description_});
    visitor.connection->openStream(now);
}

void HostProtocol::update(double now) {
    for (Visitor& visitor : visitors_) {
        if (visitor.stage == Stage::Asking && now - visitor.since > kRequestSeconds)
            visitor.connection->end("the host has not answered your request");
        visitor.connection->update(now);
    }
    // One that the game knows of stays until its departure has been polled.
    visitors_.remove_if([now](const Visitor& visitor) {
        const bool isLate = visitor.stage == Stage::Greeted && now - visitor.since > kHandshakeSeconds;
        return visitor.peer == link::kHost && (isLate || visitor.connection->whyEnded());
    });
}

HostNews HostProtocol::poll() {
    HostNews news;
    visitors_.remove_if([&](Visitor& visitor) {
        if (visitor.peer == link::kHost) return false;
        visitor.connection->takePackets(visitor.peer, news.incoming.packets);
        if (!visitor.connection->whyEnded()) return false;
        news.incoming.departures.push_back(visitor.peer);
        news.departures.push_back({visitor.peer, visitor.name, *visitor.connection->whyEnded()});
        return true;
    });
    // The game takes arrivals first, and a newcomer may need the place or the identity of one who has left.
    if (!news.departures.empty()) return news;
    for (Visitor& visitor : visitors_) {
        if (!visitor.is(Stage::Admitted) || visitor.peer != link::kHost) continue;
        visitor.peer = ++lastPeer_;
        news.incoming.arrivals.push_back({visitor.peer, identityText(visitor.identity), visitor.name});
    }
    return news;
}

void HostProtocol::send(const link::Outgoing& outgoing, double now) {
    for (Visitor& visitor : visitors_) {
        if (visitor.peer == link::kHost) continue;
        for (const link::Packet& packet : outgoing.packets) {
            if (packet.peer == visitor.peer) visitor.connection->queue(packet);
        }
        if (!outgoing.packets.empty()) visitor.connection->update(now);
        for (const link::Dismissal& dismissal : outgoing.dismissals) {
            if (dismissal.peer == visitor.peer) visitor.connection->end(dismissal.reason);
        }
    }
}

void HostProtocol::sendAway(link::Peer peer) {
    const auto visitor = std::ranges::find(visitors_, peer, &Visitor::peer);
    if (peer == link::kHost || visitor == visitors_.end()) return;
    sentAway_.insert(visitor->identity);
    for (Visitor& same : visitors_) {
        if (same.identity == visitor->identity) same.connection->end("the host has sent you away");
    }
}

std::vector<JoinRequest> HostProtocol::requests() const {
    std::vector<JoinRequest> waiting;
    for (const Visitor& visitor : visitors_) {
        if (visitor.is(Stage::Asking)) waiting.push_back({visitor.request, visitor.name});
    }
    return waiting;
}

void HostProtocol::answer(uint32_t request, bool accepted, double now) {
    const auto visitor = std::ranges::find(visitors_, request, &Visitor::request);
    if (visitor == visitors_.end() || !visitor->is(Stage::Asking)) return;
    if (accepted) {
        admit(*visitor, now);
    } else {
        visitor->connection->end("the host has declined your request");
    }
}

int HostProtocol::count(Stage stage, std::optional<uint32_t> ip) const {
    return static_cast<int>(std::ranges::count_if(visitors_, [&](const Visitor& visitor) {
        return visitor.is(stage) && (!ip || visitor.connection->address().ip == *ip);
    }));
}

int HostProtocol::players() const {
    return count(Stage::Admitted) + (description_.hostPlays ? 1 : 0);
}

}  // namespace fl::network
