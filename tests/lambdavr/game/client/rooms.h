// A client with no library, in the four rooms of tests/goldsrc/world/rooms.map. The first spans 256 units to
// each side, and its floor is at 0.
#pragma once

#include <gtest/gtest.h>

#include "core/console/console.h"
#include "lambdavr/game/client/client.h"

namespace fl::client {

// The robot's "rise" lifts its one bone by a unit a frame, its "crouch" holds it 10 units down, and its mouth
// lifts it by up to 8.
enum ModelIndex { kWorld = 1, kSlab, kRobot, kSpark, kAbsentBrush };
enum DecalIndex { kHole, kSign };

constexpr Vec3 kHead{0, 0, 64};

class Rooms : public testing::Test {
protected:
    Rooms();

    // Puts `level_` into the snapshot.
    void publish() { snapshot_.level = std::make_shared<protocol::LevelInfo>(level_); }

    scene::Scene after(double seconds, const scene::Mouths& mouths = {});

    Path data_;
    goldsrc::FileSystem files_{data_, data_ / "home", "valve"};
    goldsrc::ModelCache models_{files_};
    console::Console console_{nullptr};
    std::unique_ptr<Client> ownClient_ = client::makeClient(files_, models_, console_);
    Client& client_ = *ownClient_;
    protocol::LevelInfo level_{
        .models = {"", "maps/rooms.bsp", "*1", "models/robot.mdl", "sprites/spark.spr", "*99"},
        .messageTypes = {{"ScreenFade", 10}}};
    protocol::Snapshot snapshot_{.time = 1};
};

}  // namespace fl::client
