#include "lambdavr/frontend/network/connection.h"

#include "core/base/error.h"

namespace fl::network {
namespace {

constexpr double kSilenceSeconds = 10;
constexpr int kGoodbyes = 4;  // Nothing stays behind to send it again.

}  // namespace

Connection::Connection(Side side, const KeyPair& own, const Key& other, Address address, Transmit transmit,
                       double now)
    : side_(side),
      cipher_(side, own, other),
      address_(address),
      transmit_(std::move(transmit)),
      heard_(now) {}

template <typename Work>
void Connection::endIfItFails(const Work& work) {
    try {
        if (!whyEnded_) work();
    } catch (const Error& error) {
        end(error.what());
    }
}

void Connection::openStream(double now) {
    const auto transmit = [this](ByteSpan bytes) {
        transmit_(address_, cipher_.seal(Cipher::Content::Stream, bytes));
    };
    endIfItFails([&] { stream_.emplace(side_, transmit, now); });
}

std::optional<ControlMessage> Connection::receive(ByteSpan datagram, double now) {
    const std::optional<Cipher::Opened> opened = cipher_.open(datagram);
    if (!opened) return std::nullopt;
    heard_ = now;
    std::optional<ControlMessage> message;
    endIfItFails([&] {
        if (opened->content == Cipher::Content::Control) {
            message = decodeControl(opened->bytes);
        } else if (stream_) {
            stream_->receive(opened->bytes, now);
        }
    });
    if (!message || !std::holds_alternative<Goodbye>(*message)) return message;
    whyEnded_ = std::get<Goodbye>(*message).reason;
    return std::nullopt;
}

void Connection::send(const ControlMessage& message) {
    if (!whyEnded_) transmit_(address_, cipher_.seal(Cipher::Content::Control, encodeControl(message)));
}

void Connection::queue(const link::Packet& packet) {
    const Stream::Kind kind = packet.reliable ? Stream::Kind::Reliable : Stream::Kind::Unreliable;
    if (stream_) endIfItFails([&] { stream_->queue(kind, packet.bytes); });
}

void Connection::queue(const ControlMessage& message) {
    if (stream_) endIfItFails([&] { stream_->queue(Stream::Kind::Note, encodeControl(message)); });
}

void Connection::update(double now) {
    if (now - heard_ > kSilenceSeconds) end("the connection timed out");
    if (stream_) endIfItFails([&] { stream_->update(now); });
}

std::optional<ControlMessage> Connection::takePackets(link::Peer from, std::vector<link::Packet>& packets) {
    const std::optional<Bytes> note = stream_ ? stream_->takePackets(from, packets) : std::nullopt;
    return note ? decodeControl(*note) : std::nullopt;
}

void Connection::end(std::string_view reason) {
    if (whyEnded_) return;
    for (int copy = 0; copy < kGoodbyes; ++copy) send(Goodbye{std::string(reason)});
    whyEnded_ = printable(reason, kMaxReasonBytes);
}

}  // namespace fl::network
