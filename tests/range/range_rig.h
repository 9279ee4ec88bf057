// The built-in game on the real server.
#pragma once

#include <algorithm>

#include <gtest/gtest.h>

#include "core/console/console.h"
#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/server/server.h"
#include "support/entities.h"
#include "support/places.h"

namespace fl::range {

using protocol::PlayerCommand;

constexpr PlayerCommand kStand{};
constexpr float kStandingHeight = 36;  // Of the origin above the feet.

class RangeRig : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(server.unfilledSlotsReached(), std::vector<std::string>()); }

    // Returns the highest that the feet got.
    float play(const PlayerCommand& command, double seconds) {
        float highest = feet().z;
        for (long frame = std::lround(seconds * hertz); frame > 0; --frame) {
            server.runFrame(command, 1.0 / hertz);
            obeyRequest();
            highest = std::max(highest, feet().z);
        }
        return highest;
    }

    void obeyRequest() {
        const std::optional<server::Request> request = server.takeRequest();
        if (request && request->kind == server::Request::Kind::ChangeLevel)
            server.changeLevel(request->map, request->landmark);
        ended |= request && request->kind == server::Request::Kind::EndGame;
    }

    void standAt(Vec3 place) {
        server.placePlayer(place + Vec3(0, 0, kStandingHeight + 1));
        play(kStand, 0.1);
    }

    const protocol::PlayerState& player() const { return server.snapshot().player; }
    Vec3 feet() const { return player().origin - Vec3(0, 0, kStandingHeight); }
    std::string map() const { return server.snapshot().level->mapName; }

    int count(std::string_view className) const {
        return static_cast<int>(
            std::ranges::count(server.entities(), className, &server::EntitySummary::className));
    }

    server::EntitySummary entity(std::string_view className) const { return test::find(server, className); }

    const goldsrc::FileSystem files{test::buildFolder() / "share/framelight", test::outputFolder(), "range"};
    goldsrc::ModelCache models{files};
    console::Console console{[](std::string_view) { return std::nullopt; }};
    std::unique_ptr<server::Server> ownServer = server::makeServer(files, models, console);
    server::Server& server = *ownServer;
    int hertz = 90;
    bool ended = false;
};

}  // namespace fl::range
