#include "lambdavr/game/ending.h"

#include <algorithm>
#include <utility>

#include "goldsrc/abi/constants.h"

namespace fl::game {
namespace {

bool isLastTitle(const protocol::LevelInfo& level, const protocol::Message& message) {
    const auto type = static_cast<size_t>(message.type - abi::message::kFirstUser);
    return type < level.messageTypes.size() && level.messageTypes[type].name == "HudText" &&
           std::ranges::equal(message.bytes, "END3");
}

}  // namespace

bool Ending::comes(const protocol::Snapshot& snapshot) {
    constexpr double kReadingSeconds = 10;
    if (!snapshot.level) return false;
    if (std::exchange(level_, snapshot.level->serial) != snapshot.level->serial) time_.reset();
    for (const protocol::Message& message : snapshot.happenings.messages) {
        if (isLastTitle(*snapshot.level, message)) time_ = snapshot.time + kReadingSeconds;
    }
    return time_ && snapshot.time >= *time_ && std::exchange(time_, std::nullopt);
}

}  // namespace fl::game
