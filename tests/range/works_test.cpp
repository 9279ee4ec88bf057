// The third map of the built-in game: its robots, items, torch and voice.
#include "goldsrc/world/angles.h"
#include "range_rig.h"

namespace fl::range {
namespace {

namespace button = abi::button;

constexpr Vec3 kStoreDoor{890, 0, 0};

class Works : public RangeRig {
protected:
    void SetUp() override {
        console.addCommand("autosave", [this](const console::Command&) { ++checkpoints; });
        start(2);
    }

    void start(int skill) {
        console.cvars().set("skill", static_cast<float>(skill));
        server.loadMap("works");
        play(kStand, 0.5);
    }

    float health() const { return player().clientData.health; }

    std::vector<server::EntitySummary> robots(std::string_view wave) const {
        std::vector<server::EntitySummary> found = server.entities();
        std::erase_if(found, [&](const server::EntitySummary& entity) {
            return entity.targetName != wave || !entity.className.starts_with("monster_") ||
                   entity.health <= 0;
        });
        return found;
    }

    Vec3 anglesTo(Vec3 place) const {
        return world::anglesOf(place - player().origin - player().viewOffset) * Vec3(-1, 1, 1);
    }

    void walk(std::initializer_list<Vec2> places) {
        if (HasFailure()) return;
        for (const Vec2& place : places) {
            for (int frame = 0; frame < 8 * hertz && glm::distance(Vec2(feet()), place) > 12; ++frame)
                play({.viewAngles = anglesTo({place, 64}), .forwardMove = 200}, 1.0 / hertz);
            ASSERT_LE(glm::distance(Vec2(feet()), place), 12) << "to " << place.x << " " << place.y;
        }
    }

    void press(int buttons, Vec3 at) {
        play({.viewAngles = anglesTo(at), .buttons = static_cast<uint16_t>(buttons)}, 0.05);
        play(kStand, 0.05);
    }

    // From where the player stands, so the robots have to come. It shoots about twice a second, at the
    // nearest.
    void fight(std::string_view wave) {
        if (HasFailure()) return;
        const double began = server.snapshot().time;
        for (std::vector<server::EntitySummary> left; !(left = robots(wave)).empty();) {
            ASSERT_LT(server.snapshot().time, began + 90)
                << wave << " " << left[0].origin.x << " " << left[0].origin.y;
            ASSERT_GT(health(), 0) << wave;
            const auto distance = [&](const auto& robot) { return glm::distance(robot.origin, feet()); };
            press(button::kAttack, std::ranges::min(left, {}, distance).worldBounds.centre());
            play(kStand, 0.35);
        }
        play(kStand, 1.5);
    }

    int checkpoints = 0;
};

class WorksAtEachSkill : public Works, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Skill, WorksAtEachSkill, testing::Values(1, 2, 3),
                         testing::PrintToStringParamName());

// It never dodges, so on Hard it needs help.
TEST_P(WorksAtEachSkill, CanBePlayedToItsEnd) {
    start(GetParam());
    checkpoints = 0;
    if (GetParam() == 3) console.run("god");
    walk({{360, 0}});
    press(button::kUse, entity("weapon_scattergun").origin);
    console.run("weapon_pistol");
    walk({{350, -90}, {500, -90}, {780, 0}, {930, 0}});
    fight("store");
    fight("bay");
    walk({{1080, -60}, {1080, -160}, {1300, -340}, {1720, -300}, {1720, 0}, {2112, 0}, {2112, 250}});
    for (int blow = 0; blow < 4; ++blow) {
        press(button::kAttack, {2112, 286, 48});
        play(kStand, 0.5);
    }
    fight("pumps");
    walk({{2112, 550}, {2150, 740}, {2400, 730}, {2500, 704}});
    fight("breaker");
    walk({{2860, 704}, {2940, 790}, {3030, 704}});
    press(button::kUse, entity("func_button").worldBounds.centre());
    walk({{2944, 620}, {2944, 440}});
    for (const char* wave : {"hall", "west", "east"}) fight(wave);
    walk({{2900, 200}, {2900, -350}, {3072, -400}, {3072, -544}});
    EXPECT_FALSE(ended);
    RecordProperty("seconds", static_cast<int>(server.snapshot().time));
    play(kStand, 17);
    EXPECT_TRUE(ended);
    EXPECT_EQ(checkpoints, 3);
}

TEST_F(Works, HarderMeansMoreRobotsThatKillSooner) {
    std::vector<std::pair<size_t, double>> found;
    for (const int skill : {1, 2, 3}) {
        start(skill);
        standAt(kStoreDoor);
        while (health() > 0 && server.snapshot().time < 60) play(kStand, 0.5);
        found.emplace_back(robots("store").size(), server.snapshot().time);
    }
    EXPECT_LT(found[0].second, 60);
    for (size_t skill = 1; skill < found.size(); ++skill) {
        EXPECT_GT(found[skill].first, found[skill - 1].first);
        EXPECT_LT(found[skill].second, 0.8 * found[skill - 1].second);
    }
}

TEST_F(Works, RobotsFindTheirWayRoundTheRacksAtAnyRateAndThroughALoad) {
    for (const int rate : {72, 144}) {
        hertz = rate;
        start(2);
        standAt(kStoreDoor);
        play(kStand, 1);
        server.load(server.save());
        console.run("god");
        play(kStand, 14);
        for (const server::EntitySummary& robot : robots("store"))
            EXPECT_LT(glm::distance(robot.origin, feet()), robot.className == "monster_crawler" ? 92 : 340)
                << rate;
        for (const server::EntitySummary& sleeper : robots("bay")) EXPECT_GT(sleeper.origin.y, 440);
    }
}

TEST_F(Works, ABoltCanBeDodged) {
    for (const bool dodges : {false, true}) {
        start(1);
        standAt({2850, 704, 0});
        for (const server::EntitySummary& robot : robots("breaker")) {
            for (int shot = 0; shot < (robot.className == "monster_warden" ? 1 : 2); ++shot) {
                press(button::kAttack, robot.worldBounds.centre());
                play(kStand, 0.2);
            }
        }
        for (int frame = 0; frame < 5 * hertz && count("bolt") == 0; ++frame) play(kStand, 1.0 / hertz);
        ASSERT_EQ(count("bolt"), 1);
        play({.rightMove = dodges ? -320.0f : 0.0f}, 0.8);
        EXPECT_EQ(health(), dodges ? 100 : 94);
    }
}

TEST_F(Works, TheDeadNeitherMoveNorShootAndAPressAsksForTheLastSave) {
    console.run("kill");
    const Vec3 place = feet();
    play({.forwardMove = 320, .buttons = button::kAttack}, 2);
    EXPECT_EQ(feet(), place);
    EXPECT_EQ(server.playerWeapon(), "");
    server.runFrame(kStand, 0.01);
    EXPECT_FALSE(server.takeRequest());
    server.runFrame({.buttons = button::kJump}, 0.01);
    EXPECT_EQ(server.takeRequest().value_or(server::Request{server::Request::Kind::EndGame}).kind,
              server::Request::Kind::Reload);
}

TEST_F(Works, WalkingDoesNotTakeWhatTheLessonsOfferNorAMedkitThatIsNotNeeded) {
    const int items = count("ammo_shells") + count("item_medkit");
    play({.forwardMove = 320}, 4);
    EXPECT_EQ(count("weapon_scattergun"), 1);
    standAt({526, -150, 0});
    play({.viewAngles = {0, 270, 0}, .forwardMove = 320}, 1);
    standAt({1300, -340, 0});
    EXPECT_EQ(count("ammo_shells") + count("item_medkit"), items);
}

TEST_F(Works, TheScattergunRunsDryAndGivesWayToThePistol) {
    standAt({360, 0, 0});
    press(button::kUse, entity("weapon_scattergun").origin);
    std::string heard;
    while (server.playerWeapon() == "models/v_scattergun.mdl" && server.snapshot().time < 20) {
        server.runFrame({.buttons = button::kAttack}, 0.01);
        for (const protocol::Sound& sound : server.snapshot().happenings.sounds)
            if (sound.name == "blast.wav" || sound.name == "reload.wav") heard += sound.name[0];
    }
    EXPECT_EQ(heard, "bbbbrbbbb");
    EXPECT_EQ(server.playerWeapon(), "models/v_pistol.mdl");
}

TEST_F(Works, TheTorchSwitchesAndOutlastsALoad) {
    const auto shines = [&] {
        return (server.snapshot().entities.at(0).effects & abi::effect::kDimLight) != 0;
    };
    for (const bool on : {true, false}) {
        console.run("impulse 100");
        play(kStand, 0.1);
        server.load(server.save());
        EXPECT_EQ(shines(), on);
    }
}

TEST_F(Works, EveryLineOfTheGuideHasACaption) {
    const std::string captions(asText(files.read("sound/captions.txt")));
    int lines = 0;
    for (const std::string& sound : server.snapshot().level->sounds) {
        if (!sound.starts_with("guide/")) continue;
        ++lines;
        EXPECT_NE(captions.find("\n" + sound + " gd "), std::string::npos) << sound;
    }
    EXPECT_EQ(lines, 10);
}

}  // namespace
}  // namespace fl::range
