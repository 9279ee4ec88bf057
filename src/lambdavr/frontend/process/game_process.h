// The game's process, as seen from outside: its start, its messages, its output and its end.
#pragma once

#include <chrono>

#include "lambdavr/frontend/process/file_broker.h"
#include "lambdavr/link/messages/channel.h"

namespace fl::frontend {

// The process is over, and not by our wish.
struct GameFailure {
    enum class Kind { Fault, Refusal, Unconfined };

    Kind kind = Kind::Fault;
    std::string cause;  // Of a fault, it goes on from "the game": "crashed (SIGSEGV)". The others are whole.
    link::Activity activity{};
};

class GameProcess {
public:
    using Clock = std::chrono::steady_clock;

    // It dies with this object, and with the calling thread. Throws if it cannot be started.
    explicit GameProcess(const goldsrc::FileSystem& files);
    GameProcess(const GameProcess&) = delete;
    GameProcess& operator=(const GameProcess&) = delete;
    ~GameProcess();

    void send(link::MessageKind kind, ByteSpan bytes);

    // Empty if none has come by then. Meanwhile what the game prints goes to the log. Throws a GameFailure if
    // the process ends, or has kept us waiting too long since the last `send`.
    std::optional<link::Message> receive(Clock::time_point deadline);

    // Since the last `send`. Time for which we ourselves were stopped does not count.
    Clock::duration waited() const { return waited_; }

    link::Activity activity() const { return channel_->activity(); }
    int id() const { return id_; }

private:
    bool relayOutput();
    int end(std::chrono::milliseconds grace);

    std::optional<link::Channel> channel_;
    std::optional<FileBroker> broker_;
    Descriptor output_;
    std::string unfinishedLine_;
    int id_ = 0;  // 0 once it has ended.
    Clock::duration waited_{};
    Clock::time_point lastLook_;
};

}  // namespace fl::frontend
