#include "lambdavr/frontend/network/stream.h"

#include <mutex>

#include <enet/enet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/error.h"

namespace fl::network {
namespace {

// Apart, so that a lost reliable packet does not hold up the others.
constexpr uint8_t kReliableChannel = 0;
constexpr uint8_t kUnreliableChannel = 1;
constexpr size_t kChannels = 2;

constexpr uint32_t kMtu = 1200;
constexpr uint32_t kPingMilliseconds = 1000;
constexpr uint32_t kTimeoutMilliseconds = 30'000;  // Connection's comes first.
constexpr ENetAddress kOtherSide{1, 1};

constexpr size_t kMaxKeptUnreliable = 128;
constexpr size_t kBytesOfBookkeeping = 256;  // Counted for each packet, so that empty ones add up too.
constexpr size_t kMaxUnsentBytes = 16 << 20;

void checkSize(Side sender, bool reliable, size_t size) {
    const size_t hostLimit = reliable ? link::kMaxHostPacketBytes : link::kMaxUnreliablePacketBytes;
    if (size > (sender == Side::Host ? hostLimit : link::kMaxGuestPacketBytes))
        fail("the game sent a packet that is too large");
}

// Both for what ENet is still putting together, and for what has not been taken.
size_t maxKeptBytes(Side side) {
    return side == Side::Host ? 256 << 10 : 32 << 20;
}

// ENet's own limit leaves out its records and its lists of fragments, whose size the sender chooses.
size_t bytesWaitingIn(ENetPeer& peer) {
    size_t bytes = 0;
    for (ENetChannel& channel : std::span(peer.channels, peer.channelCount)) {
        for (ENetList* list : {&channel.incomingReliableCommands, &channel.incomingUnreliableCommands}) {
            for (ENetListNode* node = enet_list_begin(list); node != enet_list_end(list); node = node->next)
                bytes +=
                    kBytesOfBookkeeping + reinterpret_cast<ENetIncomingCommand*>(node)->fragmentCount / 8;
        }
    }
    return bytes + peer.totalWaitingData;
}

// ENet has one clock for the process, which would follow the time of day. It is set to ours for each use.
std::unique_lock<std::mutex> holdClockAt(double now) {
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    enet_time_set(static_cast<uint32_t>(static_cast<uint64_t>(now * 1000)));
    return lock;
}

using OwnedPacket = std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)>;

}  // namespace

struct Stream::Enet {
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host{
        enet_host_create(nullptr, 1, kChannels, 0, 0), enet_host_destroy};
    Descriptor pair;
    bool isConnected = false;
    std::vector<OwnedPacket> queued;  // ENet takes none until it has connected.

    ENetPeer& peer() const { return host->peers[0]; }
};

Stream::Stream(Side side, std::function<void(ByteSpan)> transmit, double now)
    : side_(side), transmit_(std::move(transmit)), enet_(std::make_unique<Enet>()) {
    // This type ignores the address that ENet sends to.
    int ends[2];
    if (!enet_->host || ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0)
        fail("cannot make a connection: {}", systemErrorText());
    ENetHost& host = *enet_->host;
    ::close(std::exchange(host.socket, ends[0]));
    enet_->pair = Descriptor(ends[1]);
    enet_socket_set_option(host.socket, ENET_SOCKOPT_SNDBUF, ENET_HOST_SEND_BUFFER_SIZE);
    host.intercept = [](ENetHost* receiver, ENetEvent*) {
        receiver->receivedAddress = kOtherSide;
        return 0;
    };
    host.maximumPacketSize = link::kMaxHostPacketBytes + sizeof(Kind);
    if (side == Side::Guest) return;

    // The guest takes these over. The throttle would drop packets whenever the delay rose.
    enet_->peer().mtu = kMtu;
    enet_->peer().packetThrottleDeceleration = 0;
    enet_host_connect(&host, &kOtherSide, kChannels, 0);
    update(now);
}

Stream::~Stream() = default;

void Stream::queue(Kind kind, ByteSpan bytes) {
    const bool reliable = kind != Kind::Unreliable;
    checkSize(side_, reliable, bytes.size());
    if (!enet_->isConnected && !reliable) return;
    const size_t size = bytes.size() + (reliable ? sizeof kind : 0);
    unsentBytes_ += size + kBytesOfBookkeeping;
    if (unsentBytes_ > kMaxUnsentBytes) fail("the connection is too slow");

    ENetPacket* copy = enet_packet_create(
        nullptr, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(copy->data));
    if (reliable) copy->data[bytes.size()] = static_cast<uint8_t>(kind);
    copy->userData = &unsentBytes_;
    copy->freeCallback = [](ENetPacket* gone) {
        *static_cast<size_t*>(gone->userData) -= gone->dataLength + kBytesOfBookkeeping;
    };
    enet_->queued.emplace_back(copy, enet_packet_destroy);
}

void Stream::receive(ByteSpan datagram, double now) {
    if (side_ == Side::Host && !guestDatagrams_.allows(now)) return;
    ::send(enet_->pair.get(), datagram.data(), datagram.size(), MSG_NOSIGNAL);
    update(now);
    if (bytesWaitingIn(enet_->peer()) > maxKeptBytes(side_)) fail("too much was sent at once");
}

void Stream::update(double now) {
    serviceEnet(now);
    if (enet_->isConnected && !enet_->queued.empty()) {
        for (OwnedPacket& packet : std::exchange(enet_->queued, {})) {
            const bool reliable = (packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0;
            ENetPacket* given = packet.release();
            if (enet_peer_send(&enet_->peer(), reliable ? kReliableChannel : kUnreliableChannel, given) != 0)
                enet_packet_destroy(given);
        }
        serviceEnet(now);
    }
    std::array<std::byte, kMtu> datagram;
    for (;;) {
        const ssize_t size = ::recv(enet_->pair.get(), datagram.data(), datagram.size(), 0);
        if (size <= 0) break;
        transmit_(std::span(datagram).first(size));
    }
}

void Stream::serviceEnet(double now) {
    const std::unique_lock clock = holdClockAt(now);
    for (ENetEvent event; enet_host_service(enet_->host.get(), &event, 0) > 0;) {
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) fail("the connection broke");
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_->isConnected = true;
            enet_peer_ping_interval(event.peer, kPingMilliseconds);
            enet_peer_timeout(event.peer, 0, kTimeoutMilliseconds, kTimeoutMilliseconds);
        } else {
            const OwnedPacket packet(event.packet, enet_packet_destroy);
            keep(event.channelID == kReliableChannel,
                 std::as_bytes(std::span(packet->data, packet->dataLength)), now);
        }
    }
}

void Stream::keep(bool reliable, ByteSpan bytes, double now) {
    if (reliable && bytes.empty()) fail("the connection broke");
    checkSize(side_ == Side::Host ? Side::Guest : Side::Host, reliable,
              bytes.size() - (reliable ? sizeof(Kind) : 0));
    const bool isTooSoon = side_ == Side::Host && !guestPackets_.allows(now);
    if (reliable) {
        reliableBytes_ += bytes.size() + kBytesOfBookkeeping;
        if (isTooSoon || reliableBytes_ > maxKeptBytes(side_)) fail("too much was sent at once");
        reliable_.emplace_back(bytes.begin(), bytes.end());
    } else if (!isTooSoon) {
        if (unreliable_.size() == kMaxKeptUnreliable) unreliable_.pop_front();
        unreliable_.emplace_back(bytes.begin(), bytes.end());
    }
}

std::optional<Bytes> Stream::takePackets(link::Peer from, std::vector<link::Packet>& packets) {
    while (!reliable_.empty()) {
        Bytes bytes = std::move(reliable_.front());
        reliable_.pop_front();
        reliableBytes_ -= bytes.size() + kBytesOfBookkeeping;
        const auto kind = static_cast<Kind>(bytes.back());
        bytes.pop_back();
        if (kind == Kind::Note) return bytes;
        packets.push_back({from, true, std::move(bytes)});
    }
    for (Bytes& bytes : unreliable_) packets.push_back({from, false, std::move(bytes)});
    unreliable_.clear();
    return std::nullopt;
}

}  // namespace fl::network
