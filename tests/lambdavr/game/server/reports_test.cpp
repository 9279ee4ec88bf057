// What players of Half-Life's campaign have reported of GoldSrc or Xash3D, tried with Half-Life's library.
#include <algorithm>

#include "half_life_rig.h"

namespace fl::test {
namespace {

namespace button = abi::button;

class Reported : public HalfLife {
protected:
    void startHall(Vec3 start, std::string_view entities) {
        const std::string name = fl::format("hall{}", ++halls_);
        addHallWith(name, fl::format(R"({{ "classname" "info_player_start" "origin" "{} {} {}" }} {})",
                                     start.x, start.y, start.z, entities));
        server->loadMap(name);
    }

    static std::string after(double seconds, std::string_view target) {
        return fl::format(
            R"({{ "classname" "trigger_auto" "target" "{}" "delay" "{}" "triggerstate" "2" "spawnflags" "1" }})",
            target, seconds);
    }

    // Its floor is 128 units square, round (-576, -128, 128). It crushes whatever blocks it.
    static std::string lift(float rise, float speed) {
        return after(1, "lift") + fl::format(R"({{ "classname" "func_door" "targetname" "lift" "model" "*8"
            "angle" "{}" "lip" "{}" "speed" "{}" "wait" "-1" "dmg" "1000" }})",
                                             rise > 0 ? -1 : -2, 6 - std::abs(rise), speed);
    }

    // It is 32 units square and 72 high, and stands on this point.
    static std::string crate(Vec3 foot) {
        return fl::format(R"({{ "classname" "func_pushable" "targetname" "crate" "model" "*19" "friction" "50"
            "origin" "{} {} {}" }})",
                          foot.x - 1016, foot.y + 656, foot.z);
    }

private:
    int halls_ = 0;
};

class ReportedAtEachRate : public Reported, public testing::WithParamInterface<int> {
    void SetUp() override {
        hertz = GetParam();
        Reported::SetUp();
    }
};
INSTANTIATE_TEST_SUITE_P(Campaign, ReportedAtEachRate, testing::Values(72, 90, 120, 144),
                         testing::PrintToStringParamName());

// ValveSoftware/halflife#3942 and #968.
TEST_P(ReportedAtEachRate, NobodySinksIntoALiftOnALongRide) {
    for (const auto& [rise, speed] :
         {std::pair(280.0f, 7.0f), {280.0f, 11.0f}, {-110.0f, 3.0f}, {280.0f, 900.0f}}) {
        SCOPED_TRACE(speed);
        startHall({-610, -128, 165},
                  lift(rise, speed) + R"({ "classname" "monster_barney" "targetname" "guard"
            "origin" "-545 -128 130" "spawnflags" "256" })");
        play(2 + std::abs(rise) / speed);
        EXPECT_NEAR(find("lift").origin.z, rise, 0.01);
        const float guardsGap = find("guard").origin.z - 128 - find("lift").origin.z;
        EXPECT_GT(guardsGap, 0);
        EXPECT_LT(guardsGap, 0.1);
        play(0.3, walking(90));
        EXPECT_GT(player().origin.y, -100);
    }
}

// ValveSoftware/halflife#3653.
TEST_P(ReportedAtEachRate, ALiftCarriesBodiesAndWhoeverStandsOnItsLoad) {
    startHall({-610, -128, 240}, lift(200, 100) + crate({-610, -128, 128}) + R"(
        { "classname" "monster_barney_dead" "origin" "-545 -100 130" }
        { "classname" "item_battery" "origin" "-545 -160 130" })");
    play(4);
    EXPECT_NEAR(find("lift").origin.z, 200, 0.01);
    EXPECT_EQ(player().clientData.health, 100);
    EXPECT_EQ(player().groundEntity, find("crate").index);
    EXPECT_NEAR(find("item_battery").origin.z, 328, 0.1);
}

// ValveSoftware/halflife#3639.
TEST_P(ReportedAtEachRate, ACrateIsPushedAsFar) {
    startHall({-60, 0, 37}, crate({0, 0, 0}));
    play(0.5);
    play(2, walking(0));
    EXPECT_NEAR(find("crate").worldBounds.centre().x, 435, 10);
}

// twhl-community/halflife-unified-sdk#445: the barrels of c2a5.
TEST_P(ReportedAtEachRate, ABlastThrowsACrateAsFar) {
    startHall({0, 0, 37}, after(1, "fuse") + R"(
        { "classname" "multi_manager" "targetname" "fuse" "blast" "0" "blast#1" "1" }
        { "classname" "trigger_push" "targetname" "blast" "model" "*20" "angles" "-60 180 0" "speed" "800"
          "spawnflags" "2" })" +
                              crate({1024, -384, 0}));
    play(5);
    EXPECT_NEAR(find("crate").worldBounds.centre().x, 810, 20);
}

// FWGS/xash3d-fwgs a2d11f67. A script waits until its actor faces exactly its way.
TEST_P(ReportedAtEachRate, AnActorFindsItsMarkAndFacesAnyWay) {
    for (const float yaw : {0.0f, 37.3f, 180.0f, 359.9f}) {
        startHall({-400, 0, 37}, after(1, "script") + fl::format(R"(
            {{ "classname" "monster_zombie" "targetname" "actor" "origin" "0 0 1" "spawnflags" "16" }}
            {{ "classname" "scripted_sequence" "targetname" "script" "m_iszEntity" "actor" "m_fMoveTo" "1"
               "origin" "71 53 0" "angles" "0 {} 0" "killtarget" "proof" }}
            {{ "classname" "info_target" "targetname" "proof" }})",
                                                                 yaw));
        EXPECT_TRUE(play(15, {}, [&] { return !has("proof"); })) << yaw;
        EXPECT_LT(glm::distance(find("actor").origin, Vec3(71, 53, 0)), 9);
    }
}

// ValveSoftware/halflife#1158.
TEST_F(Reported, WhatAMapTriggersAtOnceHappensAfterALevelChange) {
    addEditedMap("east", "line_east", "}", "}" + after(0, "music") + R"(
        { "classname" "target_cdaudio" "targetname" "music" "health" "5" })");
    server->loadMap("line_west");
    server->changeLevel("east", "gate");
    EXPECT_TRUE(play(0.5, {}, [&] {
        return std::ranges::count(server->snapshot().happenings.commands, "cd play   5\n") == 1;
    }));
}

// twhl-community/halflife-op4-updated#77: the vents of c2a4a and Pit Worm's Nest.
TEST_P(ReportedAtEachRate, ThePlayerCrawlsOnThroughALevelChange) {
    const std::string vent = R"({ "classname" "info_landmark" "targetname" "vent" "origin" "0 0 20" }
        { "classname" "func_wall" "model" "*18" "origin" "-880 896 37" })";
    addHallWith("next", vent);
    startHall({-20, 0, 37}, vent);
    protocol::PlayerCommand crawling = walking(0);
    crawling.buttons |= button::kDuck;
    play(1.5, crawling);
    const Vec3 left = player().origin;
    ASSERT_GT(left.x, 50);
    server->changeLevel("next", "vent");
    EXPECT_EQ(player().origin, left);
    play(1, walking(0));
    EXPECT_GT(player().origin.x, left.x + 60);
    EXPECT_EQ(player().origin.z, left.z);
}

// FWGS/xash3d-fwgs a2a3978d. Xen cannot be crossed without it.
TEST_F(Reported, TheLongJumpOutlastsALevelChangeAndALoad) {
    server->loadMap("line_west");
    server->placePlayer({400, -110, 37});
    console->run("sv_cheats 1; give item_suit; give item_longjump");
    play(0.5);
    server->changeLevel("line_east", "gate");
    const saves::SavedGame saved = server->save();
    for (int round = 0; round < 2; ++round) {
        protocol::PlayerCommand command = walking(0);
        play(0.3, command);
        command.buttons |= button::kDuck | button::kJump;
        play(0.1, command);
        EXPECT_GT(player().clientData.velocity.x, 500);
        server->load(saved);
    }
}

// FWGS/xash3d-fwgs#675: Decay.
TEST_F(Reported, AGameChangesLevelByEitherCommand) {
    server->loadMap("line_west");
    console->run("changelevel2 line_east gate");
    ASSERT_TRUE(playIntoNextMap(0.1));
    console->run("changelevel course 1 2");
    ASSERT_TRUE(playIntoNextMap(0.1));
    EXPECT_EQ(mapName(), "course");
}

// FWGS/xash3d-fwgs d517b971.
TEST_F(Reported, UplinkChoosesItsOwnScientist) {
    console->run("_sv_override_scientist_mdl models/zombie.mdl");
    startHall({0, 0, 37}, R"({ "classname" "monster_scientist" "origin" "100 0 1" })");
    play(0.1);
    const protocol::Snapshot& shown = server->snapshot();
    const auto scientist =
        std::ranges::find(shown.entities, find("monster_scientist").index, &abi::EntityState::index);
    ASSERT_NE(scientist, shown.entities.end());
    EXPECT_EQ(shown.level->models.at(scientist->modelIndex), "models/zombie.mdl");
}

}  // namespace
}  // namespace fl::test
