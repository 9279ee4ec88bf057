#include "lambdavr/frontend/network/socket.h"

#include <chrono>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include "core/base/error.h"

namespace fl::network {
namespace {

constexpr int kUpdateMilliseconds = 10;
constexpr int kDatagramsInATurn = 64;
constexpr int kBufferBytes = 2 << 20;  // The system may allow less.

sockaddr_in systemAddress(const Address& address) {
    return {.sin_family = AF_INET,
            .sin_port = htons(address.port),
            .sin_addr = {htonl(address.ip)},
            .sin_zero = {}};
}

}  // namespace

Socket::Socket(Address own, Use use)
    : descriptor_(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (!descriptor_) fail("cannot use the network: {}", systemErrorText());
    const auto set = [&](int option, int value) {
        ::setsockopt(descriptor(), SOL_SOCKET, option, &value, sizeof value);
    };
    set(SO_RCVBUF, kBufferBytes);
    set(SO_SNDBUF, kBufferBytes);
    if (use == Use::Broadcasting) set(SO_BROADCAST, 1);
    if (use == Use::SharedPort) set(SO_REUSEADDR, 1);
    const sockaddr_in address = systemAddress(own);
    if (::bind(descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        fail("cannot listen on port {}: {}", own.port, systemErrorText());
}

void Socket::send(const Address& to, ByteSpan bytes) {
    const sockaddr_in address = systemAddress(to);
    const ssize_t count = ::sendto(descriptor(), bytes.data(), bytes.size(), 0,
                                   reinterpret_cast<const sockaddr*>(&address), sizeof address);
    if (count > 0) sent_ += count;
}

std::optional<Datagram> Socket::receive() {
    sockaddr_in from{};
    socklen_t size = sizeof from;
    const ssize_t count = ::recvfrom(descriptor(), buffer_.data(), buffer_.size(), MSG_TRUNC,
                                     reinterpret_cast<sockaddr*>(&from), &size);
    if (count < 0) return std::nullopt;
    received_ += count;
    return Datagram{{ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)},
                    std::span(buffer_).first(std::cmp_greater(count, buffer_.size()) ? 0 : count)};
}

uint16_t Socket::port() const {
    sockaddr_in own{};
    socklen_t size = sizeof own;
    ::getsockname(descriptor(), reinterpret_cast<sockaddr*>(&own), &size);
    return ntohs(own.sin_port);
}

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::jthread listenTo(std::vector<Socket*> sockets, std::function<void(const Datagram&)> receive,
                      std::function<void()> update) {
    return std::jthread([sockets = std::move(sockets), receive = std::move(receive),
                         update = std::move(update)](const std::stop_token& stop) {
        std::vector<pollfd> watched;
        watched.reserve(sockets.size());
        for (const Socket* socket : sockets) watched.push_back({socket->descriptor(), POLLIN, 0});
        for (double due = 0; !stop.stop_requested();) {
            ::poll(watched.data(), watched.size(), kUpdateMilliseconds);
            for (Socket* socket : sockets) {
                for (int count = 0; count < kDatagramsInATurn; ++count) {
                    const std::optional<Datagram> datagram = socket->receive();
                    if (!datagram) break;
                    receive(*datagram);
                }
            }
            if (secondsNow() < due) continue;
            due = secondsNow() + kUpdateMilliseconds / 1000.0;
            update();
        }
    });
}

}  // namespace fl::network
