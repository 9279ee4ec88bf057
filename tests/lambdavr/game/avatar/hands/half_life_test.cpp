// The hands with unmodified libraries of Half-Life, Opposing Force and a mod built on Spirit of Half-Life.
#include <algorithm>

#include "core/base/text.h"
#include "lambdavr/game/avatar/hands/inventory.h"
#include "rig.h"
#include "support/places.h"

namespace fl::hands {
namespace {

namespace button = abi::button;
using input::Left;
using input::Right;
using scene::Holder;

struct Shot {
    const char* weapon;
    const char* projectile = nullptr;
    float distance = 220;
    float pitch = 0;
};

constexpr Shot kHalfLifeShots[] = {{"crowbar", nullptr, 44},
                                   {"9mmhandgun"},
                                   {"357"},
                                   {"9mmAR"},
                                   {"shotgun"},
                                   {"crossbow", "crossbow_bolt"},
                                   {"rpg", "rpg_rocket", 480, 5.5f},
                                   {"gauss"},
                                   {"egon"},
                                   {"hornetgun", "hornet"},
                                   {"handgrenade", "grenade", 220, 8},
                                   {"satchel", "monster_satchel"},
                                   {"tripmine", nullptr, 220, 28},
                                   {"snark", "monster_snark"}};

class StockHands : public Rig {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        const auto [game, library] = gameAndLibrary();
        if (!exists(test::gameLibraryFolder() / game)) GTEST_SKIP() << "needs the library of " << game;
        Rig::SetUp();
        startWithLibrary(game, library);

        // A blast of 60 reaches 150 units, so only one that went the right way reaches the victim.
        for (const console::Cvar* variable : console->cvars().all()) {
            if (std::string_view(variable->name).starts_with("sk_plr_"))
                console->cvars().set(variable->name, 60);
        }
        console->cvars().set("sk_zombie_health1", 5000);
    }

    virtual std::pair<std::string, std::string> gameAndLibrary() const { return {"valve", "hl"}; }

    void beginAt(Vec2 place, const char* weapon = nullptr) {
        intent = {};
        input.hands = {};
        console->run("sv_cheats 1");
        server->loadMap("stall");
        console->run("god; notarget; give item_suit");
        standAt(place);
        if (weapon != nullptr) console->run(fl::format("give weapon_{}", weapon));
        play(weapon != nullptr ? 1.6 : 0.5);
        pulses.clear();
    }

    // The head looks east, and the victim is to the north.
    void aimAtVictim(const char* weapon, float distance = 220, float pitch = 0) {
        beginAt({-8, -distance}, weapon);
        putHand(Right, {0, 10 - distance, 48}, {pitch, 90, 0});
        play(0.1);
    }

    // Valve's own SDK calls a crossbow_bolt a bolt.
    std::optional<Vec3> placeOf(const char* projectile) const {
        if (projectile == nullptr) return std::nullopt;
        if (projectile == std::string_view("crossbow_bolt") && has("bolt")) return find("bolt").origin;
        return has(projectile) ? std::optional(find(projectile).origin) : std::nullopt;
    }

    void expectHit(const Shot& shot) {
        SCOPED_TRACE(shot.weapon);
        const std::string_view weapon = shot.weapon;
        aimAtVictim(shot.weapon, shot.distance, shot.pitch);
        const float health = find("victim").health;
        ASSERT_TRUE(view.weapon);
        const Vec3 muzzle = view.weapon->muzzle;

        std::vector<Vec3> flight;
        const auto hurt = [&] {
            if (const auto place = placeOf(shot.projectile); place && flight.size() < 5)
                flight.push_back(*place);
            return find("victim").health < health;
        };
        const int presses = weapon == "tripmine" ? 1 : weapon == "satchel" ? 3 : 4;
        for (int press = 0; press < presses && !hurt(); ++press) {
            intent.command.buttons = weapon == "satchel" && press == 1 ? button::kAttack2 : button::kAttack;
            play(weapon == "grapple" ? 3 : 0.7, hurt);
            intent.command.buttons = 0;
            play(1.2, hurt);
        }
        if (weapon == "tripmine") {
            play(2);
            server->placePlayer(find("monster_tripmine").origin + Vec3(0, 0, 80));  // Into its beam.
            play(1, hurt);
        }
        EXPECT_TRUE(hurt());
        if (shot.projectile == nullptr) return;
        ASSERT_GE(flight.size(), 2u);
        EXPECT_LT(glm::distance(flight.front(), muzzle), 25);
        EXPECT_NEAR(flight.front().x, muzzle.x, 1);
        EXPECT_GT(glm::normalize(Vec2(flight.back() - flight.front())).y, 0.98f);
    }

    void expectPressesOnlyInFront() {
        beginAt({283, 248});
        putHand(Right, {305, 248, 48});
        intent.hands.weaponHandUses = true;
        play(0.3);
        EXPECT_EQ(find("back").origin, Vec3(0));

        intent = {.command = {.viewAngles = kWest}};
        standAt({270, 148});
        putHand(Right, {260, 148, 48}, kWest);
        putHand(Left, {299, 148, 48}, kNorth);
        play(0.05);
        EXPECT_EQ(view.highlighted, (std::array{find("front").index, 0}));
        intent.hands.otherHandUses = true;
        play(0.3);
        EXPECT_NE(find("front").origin, Vec3(0));
    }

    void expectValveTurns() {
        beginAt({262, 370});
        intent.command.viewAngles = kNorth;
        putHand(Right, {295, 370, 62}, kWest);
        intent.hands.weaponHandUses = true;
        moveHand(Right, {0, 14, -14}, 0.7);
        moveHand(Right, {0, -14, -14}, 0.7);
        EXPECT_GT(find("sluice").origin.z, 30);
    }

    bool heard(std::string_view name) {
        return std::ranges::count(client->takeSounds(), name, &scene::Sound::name) != 0;
    }
};

TEST_F(StockHands, AllFourteenWeaponsHitWhatTheHandPointsAt) {
    for (const Shot& shot : kHalfLifeShots) expectHit(shot);
}

TEST_F(StockHands, NoWeaponHitsWhatOnlyTheHeadFaces) {
    for (const char* weapon : {"crowbar", "9mmhandgun", "gauss", "egon", "crossbow"}) {
        beginAt({-50, 0}, weapon);
        const float health = find("victim").health;
        putHand(Right, {-58, -12, 48}, {0, -90, 0});
        pullTrigger(0.6);
        pullTrigger(0.6, button::kAttack2);  // The pistol's takes whatever direction was left in the globals.
        EXPECT_EQ(find("victim").health, health) << weapon;
    }
}

TEST_F(StockHands, NothingIsShotOrLaunchedThroughAWall) {
    struct Use {
        const char* weapon;
        const char* projectile = nullptr;
    };
    for (const Use& use : {Use{"crowbar"},
                           {"357"},
                           {"crossbow", "crossbow_bolt"},
                           {"hornetgun", "hornet"},
                           {"snark", "monster_snark"},
                           {"rpg", "rpg_rocket"},
                           {"handgrenade", "grenade"}}) {
        SCOPED_TRACE(use.weapon);
        beginAt({283, 296}, use.weapon);
        putHand(Right, {303, 296, 48});
        bool launched = false;
        const auto watch = [&] {
            const std::optional<Vec3> place = placeOf(use.projectile);
            if (!place) return false;
            launched = true;
            EXPECT_LT(place->x, 302);
            return HasFailure();
        };
        intent.command.buttons = button::kAttack;
        play(0.3, watch);
        intent.command.buttons = 0;
        play(1, watch);
        EXPECT_EQ(launched, use.projectile != nullptr);
        EXPECT_EQ(find("hidden").health, 1000);
    }
}

TEST_F(StockHands, ShellsAndImpactsFollowTheHand) {
    beginAt({0, -300}, "9mmhandgun");
    const Vec3 hand(8, -290, 40);
    putHand(Right, hand, kNorth);
    play(0.1);
    pullTrigger(kFrameSeconds);
    const abi::EventArguments shot = server->snapshot().happenings.events.at(0).arguments;
    EXPECT_LT(glm::distance(shot.origin + player().viewOffset, view.weapon->muzzle), 0.1f);
    EXPECT_NEAR(shot.angles.y, 90, 0.01f);
    EXPECT_TRUE(heard("weapons/pl_gun3.wav"));
    EXPECT_FLOAT_EQ(strongestPulse(Right), 0.4f);

    const auto shell = std::ranges::find(scene->studioModels, "models/shell.mdl",
                                         [](const scene::StudioInstance& one) { return one.model->name; });
    ASSERT_NE(shell, scene->studioModels.end());
    EXPECT_LT(glm::distance(Vec4(0, 0, 0, 1) * scene->bones[shell->firstBone], hand), 8);
}

TEST_F(StockHands, TheEgonsBeamStartsAtTheMuzzleAndItHumsOnlyWhileItFires) {
    aimAtVictim("egon");
    pullTrigger(0.5);
    EXPECT_GT(pulses.size(), 30u);
    EXPECT_TRUE(std::ranges::any_of(scene->effects, [&](const scene::Quad& quad) {
        return glm::distance((quad.corners[2].position + quad.corners[3].position) / 2.0f,
                             view.weapon->muzzle) < 3;
    }));
    play(0.2);
    pulses.clear();
    play(0.2);
    EXPECT_TRUE(pulses.empty());
}

TEST_F(StockHands, AThrowLeavesAsTheHandMovedAtTheRelease) {
    for (const auto& [weapon, projectile, scale] :
         {std::tuple("handgrenade", "grenade", 2.5f), {"satchel", "monster_satchel", 1.5f}}) {
        SCOPED_TRACE(weapon);
        aimAtVictim(weapon);
        intent.command.buttons = button::kAttack;
        moveHand(Right, {-20, 0, 0}, 0.1);
        EXPECT_FALSE(has(projectile));
        intent.command.buttons = 0;
        const char* name = projectile;
        ASSERT_TRUE(play(1, [&] { return has(name); }));
        const Vec3 start = find(name).origin;
        play(0.1);
        EXPECT_NEAR(start.y, -210, 1);
        EXPECT_LT(glm::distance(Vec2(find(name).origin - start), Vec2(-20 * scale, 0)), 2);
    }
}

TEST_F(StockHands, TheCrowbarHitsWhatItIsSwungInto) {
    beginAt({0, -40}, "crowbar");
    const float health = find("victim").health;
    putHand(Right, {-30, -10, 44}, {45, 90, 0});
    play(0.1);
    moveHand(Right, {0, -20, 0}, 0.15);
    moveHand(Right, {0, 20, 0}, 1);
    EXPECT_EQ(find("victim").health, health);
    moveHand(Right, {45, 0, 0}, 0.3);
    EXPECT_LT(find("victim").health, health);
    EXPECT_EQ(strongestPulse(Right), 1);
}

TEST_F(StockHands, RaisingTheCrossbowInBothHandsLooksThroughItsScope) {
    aimAtVictim("crossbow");
    putHand(Right, {-8, -214, 60}, kNorth);
    putHand(Left, {-8, -202, 60});
    play(0.5);
    EXPECT_EQ(scene->scope.magnification, 1);
    intent.hands.steadies = true;
    play(2);
    EXPECT_NEAR(scene->scope.magnification, 5.67f, 0.01f);
    EXPECT_GT((scene->scope.eye.orientation * Vec3(0, 0, -1)).y, 0.999f);
    EXPECT_TRUE(heldBy(Holder::RightHand).empty());

    intent.hands.steadies = false;
    play(1.2);
    EXPECT_EQ(player().clientData.fov, 0);
    EXPECT_EQ(scene->scope.magnification, 1);
}

TEST_F(StockHands, EitherHandPressesButNeverThroughAWall) {
    expectPressesOnlyInFront();
}

TEST_F(StockHands, APressDuringAReloadIsNotLost) {
    beginAt({270, 148}, "9mmhandgun");
    console->run("give ammo_9mmclip");
    putHand(Right, {260, 148, 48}, kWest);
    putHand(Left, {290, 148, 48});
    pullTrigger();
    play(0.5);
    pullTrigger(0.05, button::kReload);
    intent.hands.otherHandUses = true;
    play(0.1);
    intent.hands.otherHandUses = false;
    EXPECT_EQ(find("front").origin, Vec3(0));
    EXPECT_TRUE(play(3, [&] { return find("front").origin != Vec3(0); }));
}

TEST_F(StockHands, AValveTurnsButNotFromBehindItsWall) {
    expectValveTurns();
    const float open = find("sluice").origin.z;
    intent = {};
    standAt({322, 370});
    putHand(Right, {305, 370, 48}, kWest);
    play(0.3);
    const float settled = std::max(open, find("sluice").origin.z);
    intent.hands.weaponHandUses = true;
    play(0.5);
    EXPECT_LE(find("sluice").origin.z, settled);
}

TEST_F(StockHands, AGripPullsACrate) {
    beginAt({112, -250});
    putHand(Left, {130, -250, 30});
    intent.hands.otherHandUses = true;
    intent.command = {.forwardMove = -200, .buttons = button::kBack};
    play(1);
    EXPECT_LT(find("crate").origin.x, -20);
}

TEST_F(StockHands, AGripTakesACartsControlsAndAnotherLeavesThem) {
    beginAt({0, -200});
    standAt({-400, -432}, 8);
    putHand(Right, {-390, -440, 50});
    for (const int drives : {abi::flag::kOnTrain, 0}) {
        intent.hands.weaponHandUses = true;
        play(0.3);
        intent.hands.weaponHandUses = false;
        pullTrigger(0.1, button::kForward);
        play(1);
        EXPECT_EQ(player().clientData.flags & abi::flag::kOnTrain, drives);
        EXPECT_GT(find("cart").origin.x, -390);
    }
}

TEST_F(StockHands, AMountedGunFollowsTheHand) {
    beginAt({-350, 300});
    putHand(Right, {-335, 300, 48}, kNorth);
    intent.hands.weaponHandUses = true;
    play(0.1);
    intent.hands.weaponHandUses = false;
    play(1);
    pullTrigger(0.5);
    EXPECT_LT(find("plank").health, 1000);
}

TEST_F(StockHands, TheTorchShinesFromTheOtherHand) {
    beginAt({0, -300});
    putHand(Left, {-10, -300, 50}, kWest);
    console->run("impulse 100");
    play(0.1);
    EXPECT_NEAR(scene->lights.at(0).origin.x, -512, 1);
    EXPECT_EQ(heldBy(Holder::LeftHand).size(), 2u);
    console->run("vr_headtorch 1");
    play(0.1);
    EXPECT_NEAR(scene->lights.at(0).origin.x, 512, 1);
    EXPECT_EQ(heldBy(Holder::LeftHand).size(), 1u);
}

TEST_F(StockHands, DeathEmptiesTheHandsAndLeavesNoGunFiring) {
    aimAtVictim("egon");
    console->run("vr_lasersight 1");
    intent.command.buttons = button::kAttack;
    play(0.3);
    const saves::SavedGame firing = server->save();
    console->run("kill");
    play(0.3);
    pulses.clear();
    play(0.3);
    EXPECT_EQ(heldBy(Holder::RightHand).size(), 1u);
    EXPECT_TRUE(scene->held[Right].empty());
    EXPECT_TRUE(pulses.empty());

    server->load(firing);
    const float health = find("victim").health;
    play(1);
    EXPECT_EQ(find("victim").health, health);
    EXPECT_EQ(player().viewOffset, Vec3(0, 0, 28));
    EXPECT_FALSE(scene->held[Right].empty());
}

size_t countOf(const std::vector<scene::Quad>& quads, std::string_view sprite) {
    return std::ranges::count(quads, sprite,
                              [](const scene::Quad& quad) { return quad.picture.sprite->name; });
}

TEST_F(StockHands, TheWheelSelectsTheWeaponThatTheHandMovesTo) {
    files->write("sprites/weapon_shotgun.txt", asBytes("1\r\nweapon 640 icons 0 0 8 4\r\n"));
    files->write("sprites/icons.spr",
                 goldsrc::writeSprite({.size = {8, 8}, .frames = {{{}, goldsrc::chequeredImage()}}}));
    aimAtVictim("crowbar");
    console->run("give weapon_9mmhandgun; give weapon_shotgun; give weapon_snark");
    play(1);
    const saves::SavedGame saved = server->save();
    server->load(saved);
    play(0.5);

    // They stand at the top, right, bottom and left. The hand's right is south.
    for (const auto& [move, weapon] : {std::pair(Vec3(0, 0, 4), "crowbar"),
                                       {{0, 0, -4}, "shotgun"},
                                       {{0, 0.5f, 0}, "shotgun"},
                                       {{0, -4, 0}, "9mmhandgun"}}) {
        intent.weaponWheel = true;
        pullTrigger();
        EXPECT_EQ(sent.buttons, 0);
        moveHand(Right, move, 0.3);
        EXPECT_GE(countOf(scene->hud.quads, "sprites/icons.spr"), 1u);
        for (const scene::Quad& quad : scene->hud.quads)
            ASSERT_EQ(std::ranges::count(scene->assets->models, quad.picture.sprite, &goldsrc::ModelPtr::get),
                      1);
        intent.weaponWheel = false;
        play(0.6);
        EXPECT_EQ(server->playerWeapon(), fl::format("models/v_{}.mdl", weapon));
        EXPECT_EQ(countOf(scene->hud.quads, "sprites/icons.spr"), 0u);
    }
}

TEST_F(StockHands, TheInventoryFollowsTheGamesMessages) {
    Inventory inventory;
    const auto listen = [&] {
        inventory.follow(server->snapshot());
        return false;
    };
    console->run("sv_cheats 1");
    server->loadMap("stall");
    play(0.2, listen);
    console->run(
        "give item_suit; give weapon_9mmAR; give ammo_9mmclip; give ammo_ARgrenades; give item_battery");
    play(1.5, listen);
    intent.command.buttons = button::kAttack;
    play(kFrameSeconds, listen);
    intent.command.buttons = 0;
    play(0.2, listen);
    ASSERT_EQ(inventory.weapons().size(), 1u);
    EXPECT_TRUE(inventory.weapons()[0].inHand);
    EXPECT_EQ(inventory.weapons()[0].title(), "9MMAR");
    EXPECT_EQ(inventory.weapons()[0].ammunition(), "24 | 17 +2");
    EXPECT_EQ(inventory.armour(), console->cvars().value("sk_battery1"));
}

class OpposingForceHands : public StockHands {
    std::pair<std::string, std::string> gameAndLibrary() const override { return {"gearbox", "opfor"}; }
};

TEST_F(OpposingForceHands, EveryWeaponHitsWhatTheHandPointsAt) {
    for (const Shot& shot : kHalfLifeShots) expectHit(shot);
    for (const Shot& shot : {Shot{"pipewrench", nullptr, 44},
                             {"knife", nullptr, 44},
                             {"grapple"},
                             {"eagle"},
                             {"m249"},
                             {"sniperrifle"},
                             {"displacer", "displacer_ball"},
                             {"shockrifle", "shock_beam"},
                             {"sporelauncher", "spore"},
                             {"penguin", "monster_penguin"}})
        expectHit(shot);
    expectPressesOnlyInFront();
}

// Its ObjectCaps is in another slot, and it looks for what to use along a line first.
class DeltaParticlesHands : public StockHands {
    std::pair<std::string, std::string> gameAndLibrary() const override {
        return {"delta_particles", "delta"};
    }
};

TEST_F(DeltaParticlesHands, EveryWeaponHitsWhatTheHandPointsAt) {
    for (const Shot& shot : kHalfLifeShots) {
        if (shot.weapon != std::string_view("9mmAR")) expectHit(shot);
    }
    for (const Shot& shot :
         {Shot{"pipewrench", nullptr, 44}, {"44desert_eagle"}, {"smg"}, {"m4a1"}, {"barrett_m82a1"}})
        expectHit(shot);
}

TEST_F(DeltaParticlesHands, ButtonsAndValvesWork) {
    expectPressesOnlyInFront();
    expectValveTurns();
}

}  // namespace
}  // namespace fl::hands
