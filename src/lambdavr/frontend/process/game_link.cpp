#include "lambdavr/frontend/process/game_link.h"

#include "core/base/error.h"
#include "lambdavr/link/messages/encoding.h"

namespace fl::frontend {

using link::MessageKind;

GameLink::GameLink(const goldsrc::FileSystem& files, const link::Start& start)
    : process_(files), decoder_(files) {
    process_.send(MessageKind::Start, link::encode(start));
}

void GameLink::send(const link::Tick& tick) {
    FL_ASSERT(!busy());
    process_.send(MessageKind::Tick, link::encode(tick));
    awaited_ = MessageKind::Frame;
}

std::optional<GameLink::Answer> GameLink::receive(GameProcess::Clock::time_point deadline) {
    try {
        while (const std::optional<link::Message> message = process_.receive(deadline)) {
            if (std::optional<Answer> answer = read(*message)) return answer;
            if (GameProcess::Clock::now() >= deadline) break;
        }
        return std::nullopt;
    } catch (const Error& error) {
        throw GameFailure{.cause = fl::format("sent a message that makes no sense ({})", error.what())};
    }
}

std::optional<GameLink::Answer> GameLink::read(const link::Message& message) {
    // Only the first message is sure to come before any library has run.
    if (!std::exchange(hasSpoken_, true)) {
        if (message.kind == MessageKind::Starting) return std::nullopt;
        if (message.kind == MessageKind::Unconfined)
            throw GameFailure{GameFailure::Kind::Unconfined, message.text};
    }
    if (message.kind == MessageKind::Failure)
        throw GameFailure{GameFailure::Kind::Refusal, message.text, process_.activity()};
    if (message.kind == MessageKind::Loading) {
        decoder_.assets().expect(message.text);
        return std::nullopt;
    }
    if (std::exchange(awaited_, std::nullopt) != message.kind) fail("it is out of turn");
    if (message.kind == MessageKind::Ready) return link::decodeReady(message.bytes);
    return decoder_.decode(message.bytes);
}

}  // namespace fl::frontend
