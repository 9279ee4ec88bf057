#include "lambdavr/frontend/network/guest_protocol.h"

namespace fl::network {
namespace {

using Stage = GuestStatus::Stage;

constexpr double kAskingInterval = 0.25;
constexpr double kPatienceSeconds = 8;
constexpr double kPatienceAfterRefusal = 1;

}  // namespace

GuestProtocol::GuestProtocol(Invitation invitation, const Identity& identity, std::string_view name,
                             Transmit transmit, double now)
    : invitation_(std::move(invitation)),
      identity_(identity),
      introduction_{identity.publicKey(), {}, invitation_.secret, std::string(name)},
      transmit_(std::move(transmit)),
      keys_(std::in_place),
      deadline_(now + kPatienceSeconds),
      likelyCause_(
          "the host does not answer: its game may have ended, or a router or firewall is in the way") {
    ask(now);
}

GuestProtocol::~GuestProtocol() {
    if (connection_) connection_->end("left the game");
}

void GuestProtocol::receive(const Address& from, ByteSpan datagram, double now) {
    if (status_.stage == Stage::Ended) return;
    if (!connection_) {
        if (const std::optional<OpenMessage> open = decodeOpen(datagram)) receiveOpen(from, *open, now);
    } else if (const auto message = connection_->receive(datagram, now);
               message && status_.stage != Stage::Joined) {
        if (std::holds_alternative<Waiting>(*message)) status_.stage = Stage::Asking;
        if (const auto* welcome = std::get_if<Welcome>(&*message))
            status_ = {Stage::Joined, welcome->description, {}};
    }
}

// A host with several addresses may reply from another than the one that was asked.
void GuestProtocol::receiveOpen(const Address& from, const OpenMessage& message, double now) {
    const auto isOurs = [this](const auto* reply) { return reply && reply->guestKey == keys_->publicKey; };
    if (const auto* cookie = std::get_if<Cookie>(&message); isOurs(cookie)) {
        transmit_(from, encodeOpen(Hello{*cookie}));
    } else if (isOurs(std::get_if<OtherVersion>(&message))) {
        suspect("the host has another version of lambdavr: you both need the same", now);
    } else if (const auto* answer = std::get_if<Answer>(&message); isOurs(answer)) {
        if (const std::optional<Key> key = unboxKey(answer->sessionKey, *keys_, invitation_.hostKey)) {
            connect(from, *key, now);
        } else {
            suspect("the invitation is not for the game that is hosted there now: ask for a new one", now);
        }
    }
}

void GuestProtocol::connect(const Address& host, const Key& sessionKey, double now) {
    connection_.emplace(Side::Guest, *keys_, sessionKey, host, transmit_, now);
    connection_->openStream(now);
    introduction_.signature = identity_.sign(transcript(invitation_.hostKey, sessionKey, keys_->publicKey));
    keys_.reset();
    ask(now);
}

// A private address of the host's may be somebody else's here, so the other addresses still get their time.
void GuestProtocol::suspect(const char* cause, double now) {
    likelyCause_ = cause;
    deadline_ = std::min(deadline_, now + kPatienceAfterRefusal);
}

void GuestProtocol::ask(double now) {
    nextAsking_ = now + kAskingInterval;
    if (connection_) {
        connection_->send(introduction_);
        return;
    }
    for (const Address& address : invitation_.addresses)
        transmit_(address, encodeOpen(Knock{.guestKey = keys_->publicKey}));
}

void GuestProtocol::update(double now) {
    if (connection_) {
        connection_->update(now);
    } else if (status_.stage != Stage::Ended && now > deadline_) {
        status_ = {Stage::Ended, {}, likelyCause_};
    }
    if (status_.stage < Stage::Joined && now >= nextAsking_) ask(now);
}

GuestStatus GuestProtocol::status() const {
    if (connection_ && connection_->whyEnded())
        return {Stage::Ended, status_.description, *connection_->whyEnded()};
    return status_;
}

link::Incoming GuestProtocol::poll() {
    link::Incoming incoming;
    if (status_.stage != Stage::Joined) return incoming;
    const std::optional<ControlMessage> news = connection_->takePackets(link::kHost, incoming.packets);
    if (const auto* welcome = news ? std::get_if<Welcome>(&*news) : nullptr)
        status_.description = welcome->description;
    return incoming;
}

void GuestProtocol::send(const link::Outgoing& outgoing, double now) {
    if (!connection_) return;
    for (const link::Packet& packet : outgoing.packets) connection_->queue(packet);
    if (!outgoing.packets.empty()) connection_->update(now);
    for (const link::Dismissal& dismissal : outgoing.dismissals) connection_->end(dismissal.reason);
}

}  // namespace fl::network
