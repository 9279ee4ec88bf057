#include "lambdavr/link/messages/channel.h"

#include <atomic>
#include <cstddef>
#include <cstring>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/error.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::link {
namespace {

// The largest save, and a frame round it. Only the pages that have been used take memory.
constexpr size_t kMaxMessageBytes = saves::kMaxSaveBytes + (16 << 20);

struct Packet {
    MessageKind kind;
    uint32_t size;
    char text[1024];
};

constexpr size_t kHeaderBytes = offsetof(Packet, text);

}  // namespace

struct Channel::Memory {
    std::atomic<Activity> activity;
    alignas(64) std::byte bytes[kMaxMessageBytes];
};

std::pair<Descriptor, Descriptor> makeSocketPair() {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        fail("cannot make a socket for the game: {}", systemErrorText());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor makeMessageMemory() {
    Descriptor memory(::memfd_create("lambdavr-messages", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!memory || ::ftruncate(memory.get(), kMaxMessageBytes + 64) != 0 ||
        ::fcntl(memory.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)
        fail("cannot make memory to share with the game: {}", systemErrorText());
    return memory;
}

Channel::Channel(Descriptor socket, const Descriptor& memory)
    : socket_(std::move(socket)),
      memory_(static_cast<Memory*>(
          ::mmap(nullptr, sizeof(Memory), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0))) {
    static_assert(sizeof(Memory) == kMaxMessageBytes + 64);
    if (memory_ == MAP_FAILED)
        fail("cannot map the memory that lambdavr and its game share: {}", systemErrorText());
}

Channel::~Channel() {
    ::munmap(memory_, sizeof(Memory));
}

void Channel::send(MessageKind kind, ByteSpan bytes) {
    if (bytes.size() > kMaxMessageBytes)
        fail("a message of {} bytes is over the limit of {}", bytes.size(), kMaxMessageBytes);
    std::memcpy(memory_->bytes, bytes.data(), bytes.size());  // ranges::copy goes byte by byte.
    sendPacket(kind, bytes.size(), {});
}

void Channel::sendText(MessageKind kind, std::string_view text) const {
    sendPacket(kind, 0, text);
}

void Channel::sendPacket(MessageKind kind, size_t size, std::string_view text) const {
    Packet packet{kind, static_cast<uint32_t>(size)};
    ::send(socket_.get(), &packet, kHeaderBytes + text.copy(packet.text, sizeof packet.text), MSG_NOSIGNAL);
}

std::optional<Message> Channel::receive() const {
    Packet packet;
    const ssize_t received = TEMP_FAILURE_RETRY(::read(socket_.get(), &packet, sizeof packet));
    if (received <= 0) return std::nullopt;
    if (std::cmp_less(received, kHeaderBytes) || packet.size > kMaxMessageBytes) fail("it is no message");
    return Message{packet.kind, {memory_->bytes, packet.size}, {packet.text, received - kHeaderBytes}};
}

void Channel::setActivity(Activity activity) {
    memory_->activity.store(activity, std::memory_order_relaxed);
}

Activity Channel::activity() const {
    return memory_->activity.load(std::memory_order_relaxed);
}

}  // namespace fl::link
