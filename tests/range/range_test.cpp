// Plays the built-in game on the real server.
#include <algorithm>

#include <gtest/gtest.h>

#include "console/console.h"
#include "goldsrc/model_cache.h"
#include "server/server.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::range {
namespace {

using protocol::PlayerCommand;

constexpr PlayerCommand kStand{};
constexpr PlayerCommand kWalk{.forwardMove = 320};
constexpr float kStandingHeight = 36;  // Of the origin above the feet.
constexpr float kGalleryHeight = 128;

// The parameter is the frame rate.
class Range : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        server.loadMap(files.game().startMap);
        play(kStand, 0.2);
    }
    void TearDown() override { EXPECT_EQ(server.unfilledSlotsReached(), std::vector<std::string>()); }

    // Returns the highest that the feet got.
    float play(const PlayerCommand& command, double seconds) {
        float highest = feet().z;
        for (long frame = std::lround(seconds * GetParam()); frame > 0; --frame) {
            server.runFrame(command, 1.0 / GetParam());
            highest = std::max(highest, feet().z);
        }
        return highest;
    }

    void standAt(Vec3 place) {
        server.placePlayer(place + Vec3(0, 0, kStandingHeight + 1));
        play(kStand, 0.1);
    }

    const protocol::PlayerState& player() const { return server.snapshot().player; }
    Vec3 feet() const { return player().origin - Vec3(0, 0, kStandingHeight); }

    server::EntitySummary entity(std::string_view className) const {
        for (const server::EntitySummary& candidate : server.entities()) {
            if (candidate.className == className) return candidate;
        }
        ADD_FAILURE() << "there is no " << className;
        return {};
    }

    const goldsrc::FileSystem files{test::buildFolder() / "share/framelight", test::outputFolder(), "range"};
    goldsrc::ModelCache models{files};
    console::Console console{[](std::string_view) { return std::nullopt; }};
    server::Server server{files, models, console};
};

INSTANTIATE_TEST_SUITE_P(Hertz, Range, testing::Values(72, 144), testing::PrintToStringParamName());

TEST_P(Range, HasEveryModelAndTextureThatItNames) {
    const auto& names = server.snapshot().level->models;
    EXPECT_EQ(std::count(names.begin(), names.end(), "models/robot_arm.mdl"), 1);
    for (const std::string& name : names) {
        EXPECT_TRUE(name.empty() || name[0] == '*' || !models.load(name)->standIn) << name;
    }
    for (const goldsrc::MapTexture& texture : server.map()->textures) {
        EXPECT_EQ(IVec2(texture.image.width, texture.image.height), texture.size) << texture.name;
        EXPECT_NE(texture.image.palette, goldsrc::chequeredImage().palette) << texture.name;
    }
}

TEST_P(Range, WalkingStraightOnLeadsThroughTheDoorAndUpTheLift) {
    EXPECT_NEAR(feet().z, 0, 0.1);
    EXPECT_EQ(entity("func_door").origin.z, 0);
    play(kWalk, 2);
    EXPECT_GT(feet().x, 320);
    EXPECT_EQ(entity("func_door").origin.z, 108);

    play(kWalk, 2);
    EXPECT_EQ(player().groundEntity, entity("func_plat").index);
    play(kStand, 5);
    EXPECT_NEAR(feet().z, kGalleryHeight, 0.1);
    EXPECT_EQ(entity("func_door").origin.z, 0);

    play(kWalk, 5);
    EXPECT_NEAR(feet().z, kGalleryHeight, 0.1);
    EXPECT_EQ(player().groundEntity, 0);
    EXPECT_EQ(entity("func_plat").origin.z, 0);
}

TEST_P(Range, TheLiftDoesNotComeDownOnThePlayer) {
    standAt({816, 0, 8});
    play(kStand, 2);
    standAt({756, 0, 0});  // Under its edge, and clear of its sensor.
    play(kStand, 6);
    EXPECT_GT(entity("func_plat").origin.z, 71);
    EXPECT_NEAR(feet().z, 0, 0.1);
}

TEST_P(Range, TheStairsAreClimbedAndDescendedOnFoot) {
    standAt({560, 270, 0});
    play(kWalk, 2);
    EXPECT_NEAR(feet().z, kGalleryHeight, 0.1);
    for (int i = 0; i < 40; ++i) {
        play({.forwardMove = -320}, 0.05);
        ASSERT_EQ(player().groundEntity, 0);
    }
    EXPECT_NEAR(feet().z, 0, 0.1);
}

TEST_P(Range, ThePlayerSlidesAlongAWallIntoACornerAndStops) {
    standAt({-180, 0, 0});
    play({.viewAngles = {0, 160, 0}, .forwardMove = 320}, 3);
    EXPECT_NEAR(feet().x, -240, 0.1);
    EXPECT_NEAR(feet().y, 144, 0.1);
    EXPECT_LT(glm::length(player().clientData.velocity), 1);
}

TEST_P(Range, AHeldJumpRisesOnceBy45Units) {
    const PlayerCommand jump{.buttons = abi::button::kJump};
    EXPECT_NEAR(play(jump, 1), 45, 0.2);
    EXPECT_NEAR(play(jump, 1), 0, 0.1);
}

TEST_P(Range, DuckingLowersTheEyesAndLiftsTheFeetOntoACrate) {
    play({.buttons = abi::button::kDuck}, 0.1);
    EXPECT_NEAR((player().origin + player().viewOffset).z, 30, 0.1);
    play(kStand, 0.1);
    EXPECT_NEAR((player().origin + player().viewOffset).z, 64, 0.1);

    standAt({730, -272, 0});
    play({.forwardMove = 320, .buttons = abi::button::kJump}, 1);
    EXPECT_NEAR(feet().z, 0, 0.1) << "a plain jump is too low";
    play(kStand, 0.1);
    play({.forwardMove = 320, .buttons = abi::button::kJump}, 0.1);
    play({.forwardMove = 320, .buttons = abi::button::kDuck}, 0.6);
    play(kStand, 0.5);
    EXPECT_NEAR(feet().z, 48, 0.1);
}

TEST_P(Range, TheButtonSwitchesTheLightsWhenFacedAndUsed) {
    const auto pressFacing = [&](float yaw) {
        play({.viewAngles = {0, yaw, 0}, .buttons = abi::button::kUse}, 0.1);
        play(kStand, 1);
        return server.snapshot().lightStyles[32];
    };
    standAt({1020, 0, kGalleryHeight});
    EXPECT_EQ(pressFacing(180), "a");
    EXPECT_EQ(pressFacing(0), "m");
    EXPECT_EQ(pressFacing(0), "a");
}

TEST(Maps, AreCompiledFromTheirCurrentSources) {
    const test::Outcome outcome = test::run({test::sourceFolder() / "scripts/maps", "--check"});
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
}

}  // namespace
}  // namespace fl::range
