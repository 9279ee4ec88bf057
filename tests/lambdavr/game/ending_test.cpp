#include "lambdavr/game/ending.h"

#include <gtest/gtest.h>

namespace fl::game {
namespace {

TEST(Ending, ItComesOnceAfterTheLastTitleUnlessAnotherLevelIsLoaded) {
    Ending ending;
    const auto comes = [&](uint32_t serial, double time, std::string_view title = "") {
        protocol::Snapshot snapshot{.time = time};
        snapshot.level = std::make_shared<protocol::LevelInfo>(
            protocol::LevelInfo{.serial = serial, .messageTypes = {{"HudText"}}});
        snapshot.happenings.messages = {
            {abi::message::kFirstUser, {title.data(), title.data() + title.size() + 1}}};
        return ending.comes(snapshot);
    };
    EXPECT_FALSE(comes(1, 1, "END2") || comes(1, 50, "END3") || comes(1, 55));
    EXPECT_TRUE(comes(1, 61));
    EXPECT_FALSE(comes(1, 62) || comes(1, 70, "END3") || comes(2, 90));
}

}  // namespace
}  // namespace fl::game
