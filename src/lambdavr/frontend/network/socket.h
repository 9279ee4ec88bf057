// UDP that never blocks, and the thread that listens to it.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <optional>
#include <thread>

#include "core/base/files.h"
#include "lambdavr/frontend/network/address.h"
#include "lambdavr/frontend/network/description.h"

namespace fl::network {

// It passes through tunnels without being split.
constexpr size_t kMaxDatagramBytes = 1232;

struct Datagram {
    Address from;
    ByteSpan bytes;  // Until the socket's next. Empty if there were too many.
};

class Socket {
public:
    enum class Use { Plain, Broadcasting, SharedPort };

    // Zeros stand for every address and any port. Throws if it cannot be had.
    explicit Socket(Address own = {}, Use use = Use::Plain);

    // What cannot be sent is lost, as it might have been on the way.
    void send(const Address& to, ByteSpan bytes);

    // From one thread.
    std::optional<Datagram> receive();

    int descriptor() const { return descriptor_.get(); }
    uint16_t port() const;
    ByteCounts byteCounts() const { return {sent_, received_}; }

private:
    Descriptor descriptor_;
    std::array<std::byte, kMaxDatagramBytes> buffer_{};
    std::atomic<uint64_t> sent_ = 0;
    std::atomic<uint64_t> received_ = 0;
};

// Seconds on a clock that never goes back.
double secondsNow();

// Calls `receive` as each datagram comes, and `update` every 10 ms however many do.
std::jthread listenTo(std::vector<Socket*> sockets, std::function<void(const Datagram&)> receive,
                      std::function<void()> update);

}  // namespace fl::network
