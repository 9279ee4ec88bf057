// A server, a client and a pair of hands on stall.bsp. The head looks east, and the room's floor is the
// player's.
#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "core/console/console.h"
#include "lambdavr/game/avatar/hands/hands.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "support/entities.h"

namespace fl::hands {

constexpr Vec3 kEast{0, 0, 0};
constexpr Vec3 kNorth{0, 90, 0};
constexpr Vec3 kWest{0, 180, 0};
constexpr double kFrameSeconds = 1.0 / 90;

class Rig : public testing::Test {
protected:
    void SetUp() override;
    void start(const Path& data, const std::string& game);
    void startWithLibrary(const std::string& game, const std::string& library);

    // A copy of the map with more entities.
    void loadWith(std::string_view entities);

    // Stops early, and returns true, once `done` holds.
    bool play(double seconds, const std::function<bool()>& done = {});
    void pullTrigger(double seconds = 0.05, uint16_t trigger = abi::button::kAttack);

    // Through the air at an even speed, playing meanwhile.
    void moveHand(input::Side side, Vec3 by, double seconds);

    void standAt(Vec2 place, float floorHeight = 0);
    void putHand(input::Side side, Vec3 inMap, Vec3 viewAngles = kEast);

    server::EntitySummary find(std::string_view name) const { return test::find(*server, name); }
    bool has(std::string_view name) const { return test::lookFor(*server, name).has_value(); }

    const protocol::PlayerState& player() const { return server->snapshot().player; }
    scene::Rig rig() const;
    std::vector<scene::StudioInstance> heldBy(scene::Holder holder) const;
    float strongestPulse(input::Side side) const;

    Path home;
    std::optional<goldsrc::FileSystem> files;
    std::optional<goldsrc::ModelCache> models;
    std::optional<console::Console> console;
    std::unique_ptr<server::Server> server;
    std::unique_ptr<client::Client> client;
    std::optional<Hands> hands;

    float raisedUnits = 0;  // As a seated wearer is.
    avatar::Intent intent;
    input::Input input{.head = {.position = {0, input::kStandingHeightMetres, 0}}};

    // Of the last frame.
    protocol::PlayerCommand sent;
    client::View view;
    std::shared_ptr<scene::Scene> scene;

    std::vector<input::Pulse> pulses;  // All so far.

private:
    int copies_ = 0;
};

}  // namespace fl::hands
