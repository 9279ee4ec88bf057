// The hands with the built-in game's library.
#include <algorithm>

#include "core/base/text.h"
#include "lambdavr/game/avatar/hands/wheel.h"
#include "rig.h"
#include "support/places.h"

namespace fl::hands {
namespace {

using input::Left;
using input::Right;
using scene::Holder;

constexpr float kWhole = 1000;  // The health of the map's boards.

class RangeHands : public Rig {
protected:
    void SetUp() override {
        Rig::SetUp();
        start(test::buildFolder() / "share/framelight", "range");
    }

    // Starts on a copy of the map in which they lie at the start.
    void armWith(std::initializer_list<const char*> weapons) {
        std::string text;
        for (const char* weapon : weapons)
            text += fl::format("{{ \"classname\" \"{}\" \"origin\" \"0 -200 37\" }}\n", weapon);
        loadWith(text);
        play(0.5);
    }

    // South of the board, with the head looking past it.
    void faceBoardWithHand(input::Side side = Right) {
        standAt({-200, -300});
        putHand(side, {-200, -288, 50}, kNorth);
    }

    bool wasPressed(std::string_view button) {
        return play(0.3, [&] { return find(button).origin != Vec3(0); });
    }
};

TEST_F(RangeHands, ThePistolHitsWhatTheHandPointsAt) {
    armWith({"weapon_pistol"});
    for (const input::Side side : {Right, Left}) {
        const float before = find("board").health;
        intent.weaponHand = side;
        input.hands = {};
        faceBoardWithHand(side);
        pullTrigger();
        EXPECT_EQ(find("board").health, before - 1);
        EXPECT_EQ(player().viewOffset, Vec3(0, 0, 28));
        EXPECT_EQ(player().viewAngles, kEast);
        EXPECT_FLOAT_EQ(strongestPulse(side), 0.4f);
        play(0.3);
    }
}

TEST_F(RangeHands, TheHeadAimsWhileTheHandIsNotTracked) {
    armWith({"weapon_pistol"});
    standAt({-200, -300});
    intent.command.viewAngles = kNorth;
    pullTrigger();
    EXPECT_EQ(find("board").health, kWhole - 1);
    EXPECT_FALSE(view.weapon);
}

TEST_F(RangeHands, AGunPokedThroughAWallDoesNotShootBeyondIt) {
    armWith({"weapon_pistol"});
    standAt({283, 296});
    for (const float x : {298.0f, 305.0f, 320.0f}) {
        putHand(Right, {x, 296, 50});
        pullTrigger(0.3);
        EXPECT_LT(view.weapon->muzzle.x, 300);
    }
    input.head.position.z = -0.55f;  // And the head after it.
    pullTrigger(0.3);
    EXPECT_EQ(find("hidden").health, kWhole);
}

TEST_F(RangeHands, TheWeaponStaysInTheFistAndIsMirroredInTheLeft) {
    armWith({"weapon_pistol"});
    faceBoardWithHand();
    console->run("vr_hand_model 0");
    pullTrigger();
    intent.command.buttons = abi::button::kReload;
    play(1.5, [&] {
        const scene::StudioInstance pistol = heldBy(Holder::RightHand).at(0);
        EXPECT_LT(glm::distance(Vec4(0, 0, 0, 1) * scene->bones[pistol.firstBone], Vec3(-200, -288, 50)),
                  0.1f);
        return HasFailure();
    });
    EXPECT_LT(glm::distance(view.weapon->muzzle, Vec3(-200, -281, 52.8f)), 0.1f);

    intent.weaponHand = Left;
    putHand(Left, {-200, -288, 50}, kNorth);
    console->run("vr_hand_model 1");
    play(0.1);
    ASSERT_EQ(heldBy(Holder::LeftHand).size(), 2u);
    for (const scene::StudioInstance& held : heldBy(Holder::LeftHand)) {
        EXPECT_NEAR(glm::determinant(Mat3(scene->bones[held.firstBone])), -1, 0.01f);
        EXPECT_TRUE(held.bounds.overlaps(Box{}.movedBy({-200, -288, 50})));
        EXPECT_EQ(std::ranges::count(scene->assets->models, held.model, &goldsrc::ModelPtr::get), 1);
    }
}

TEST_F(RangeHands, TwoHandsAimAlongTheLineBetweenThem) {
    armWith({"weapon_pistol"});
    standAt({-200, -300});
    putHand(Right, {-200, -288, 50}, {0, 45, 0});
    putHand(Left, {-200, -276, 50});
    pullTrigger(0.3);
    EXPECT_EQ(find("board").health, kWhole);
    intent.hands.steadies = true;
    play(0.3);
    pullTrigger();
    EXPECT_EQ(find("board").health, kWhole - 1);
    EXPECT_GT(strongestPulse(Left), 0);
}

TEST_F(RangeHands, TheWrenchStrikesOnceASwingAndOnlyWhenSwung) {
    armWith({"weapon_wrench"});
    standAt({-200, -130});
    putHand(Right, {-200, -120, 50}, {60, 90, 0});
    moveHand(Right, {0, 14, 0}, 1);
    moveHand(Right, {0, -14, 0}, 1);
    EXPECT_EQ(find("board").health, kWhole);
    EXPECT_FLOAT_EQ(strongestPulse(Right), 0.1f);  // It only touched.

    moveHand(Right, {0, 18, 0}, 0.15);
    play(1);
    EXPECT_EQ(find("board").health, kWhole - 1);
    EXPECT_EQ(strongestPulse(Right), 1);
}

TEST_F(RangeHands, TheBackpackLendsTheWrench) {
    armWith({"weapon_wrench", "weapon_pistol"});
    faceBoardWithHand();
    ASSERT_EQ(server->playerWeapon(), "models/v_pistol.mdl");
    intent.hands.backpack = true;
    play(0.1);
    EXPECT_EQ(server->playerWeapon(), "models/v_wrench.mdl");
    EXPECT_FLOAT_EQ(strongestPulse(Right), 0.8f);
    intent.hands.backpack = false;
    play(0.1);
    EXPECT_EQ(server->playerWeapon(), "models/v_pistol.mdl");
}

TEST_F(RangeHands, TheWheelOffersBothWeapons) {
    armWith({"weapon_wrench", "weapon_pistol"});
    faceBoardWithHand();
    std::vector<std::string> chosen;
    for (const float rise : {4.0f, -4.0f}) {
        intent.weaponWheel = true;
        moveHand(Right, {0, 0, rise}, 0.2);
        intent.weaponWheel = false;
        play(0.1);
        chosen.push_back(server->playerWeapon());
    }
    EXPECT_EQ(chosen, (std::vector<std::string>{"models/v_wrench.mdl", "models/v_pistol.mdl"}));
}

TEST_F(RangeHands, EitherHandPressesAButtonBehindTheHead) {
    for (const input::Side side : {Right, Left}) {
        armWith({});
        intent = {.command = {.viewAngles = kWest}};
        input.hands = {};
        standAt({270, 148});
        putHand(side, {290, 148, 48}, kNorth);
        play(0.05);
        EXPECT_EQ(std::ranges::count(scene->brushes, 1, &scene::BrushInstance::highlight), 1);
        EXPECT_FALSE(wasPressed("front"));
        (side == Right ? intent.hands.weaponHandUses : intent.hands.otherHandUses) = true;
        EXPECT_TRUE(wasPressed("front"));
        EXPECT_EQ(strongestPulse(side), 1);
    }
}

TEST_F(RangeHands, NothingIsPressedThroughAWallOrByLookingAtIt) {
    armWith({});
    standAt({283, 248});
    putHand(Right, {305, 248, 48});
    intent.hands.weaponHandUses = true;
    EXPECT_FALSE(wasPressed("back"));
    EXPECT_EQ(view.highlighted[Right], 0);
    EXPECT_EQ(sent.buttons, 0);  // Which would slow the player.

    intent.hands.weaponHandUses = false;
    standAt({260, 148});
    putHand(Right, {250, 148, 48});
    intent.hands.weaponHandUses = true;
    EXPECT_FALSE(wasPressed("front"));
}

TEST_F(RangeHands, AValveTurnsWhileAHandInsideItHoldsOn) {
    armWith({});
    standAt({262, 460});
    putHand(Left, {290, 460, 50});
    intent.hands.otherHandUses = true;
    moveHand(Left, {0, 10, -8}, 0.5);
    EXPECT_EQ(std::ranges::count(scene->studioModels, 1, &scene::StudioInstance::highlight), 1);
    EXPECT_EQ(find("gate").origin.z, 0);
    EXPECT_TRUE(play(2, [&] { return find("gate").origin.z > 0; }));
}

TEST_F(RangeHands, TheLaserEndsWhereTheShotWouldAndOutlastsALevelChange) {
    console->run("vr_wrist_hud 0");
    armWith({"weapon_pistol"});
    faceBoardWithHand();
    for (const size_t quads : {2, 1, 0, 2}) {
        intent.hands.laser = true;
        play(0.05);
        intent.hands.laser = false;
        play(0.05);
        ASSERT_EQ(scene->held[Right].size(), quads);
    }
    const scene::Quad dot = scene->held[Right].back();
    EXPECT_LT(
        glm::distance((dot.corners[0].position + dot.corners[2].position) / 2.0f, Vec3(-200, -100, 52.8f)),
        4);

    const saves::SavedGame saved = server->save();
    server->changeLevel("stall", "");
    play(0.1);
    EXPECT_TRUE(scene->held[Right].empty());
    server->unloadMap();
    play(0.1);
    server->load(saved);
    play(0.1);
    EXPECT_EQ(scene->held[Right].size(), 2u);
    EXPECT_EQ(player().viewOffset, Vec3(0, 0, 28));
}

TEST_F(RangeHands, ATriggerHeldThroughALoadDoesNotFire) {
    armWith({"weapon_pistol"});
    faceBoardWithHand();
    const saves::SavedGame saved = server->save();
    intent.command.buttons = abi::button::kAttack;
    play(0.1);
    server->load(saved);
    play(1);
    EXPECT_EQ(find("board").health, kWhole);
    intent.command.buttons = 0;
    play(0.05);
    pullTrigger();
    EXPECT_EQ(find("board").health, kWhole - 1);
}

TEST_F(RangeHands, TheWristAndTheGunShowTheirFiguresHoweverTheyAreTurned) {
    armWith({"weapon_pistol"});
    for (const float yaw : {90.0f, 0.0f, -90.0f}) {
        for (const input::Side side : {Left, Right})
            putHand(side, player().origin + Vec3(14, side == Left ? 9 : -9, 18), {0, yaw, 0});
        play(0.05);
        for (const input::Side side : {Left, Right}) {
            const auto& corners = scene->held[side].at(0).corners;
            const Vec3 front = glm::cross(corners[3].position - corners[0].position,
                                          corners[1].position - corners[0].position);
            const Vec3 toHead = player().origin + player().viewOffset - corners[0].position;
            EXPECT_GT(glm::dot(glm::normalize(front), glm::normalize(toHead)), 0.9f);
        }
    }
    console->run("vr_wrist_hud 0");
    play(0.05);
    EXPECT_TRUE(scene->held[Left].empty() && scene->held[Right].empty());
}

TEST_F(RangeHands, ACameraHidesThemAndWoundsAndQuakesShakeBoth) {
    armWith({"weapon_pistol"});
    faceBoardWithHand();
    play(0.05);
    protocol::Snapshot snapshot = server->snapshot();
    protocol::LevelInfo level = *snapshot.level;
    level.messageTypes = {{"Damage"}, {"ScreenShake"}};
    snapshot.level = std::make_shared<protocol::LevelInfo>(level);
    snapshot.player.viewEntity = 5;

    const protocol::Message wound{abi::message::kFirstUser, {5, 15}};
    const protocol::Message quake{abi::message::kFirstUser + 1, {0, 0xc0, 0, 0x10}};
    for (const auto& [message, strength] : {std::pair(wound, 0.65f), {quake, 0.75f}}) {
        snapshot.happenings.messages = {message};
        view = {};
        hands->follow(snapshot, rig(), view);
        EXPECT_TRUE(view.held.empty() && !view.weapon);
        pulses = hands->takePulses();
        EXPECT_FLOAT_EQ(strongestPulse(Left), strength);
        EXPECT_FLOAT_EQ(strongestPulse(Right), strength);
    }
}

TEST_F(RangeHands, TheWheelFollowsATurnOfTheWristWhicheverWayTheHeadFaces) {
    const Pose facingLeft{glm::angleAxis(kPi / 2, Vec3(0, 1, 0))};
    Wheel wheel({{"top"}, {"right"}, {"bottom"}, {"left"}}, facingLeft, facingLeft, *client);
    const auto chosenAfter = [&](Vec3 axis, float degrees) {
        wheel.follow(facingLeft * Pose{glm::angleAxis(glm::radians(degrees), axis)});
        return wheel.choice() != nullptr ? wheel.choice()->command : "";
    };
    EXPECT_EQ(chosenAfter({1, 0, 0}, 20), "top");
    EXPECT_EQ(chosenAfter({0, 1, 0}, 20), "left");
    EXPECT_EQ(chosenAfter({0, 1, 0}, -20), "right");
    EXPECT_EQ(chosenAfter({0, 1, 0}, -5), "");
}

TEST_F(RangeHands, AGripIsAdjustedLiveAndKeptBesideThePlayersOwnLines) {
    const std::string own = "# Mine\r\n[v_pistol]\r\ngrip = 1 0 0 0 0 0\r\npulse = 50 1\r\n";
    const auto restart = [&] {
        hands.reset();
        hands.emplace(avatar::Surroundings{
            *files, *models, *console, *server, *client,
            [&](const std::string& file) { files->write("vr-weapons.ini", asBytes(file)); }});
        play(0.05);
    };
    files->write("vr-weapons.ini", asBytes(own));
    armWith({"weapon_pistol"});
    faceBoardWithHand();
    restart();
    console->run(
        "vr_grip_nudge x 0.5; vr_grip_nudge Z 2; vr_grip_nudge w 1; vr_grip_nudge x nan; vr_grip_save");
    restart();
    EXPECT_LT(glm::distance(view.weapon->muzzle, Vec3(-200, -279.5f, 54.8f)), 0.1f);
    EXPECT_EQ(asText(files->read("vr-weapons.ini")),
              "# Mine\r\n[v_pistol]\r\npulse = 50 1\r\ngrip = 1.5 0 2 0 0 0\n");

    console->run("vr_grip_reset; vr_haptics 0.5");
    pullTrigger();
    EXPECT_LT(glm::distance(view.weapon->muzzle, Vec3(-200, -281, 52.8f)), 0.1f);
    EXPECT_EQ(strongestPulse(Right), 0.5f);
}

}  // namespace
}  // namespace fl::hands
