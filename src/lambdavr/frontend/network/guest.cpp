#include "lambdavr/frontend/network/guest.h"

#include <mutex>

#include "lambdavr/frontend/network/guest_protocol.h"
#include "lambdavr/frontend/network/socket.h"

namespace fl::network {

struct Guest::Parts {
    Socket socket;
    std::mutex mutex;  // For the protocol.
    GuestProtocol protocol;
    std::jthread listener;

    Parts(const Invitation& invitation, const Identity& identity, std::string_view name)
        : protocol(
              invitation, identity, name,
              [this](const Address& to, ByteSpan datagram) { socket.send(to, datagram); }, secondsNow()) {}
};

Guest::Guest(const Invitation& invitation, const Identity& identity, std::string_view name)
    : parts_(std::make_unique<Parts>(invitation, identity, name)) {
    const auto receive = [this](const Datagram& datagram) {
        const std::scoped_lock lock(parts_->mutex);
        parts_->protocol.receive(datagram.from, datagram.bytes, secondsNow());
    };
    parts_->listener = listenTo({&parts_->socket}, receive, [this] {
        const std::scoped_lock lock(parts_->mutex);
        parts_->protocol.update(secondsNow());
    });
}

Guest::~Guest() {
    parts_->listener = {};
}

GuestStatus Guest::status() const {
    const std::scoped_lock lock(parts_->mutex);
    return parts_->protocol.status();
}

link::Incoming Guest::poll() {
    const std::scoped_lock lock(parts_->mutex);
    return parts_->protocol.poll();
}

void Guest::send(const link::Outgoing& outgoing) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->protocol.send(outgoing, secondsNow());
}

ByteCounts Guest::byteCounts() const {
    return parts_->socket.byteCounts();
}

}  // namespace fl::network
