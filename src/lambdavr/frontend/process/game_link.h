// One run of the game process, in terms of messages that have been checked.
#pragma once

#include <variant>

#include "lambdavr/frontend/process/game_process.h"
#include "lambdavr/link/messages/frame_decoder.h"

namespace fl::frontend {

class GameLink {
public:
    using Answer = std::variant<link::Ready, link::GameFrame>;

    // `files` must outlive it. The first answer is a Ready.
    GameLink(const goldsrc::FileSystem& files, const link::Start& start);

    // It owes an answer, and takes no tick until then.
    bool busy() const { return awaited_.has_value(); }
    void send(const link::Tick& tick);

    // Empty if none has come by then. Throws a GameFailure, after which the link is of no use.
    std::optional<Answer> receive(GameProcess::Clock::time_point deadline);

    const GameProcess& process() const { return process_; }

private:
    std::optional<Answer> read(const link::Message& message);

    GameProcess process_;
    link::FrameDecoder decoder_;
    std::optional<link::MessageKind> awaited_ = link::MessageKind::Ready;
    bool hasSpoken_ = false;
};

}  // namespace fl::frontend
