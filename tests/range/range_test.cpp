// The first two maps of the built-in game, and its saves.
#include "core/base/error.h"
#include "range_rig.h"
#include "support/process.h"

namespace fl::range {
namespace {

constexpr PlayerCommand kWalk{.forwardMove = 320};
constexpr Vec3 kNorth{0, 90, 0};
constexpr PlayerCommand kWalkNorth{.viewAngles = kNorth, .forwardMove = 320};
constexpr PlayerCommand kAttackNorth{.viewAngles = kNorth, .buttons = abi::button::kAttack};
constexpr float kGalleryHeight = 128;
constexpr Vec3 kOnTramInRange{980, -530, kGalleryHeight};
constexpr Vec3 kOnTramInYard{20, 6, 0};

// The parameter is the frame rate.
class Range : public RangeRig, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        hertz = GetParam();
        server.loadMap(files.game().startMap);
        play(kStand, 0.2);
    }
};

INSTANTIATE_TEST_SUITE_P(Hertz, Range, testing::Values(72, 144), testing::PrintToStringParamName());

TEST_P(Range, HasEveryFileThatItNames) {
    for (const char* name : {"range", "yard", "works"}) {
        server.loadMap(name);
        const protocol::LevelInfo& level = *server.snapshot().level;
        EXPECT_EQ(std::ranges::count(level.models, "models/robot_arm.mdl"), 1);
        for (const std::string& model : level.models)
            EXPECT_TRUE(model.empty() || model[0] == '*' || !models.load(model)->standIn) << model;
        for (const std::string& sound : level.sounds)
            EXPECT_TRUE(sound.empty() || files.exists("sound/" + sound)) << sound;
        for (const goldsrc::MapTexture& texture : server.map()->textures) {
            EXPECT_EQ(IVec2(texture.image.width, texture.image.height), texture.size) << texture.name;
            EXPECT_NE(texture.image.palette, goldsrc::chequeredImage().palette) << texture.name;
        }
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

TEST_P(Range, TheTramCarriesThePlayerToTheYardAndBack) {
    standAt({1020, 0, kGalleryHeight});
    play({.buttons = abi::button::kUse}, 2);
    standAt(kOnTramInRange);
    play(kStand, 12);
    EXPECT_EQ(map(), "yard");
    EXPECT_EQ(count("func_train"), 1);
    EXPECT_EQ(entity("func_train").origin, Vec3(0));
    EXPECT_LT(glm::distance(feet(), kOnTramInYard), 0.5);

    standAt({0, 140, 0});
    standAt(kOnTramInYard);
    play(kStand, 12);
    EXPECT_EQ(map(), "range");
    EXPECT_LT(glm::distance(feet(), kOnTramInRange), 0.5);
    EXPECT_EQ(server.playerWeapon(), "models/v_wrench.mdl");
    EXPECT_EQ(server.snapshot().lightStyles[32], "m");

    standAt({960, -400, kGalleryHeight});
    standAt(kOnTramInRange);
    play(kStand, 12);
    EXPECT_EQ(map(), "yard");
    EXPECT_EQ(count("weapon_wrench"), 0);
}

TEST_P(Range, TheTunnelCanBeWalkedWhileTheTramStaysBehind) {
    standAt({1200, -536, 112});
    play(kWalk, 6);
    EXPECT_EQ(map(), "yard");
    EXPECT_GT(feet().x, 0);
    EXPECT_EQ(entity("func_train").origin, Vec3(-1792, 0, 0));
}

TEST_P(Range, ASaveOnTheMovingTramGoesOnAsTheGameDid) {
    standAt(kOnTramInRange);
    play(kStand, 2);
    const saves::SavedGame saved = server.save();
    const size_t entities = server.entities().size();
    play(kStand, 4);
    const Vec3 expected = feet();
    ASSERT_EQ(map(), "yard");

    server.load(saved);
    EXPECT_EQ(map(), "range");
    EXPECT_EQ(server.entities().size(), entities);
    play(kStand, 4);
    EXPECT_LT(glm::distance(feet(), expected), 1);
}

TEST_P(Range, TheBoardsGiveWayToTheWrench) {
    server.loadMap("yard");
    play(kWalkNorth, 1);
    EXPECT_LT(feet().y, 200);
    play(kAttackNorth, 0.2);
    EXPECT_EQ(count("func_breakable"), 1);
    play(kAttackNorth, 0.4);
    play(kWalkNorth, 0.5);
    EXPECT_GT(feet().y, 250);
}

TEST_P(Range, TheFarLadderIsOutOfReachUntilTheValveFillsTheBasin) {
    server.loadMap("yard");
    standAt({0, 600, -192});
    play(kWalkNorth, 1);
    EXPECT_LT(play({.viewAngles = kNorth, .forwardMove = 320, .buttons = abi::button::kJump}, 1), -140);
    EXPECT_EQ(player().clientData.waterLevel, 1);

    standAt({-128, 500, -192});
    play({.viewAngles = -kNorth, .forwardMove = 320}, 2.2);
    EXPECT_NEAR(feet().z, 0, 0.1) << "the near ladder leads back";

    const PlayerCommand hold{.viewAngles = kNorth, .buttons = abi::button::kUse};
    standAt({104, 364, 0});
    play(hold, 1);
    play(kStand, 1);
    server.load(server.save());
    EXPECT_EQ(entity("func_water").origin.z, 0);
    play(hold, 0.6);
    standAt({0, 600, -192});
    play(kStand, 5);
    EXPECT_EQ(entity("func_water").origin.z, 144);
    EXPECT_EQ(player().clientData.waterLevel, 2) << "the player floats up with it";
    play({.buttons = abi::button::kDuck}, 0.5);
    EXPECT_EQ(player().clientData.waterLevel, 3);

    play(kStand, 2);
    play(kWalkNorth, 3.5);
    EXPECT_NEAR(feet().z, 128, 0.1);
}

TEST_P(Range, ThreeHitsOpenTheGateToTheWorks) {
    server.loadMap("yard");
    standAt({0, 1000, 128});
    standAt({0, 1064, 128});
    play(kStand, 0.3);
    const auto shootThenRun = [&](float yaw) {
        standAt({0, 1064, 128});
        play({.viewAngles = {0, yaw, 0}, .buttons = abi::button::kAttack}, 0.1);
        play(kStand, 1);
        server.load(server.save());
        standAt({400, 1008, 128});
        play(kWalk, 2);
        return map() == "works";
    };
    EXPECT_FALSE(shootThenRun(45));
    EXPECT_FALSE(shootThenRun(70)) << "a miss";
    EXPECT_FALSE(shootThenRun(90));
    EXPECT_TRUE(shootThenRun(135));
    EXPECT_NEAR(feet().y, 0, 0.1);
    EXPECT_NEAR(feet().z, 0, 0.1);
    EXPECT_EQ(server.playerWeapon(), "models/v_pistol.mdl");
    EXPECT_EQ(count("func_train"), 0);
}

TEST_P(Range, ThePistolReloadsAfterEightShotsAndSwapsWithTheWrench) {
    server.loadMap("yard");
    play(kWalkNorth, 0.5);
    standAt({0, 1000, 128});
    std::string heard;
    while (heard.size() < 10 && server.snapshot().time < 9) {
        server.runFrame({.buttons = abi::button::kAttack}, 1.0 / GetParam());
        for (const protocol::Sound& sound : server.snapshot().happenings.sounds) {
            if (sound.name == "shot.wav" || sound.name == "reload.wav") heard += sound.name[0];
        }
    }
    EXPECT_EQ(heard, "ssssssssrs");
    play({.buttons = abi::button::kAttack2}, 0.1);
    EXPECT_EQ(server.playerWeapon(), "models/v_wrench.mdl");
    console.run("invnext");
    EXPECT_EQ(server.playerWeapon(), "models/v_pistol.mdl");
}

// Adds keys and values, each ending in a zero, to what a save holds of an entity. The last of a key counts.
void addFields(saves::SavedLevel& level, int index, std::initializer_list<std::string> words) {
    Bytes& bytes = level.library.bytes;
    saves::SavedEntity& entity = level.entities[index];
    std::string text(asText(bytes).substr(entity.offset, entity.size));
    for (const std::string& word : words) text += word + '\0';
    entity.offset = static_cast<uint32_t>(bytes.size());
    entity.size = static_cast<uint32_t>(text.size());
    bytes.insert(bytes.end(), asBytes(text).begin(), asBytes(text).end());
}

TEST_P(Range, OnlyThePlayerCountsAsThePlayerWhateverASaveSays) {
    server.loadMap("yard");
    saves::SavedGame saved = server.save();
    const Vec3 wrench = entity("weapon_wrench").origin;
    addFields(saved.levels[0], entity("info_landmark").index,
              {"flags", std::to_string(abi::flag::kClient), "solid", "2", "movetype", "6", "origin",
               fl::format("{} {} {}", wrench.x, wrench.y, wrench.z)});
    server.load(saved);
    play(kStand, 0.1);
    EXPECT_EQ(count("weapon_wrench"), 1);

    saved.levels[0].entities[protocol::kPlayerIndex].className = "info_landmark";
    server.load(saved);
    console.run("lastinv");
    server.runFrame(kAttackNorth, 0.01);
    EXPECT_TRUE(server.snapshot().happenings.messages.empty());
}

TEST_P(Range, ANumberThatIsTooLargeReadsAsZero) {
    saves::SavedGame saved = server.save();
    const Vec3 before = feet();
    addFields(saved.levels[0], protocol::kPlayerIndex, {"velocity", "3e38 nan inf"});
    server.load(saved);
    play(kStand, 0.1);
    EXPECT_LT(glm::distance(feet(), before), 0.1);
}

TEST_P(Range, ASaveThatWouldTakeAnyTimeToLoadIsRefused) {
    saves::SavedGame twice = server.save();
    twice.levels.push_back(twice.levels[0]);
    twice.levels[1].map = "RANGE.bsp";
    EXPECT_THROW(server.load(twice), Error);

    saves::SavedGame shared = server.save();
    saves::SavedLevel& level = shared.levels[0];
    level.library.bytes.resize(1 << 20);
    level.entities.resize(1000, {.className = "light", .size = 1 << 20});
    EXPECT_THROW(server.load(shared), Error);
    EXPECT_EQ(map(), "range");
}

TEST(Maps, AreCompiledFromTheirCurrentSources) {
    const test::Outcome outcome = test::run({test::sourceFolder() / "scripts/maps", "--check"});
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
}

}  // namespace
}  // namespace fl::range
