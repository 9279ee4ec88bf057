// Carries messages between the two processes. Their bytes lie in memory that both have mapped, and a packet
// on a socket says that they are there. The processes take turns, so one place serves both ways.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/files.h"

namespace fl::link {

enum class Activity : uint8_t;

// Where the game process finds what it has been given.
constexpr int kMessageSocket = 3;
constexpr int kMessageMemory = 4;
constexpr int kFileSocket = 5;

enum class MessageKind : uint32_t {
    Start,
    Ready,
    Tick,
    Frame,
    Starting,    // The first from the game, which goes on to load its libraries.
    Unconfined,  // In its place: the kernel cannot confine the process. The text is the cause.
    Failure,     // In place of any answer. The text is the cause.
    Loading,     // Out of turn: the text names a model that the game has begun to read.
};

struct Message {
    MessageKind kind;
    ByteSpan bytes;  // The other process can still change them.
    std::string text;
};

// Two connected sockets that keep packets apart.
std::pair<Descriptor, Descriptor> makeSocketPair();

// For a channel. Its size is sealed, so that neither process can make the other's mapping fault.
Descriptor makeMessageMemory();

class Channel {
public:
    Channel(Descriptor socket, const Descriptor& memory);
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    // If the other end has gone the message is lost. So it is if the socket is full and does not block.
    void send(MessageKind kind, ByteSpan bytes);
    void sendText(MessageKind kind, std::string_view text) const;

    // Waits. Empty once the other end has gone. Throws if what comes is no message.
    std::optional<Message> receive() const;

    int socket() const { return socket_.get(); }

    void setActivity(Activity activity);
    Activity activity() const;

private:
    struct Memory;

    void sendPacket(MessageKind kind, size_t size, std::string_view text) const;

    Descriptor socket_;
    Memory* memory_;
};

}  // namespace fl::link
