#include "lambdavr/frontend/network/host.h"

#include <mutex>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/network/host_protocol.h"
#include "lambdavr/frontend/network/socket.h"

namespace fl::network {
namespace {

Socket gameSocket(std::optional<uint16_t> port) {
    try {
        return Socket({0, port.value_or(kDefaultPort)});
    } catch (const Error&) {
        if (port) throw;
        return Socket();
    }
}

}  // namespace

struct Host::Parts {
    Socket socket;
    std::optional<Socket> discovery;
    std::optional<PortMapping> mapping;
    std::vector<link::Arrival> guests;
    std::mutex mutex;  // For the protocol.
    HostProtocol protocol;
    std::jthread listener;

    Parts(const Description& description, const HostOptions& options)
        : socket(gameSocket(options.port)),
          protocol(description, options.takesRequests,
                   [this](const Address& to, ByteSpan datagram) { socket.send(to, datagram); }) {}
};

Host::Host(const Description& description, const HostOptions& options)
    : parts_(std::make_unique<Parts>(description, options)) {
    std::vector sockets{&parts_->socket};
    try {
        if (options.takesRequests)
            sockets.push_back(
                &parts_->discovery.emplace(Address{0, kDiscoveryPort}, Socket::Use::SharedPort));
    } catch (const Error& error) {
        logWarning("the local network will not find this game: {}", error.what());
    }
    const auto receive = [this](const Datagram& datagram) {
        const std::scoped_lock lock(parts_->mutex);
        parts_->protocol.receive(datagram.from, datagram.bytes, secondsNow());
    };
    parts_->listener = listenTo(sockets, receive, [this] {
        const std::scoped_lock lock(parts_->mutex);
        parts_->protocol.update(secondsNow());
    });
}

Host::~Host() {
    parts_->listener = {};
}

HostNews Host::poll() {
    const std::scoped_lock lock(parts_->mutex);
    HostNews news = parts_->protocol.poll();
    for (const link::Arrival& arrival : news.incoming.arrivals) parts_->guests.push_back(arrival);
    for (const link::Peer peer : news.incoming.departures)
        std::erase_if(parts_->guests, [peer](const link::Arrival& guest) { return guest.peer == peer; });
    return news;
}

void Host::send(const link::Outgoing& outgoing) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->protocol.send(outgoing, secondsNow());
}

void Host::sendAway(link::Peer peer) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->protocol.sendAway(peer);
}

std::vector<JoinRequest> Host::requests() const {
    const std::scoped_lock lock(parts_->mutex);
    return parts_->protocol.requests();
}

void Host::answer(uint32_t request, bool accepted) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->protocol.answer(request, accepted, secondsNow());
}

void Host::describe(const Description& description) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->protocol.describe(description);
}

void Host::askRouter(bool wanted) {
    if (!wanted || router().stage == RouterStatus::Stage::Failed) parts_->mapping.reset();
    if (wanted && !parts_->mapping) parts_->mapping.emplace(port());
}

RouterStatus Host::router() const {
    return parts_->mapping ? parts_->mapping->status() : RouterStatus{};
}

Invitation Host::invitation() const {
    Invitation invitation = parts_->protocol.invitation();  // This never changes, so it needs no lock.
    std::vector<Address>& addresses = invitation.addresses;
    if (const RouterStatus status = router(); status.stage == RouterStatus::Stage::Open)
        addresses.push_back(status.outside);
    for (const Interface& own : interfaces()) {
        if (!isLoopback(own.ip) && addresses.size() < kMaxInvitationAddresses)
            addresses.push_back({own.ip, port()});
    }
    if (addresses.empty()) addresses.push_back({kLoopback, port()});
    return invitation;
}

const std::vector<link::Arrival>& Host::guests() const {
    return parts_->guests;
}

uint16_t Host::port() const {
    return parts_->socket.port();
}

ByteCounts Host::byteCounts() const {
    return parts_->socket.byteCounts();
}

}  // namespace fl::network
