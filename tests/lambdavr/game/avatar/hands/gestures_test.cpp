// Holsters, taking, pulling and reloading, with Half-Life's unmodified libraries.
#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "lambdavr/game/avatar/hands/fingers.h"
#include "lambdavr/game/avatar/hands/inventory.h"
#include "rig.h"
#include "support/places.h"

namespace fl::hands {
namespace {

namespace button = abi::button;

// From the head, for a right-handed wearer.
constexpr Vec3 kHip(0.24f, -0.62f, 0.02f);
constexpr Vec3 kOtherShoulder(-0.2f, -0.16f, 0.02f);
constexpr Vec3 kBelt(-0.1f, -0.52f, -0.16f);
constexpr Vec3 kAhead(0.2f, -0.25f, -0.4f);

struct Wearer {
    input::Side weaponHand;
    bool seated;
};

class Gesturing : public Rig, public testing::WithParamInterface<Wearer> {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        Rig::SetUp();
        startWithLibrary("valve", "hl");
        intent.weaponHand = GetParam().weaponHand;
        if (GetParam().seated) {
            input.head.position.y = 1.2f;
            raisedUnits = 16;
        }
    }

    void begin(const std::string& entities = "", const char* gifts = "") {
        console->run("sv_cheats 1");
        loadWith(entities);
        console->run(fl::format("god; notarget; give item_suit; {}", gifts));
        standAt({0, -300});
        reach(weaponHand(), kAhead);
        play(1.5);
        pulses.clear();
    }

    static std::string entity(const char* className, Vec3 origin, const char* more = "") {
        return fl::format("{{ \"classname\" \"{}\" \"origin\" \"{} {} {}\" {} }}\n", className, origin.x,
                          origin.y, origin.z, more);
    }

    input::Side weaponHand() const { return intent.weaponHand; }
    input::Side otherHand() const { return weaponHand() == input::Left ? input::Right : input::Left; }

    void reach(input::Side side, Vec3 fromHead) {
        if (weaponHand() == input::Left) fromHead.x = -fromHead.x;
        input.hands[side].aim = Pose{.position = input.head.position + fromHead};
        play(0.05);
    }

    void grip(input::Side side, bool squeezes) {
        (side == weaponHand() ? intent.hands.weaponHandUses : intent.hands.otherHandUses) = squeezes;
    }

    void squeezeAt(Vec3 fromHead, double seconds) {
        reach(weaponHand(), fromHead);
        grip(weaponHand(), true);
        play(seconds);
        grip(weaponHand(), false);
        reach(weaponHand(), kAhead);
        play(1);
    }

    // Points from the chest, squeezes and flicks.
    void pull(input::Side side, Vec3 target) {
        const Vec3 hand = player().origin + Vec3(0, 0, 14);
        putHand(side, hand, world::anglesOf(target - hand) * Vec3(-1, 1, 1));
        play(0.15);
        grip(side, true);
        play(0.1);
        moveHand(side, {0, 0, 8}, 0.1);
        grip(side, false);
        play(1);
    }

    std::string shownWeapon() const {
        return view.weapon && view.weapon->shown ? server->playerWeapon() : "";
    }

    bool fires() {
        intent.command.buttons = button::kAttack;
        const bool fired = play(0.1, [&] { return !server->snapshot().happenings.events.empty(); });
        intent.command.buttons = 0;
        play(0.5);
        return fired;
    }

    bool reloadsBy(Vec3 from, Vec3 to, bool keepsHold = true) {
        reach(otherHand(), from);
        intent.hands.steadies = true;  // As the controls have it while the hands are near.
        play(0.1);
        intent.hands.steadies = keepsHold;
        play(0.1);
        reach(otherHand(), to);
        intent.hands.steadies = false;
        const bool pressed = (sent.buttons & button::kReload) != 0;
        play(0.3);
        return pressed;
    }
};

TEST_P(Gesturing, HolstersKeepWhatIsPutInThem) {
    begin("", "give weapon_9mmhandgun");
    squeezeAt(kHip, 0.1);
    EXPECT_EQ(shownWeapon(), "models/v_9mmhandgun.mdl");
    squeezeAt(kHip, 0.5);
    EXPECT_EQ(shownWeapon(), "");
    EXPECT_FLOAT_EQ(strongestPulse(weaponHand()), 0.8f);
    EXPECT_FALSE(fires());  // It only brings the weapon back.
    EXPECT_TRUE(fires());

    console->run("give weapon_shotgun; weapon_shotgun");
    play(1);
    squeezeAt(kOtherShoulder, 0.5);
    squeezeAt(kHip, 0.1);
    EXPECT_EQ(shownWeapon(), "models/v_9mmhandgun.mdl");
    squeezeAt(kOtherShoulder, 0.7);
    EXPECT_EQ(shownWeapon(), "models/v_shotgun.mdl");

    input.head.orientation = glm::angleAxis(-1.0f, Vec3(1, 0, 0));
    play(0.1);
    EXPECT_EQ(std::ranges::count(view.held, true, &client::HeldModel::worn), 1);
    input.head.orientation = {};

    squeezeAt(kHip, 1.2);
    squeezeAt(kOtherShoulder, 0.1);
    EXPECT_EQ(shownWeapon(), "");
    squeezeAt(kHip, 0.1);
    EXPECT_EQ(shownWeapon(), "models/v_shotgun.mdl");
}

TEST_P(Gesturing, HolstersComeBackFromASave) {
    begin("", "give weapon_crowbar");
    squeezeAt(kHip, 0.5);
    console->run("give weapon_9mmhandgun; weapon_9mmhandgun");
    play(1);
    saves::SavedGame saved = server->save();
    hands->remember(saved.sections);

    EXPECT_THROW(hands->recall({{"holsters", Bytes(3)}}), Error);
    for (const auto& [sections, weapon] :
         {std::pair(saves::Sections(), "9mmhandgun"), {saved.sections, "crowbar"}}) {
        server->load(saved);
        hands->recall(sections);
        play(0.5);
        squeezeAt(kHip, 0.1);
        EXPECT_EQ(shownWeapon(), fl::format("models/v_{}.mdl", weapon));
    }
}

TEST_P(Gesturing, EitherHandTakesWhatItReachesAndPullsWhatItFlicks) {
    for (const input::Side side : {input::Left, input::Right}) {
        begin(entity("ammo_357", {44, -300, 1}) + entity("ammo_buckshot", {0, -420, 1}));
        putHand(side, {38, -300, 10});
        play(0.2);
        EXPECT_EQ(view.highlighted[side], find("ammo_357").index);
        grip(side, true);
        play(0.5);
        grip(side, false);
        EXPECT_FALSE(has("ammo_357"));

        // Neither a squeeze nor a flick is enough alone.
        putHand(side, {0, -310, 44}, {20, -90, 0});
        play(0.1);
        grip(side, true);
        play(0.5);
        grip(side, false);
        play(0.1);
        moveHand(side, {0, 0, 8}, 0.1);
        play(1);
        EXPECT_TRUE(has("ammo_buckshot"));
        pull(side, {0, -420, 4});
        EXPECT_FALSE(has("ammo_buckshot"));
    }
}

TEST_P(Gesturing, WhatTheGameRefusesOrIsTooFarStaysWhereItWas) {
    begin(entity("item_healthkit", {100, -300, 1}) + entity("ammo_357", {0, -490, 1}));
    const Vec3 before = find("item_healthkit").origin;
    pull(otherHand(), before);
    EXPECT_FLOAT_EQ(strongestPulse(otherHand()), 0.35f);
    EXPECT_EQ(find("item_healthkit").origin, before);
    EXPECT_EQ(view.displaced[otherHand()].offset, Vec3(0));
    pull(otherHand(), find("ammo_357").origin);
    EXPECT_TRUE(has("ammo_357"));
}

TEST_P(Gesturing, NothingComesThroughAWallAGrateOrBars) {
    begin(entity("ammo_357", {322, 300, 1}));
    standAt({283, 300});
    putHand(weaponHand(), {316, 300, 8});
    grip(weaponHand(), true);
    play(0.5);
    grip(weaponHand(), false);
    EXPECT_LT(view.held.at(0).fist.pose.position.x, 299);
    pull(weaponHand(), {322, 300, 4});
    EXPECT_TRUE(has("ammo_357"));

    // Copies of the board stand between the player and the item.
    const Box board = find("board").worldBounds.grownBy(-1);
    const auto copyAt = [&](const char* className, float x) {
        return entity(className, Vec3(x, -380, 0) - Vec3(Vec2(board.centre()), board.min.z),
                      "\"model\" \"*1\"");
    };
    const auto gapOf = [&](float units) {
        return copyAt("func_wall", (board.size().x + units) / 2) +
               copyAt("func_wall", -(board.size().x + units) / 2);
    };
    for (const auto& [between, passes] :
         {std::pair(copyAt("func_illusionary", 0), false), {gapOf(8), false}, {gapOf(24), true}}) {
        begin(between + entity("ammo_357", {0, -440, 1}));
        pull(weaponHand(), {0, -440, 4});
        EXPECT_EQ(has("ammo_357"), !passes) << between;
    }
}

TEST_P(Gesturing, AMagazineFromTheBeltReloads) {
    begin("", "give weapon_9mmhandgun; give ammo_9mmclip");
    Inventory inventory;
    const auto loaded = [&] {
        play(2.5, [&] {
            inventory.follow(server->snapshot());
            return false;
        });
        return inventory.weapons().at(0).loaded;
    };
    server->load(server->save());  // The game lists its weapons again.
    EXPECT_EQ(loaded(), 17);
    pullTrigger(kFrameSeconds);
    EXPECT_EQ(loaded(), 16);
    EXPECT_FALSE(reloadsBy(kAhead + Vec3(0, 0, -0.25f), kAhead));
    EXPECT_FALSE(reloadsBy(kBelt, kAhead, false));
    EXPECT_TRUE(reloadsBy(kBelt, kAhead));
    EXPECT_EQ(loaded(), 17);
}

TEST_P(Gesturing, EachCanBeSwitchedOff) {
    begin(entity("ammo_357", {44, -300, 1}), "give weapon_9mmhandgun; give ammo_9mmclip");
    console->run("vr_holsters 0; vr_take 0; vr_pull 0; vr_reload_gesture 0");
    squeezeAt(kHip, 0.5);
    EXPECT_NE(shownWeapon(), "");
    EXPECT_FALSE(reloadsBy(kBelt, kAhead));
    pull(weaponHand(), {44, -300, 4});
    putHand(weaponHand(), {38, -300, 10});
    grip(weaponHand(), true);
    play(0.5);
    EXPECT_TRUE(has("ammo_357"));
    EXPECT_EQ(strongestPulse(weaponHand()) + strongestPulse(otherHand()), 0);
}

TEST_P(Gesturing, AGunStopsAtAWall) {
    begin("", "give weapon_shotgun");
    standAt({280, 300});
    putHand(weaponHand(), {296, 300, 50});
    play(0.1);
    EXPECT_LT(view.held.at(0).fist.pose.position.x, 290);
    EXPECT_NEAR(view.weapon->muzzle.x, 299, 1);
}

INSTANTIATE_TEST_SUITE_P(Wearers, Gesturing,
                         testing::Values(Wearer{input::Right, false}, Wearer{input::Left, true}),
                         [](const auto& run) {
                             return run.param.seated ? "LeftHandedAndSeated" : "Standing";
                         });

TEST(Fingers, FollowTriggerGripAndTouch) {
    const auto curlsFor = [](const input::Hand& hand, const std::optional<Curls>& round = {}) {
        Fingers fingers;
        fingers.track({.hands = {hand}}, input::Left, 1);
        return fingers.curls(round);
    };
    const Curls rest = curlsFor({});
    EXPECT_GT(curlsFor({.trigger = 0.5f})[kIndexFinger], rest[kIndexFinger]);
    EXPECT_EQ(curlsFor({.trigger = 1})[1], rest[1]);
    const Curls pointing = curlsFor({.squeeze = 1, .liftsIndex = true, .liftsThumb = true});
    EXPECT_LT(std::max(pointing[kIndexFinger], pointing[kThumb]), 0.1f);
    EXPECT_FLOAT_EQ(pointing[2], 1);
    EXPECT_EQ(curlsFor({.squeeze = 1}, kRoundOwnModels)[2], kRoundOwnModels[2]);
}

}  // namespace
}  // namespace fl::hands
