// The rules for several players, with Half-Life's library and no network.
#include <algorithm>

#include "core/base/error.h"
#include "half_life_rig.h"
#include "lambdavr/game/protocol/guest_state.h"
#include "lambdavr/game/protocol/numbered_command.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::test {
namespace {

using protocol::Rules;

constexpr int kSuit = INT32_MIN;
constexpr int kCrowbar = 1 << 1;
constexpr int kPistol = 1 << 2;
constexpr int kShotgun = 1 << 7;
constexpr float kBeside = 80;

class Party : public HalfLife {
protected:
    struct Guest {
        protocol::PlayerCommand input;
        int commandsPerFrame = 1;
        uint32_t number = 0;
    };

    void begin(std::string_view map, protocol::Hosting hosting = {Rules::Coop}) {
        console->run("sv_cheats 1");
        server->host(hosting);
        server->loadMap(map);
    }

    // Returns a place in which a player loses 10 twice a second.
    Vec3 beginWithVat() {
        addEditedMap("vat", "course", R"("trigger_changelevel")", R"("trigger_hurt" "dmg" "20")");
        begin("vat");
        return {Vec2(find("trigger_hurt").worldBounds.centre()), 37};
    }

    void moveTo(int slot, Vec3 place) {
        type(slot, fl::format("setpos {} {} {}", place.x, place.y, place.z));
    }

    // The course's plate sets off all that is named "crusher".
    void stepOnPlate(int slot) { moveTo(slot, {Vec2(find("trigger_once").worldBounds.centre()), 37}); }

    int admit(const std::string& name) {
        const int slot = server->guests().admit("key of " + name, {name});
        guests[slot] = {};
        return slot;
    }

    void dismiss(int slot) {
        server->guests().dismiss(slot);
        guests.erase(slot);
    }

    void type(int slot, std::string_view text) {
        for (const console::Command& command : console::parseCommands(text))
            server->guests().obey(slot, command);
    }

    // Stops at the game's first request, and returns it.
    std::optional<server::Request> playTogether(double seconds, const protocol::PlayerCommand& hosts = {}) {
        constexpr int kFrameMs = 20;
        for (long frame = std::lround(seconds * 1000 / kFrameMs); frame > 0; --frame) {
            const auto viewMs = static_cast<int64_t>(server->snapshot().time * 1000);
            for (auto& [slot, guest] : guests) {
                for (int count = 0; count < guest.commandsPerFrame; ++count) {
                    server->guests().run(slot, {.number = ++guest.number,
                                                .ms = kFrameMs / guest.commandsPerFrame,
                                                .viewMs = viewMs,
                                                .input = guest.input});
                }
            }
            server->runFrame(hosts, kFrameMs / 1000.0);
            if (std::optional<server::Request> request = server->takeRequest()) return request;
        }
        return std::nullopt;
    }

    bool playTogetherIntoNextMap(double seconds) {
        const std::optional<server::Request> request = playTogether(seconds);
        if (request) server->changeLevel(request->map, request->landmark);
        return request.has_value();
    }

    // It takes their happenings.
    const protocol::Snapshot& viewOf(int slot) { return server->guests().capture(slot).snapshot; }
    int weaponsOf(int slot) { return viewOf(slot).player.clientData.weapons; }

    server::EntitySummary body(int slot) const {
        const std::vector<server::EntitySummary> all = server->entities();
        const auto found = std::ranges::find(all, slot, &server::EntitySummary::index);
        if (found == all.end()) fail("slot {} is free", slot);
        return *found;
    }

    float apart(int first, int second) const {
        return glm::distance(body(first).origin, body(second).origin);
    }

    long count(std::string_view className) const {
        return std::ranges::count(server->entities(), className, &server::EntitySummary::className);
    }

    static long count(const protocol::Snapshot& view, std::string_view message) {
        const auto& types = view.level->messageTypes;
        const auto place = std::ranges::find(types, message, &protocol::MessageType::name) - types.begin();
        return std::ranges::count(view.happenings.messages, abi::message::kFirstUser + place,
                                  &protocol::Message::type);
    }

    saves::SavedGame saveToFile() { return saves::parseSave(saves::writeSave(server->save()), "the save"); }

    std::map<int, Guest> guests;
};

TEST_F(Party, AJoinerStandsByTheHostWithACopyOfTheirKit) {
    begin("course");
    console->run("give item_suit; give weapon_9mmhandgun; god");
    playTogether(2, walking(90));
    const int alyx = admit("Alyx");
    EXPECT_GT(apart(1, alyx), 32);
    EXPECT_LT(apart(1, alyx), kBeside);
    playTogether(1);
    const protocol::Snapshot& view = viewOf(alyx);
    EXPECT_EQ(view.player.clientData.weapons, kSuit | kPistol);
    EXPECT_EQ(view.player.clientData.flags & abi::flag::kGodMode, 0);
    EXPECT_EQ(count(view, "InitHUD"), 1);
    EXPECT_EQ(view.members.at(1).name, "Alyx");

    guests[alyx].input.buttons = abi::button::kAttack;
    playTogether(0.5);
    EXPECT_FALSE(viewOf(alyx).happenings.events.empty());
}

TEST_F(Party, WhatOneFindsAllGetAndAMapTakesFromAll) {
    addCourseWith("strip", R"({ "classname" "player_weaponstrip" "targetname" "crusher" })");
    begin("strip");
    const int alyx = admit("Alyx");
    const int eli = admit("Eli");
    playTogether(0.5);
    type(alyx, "give item_suit; give weapon_shotgun; give item_longjump");
    playTogether(0.5);
    EXPECT_EQ(player().clientData.weapons, kSuit | kShotgun);
    EXPECT_EQ(weaponsOf(eli), kSuit | kShotgun);
    EXPECT_NE(server->guests().capture(eli).moveRules.physicsInfo.find(R"(slj\1)"), std::string::npos);
    EXPECT_EQ(count("weapon_shotgun"), 3);

    dismiss(eli);
    stepOnPlate(alyx);
    playTogether(0.5);
    EXPECT_EQ(player().clientData.weapons, kSuit);
    EXPECT_EQ(weaponsOf(admit("Eli")), kSuit);
}

TEST_F(Party, TheDeadComeBackByAFriendAndWhenAllAreDeadTheGameIsReloaded) {
    begin("course");
    const int alyx = admit("Alyx");
    console->run("give item_suit; give weapon_crowbar");
    playTogether(1);
    type(alyx, "kill");
    guests[alyx].input.buttons = abi::button::kAttack;
    playTogether(2, walking(90));
    guests[alyx].input = {};
    playTogether(0.5);
    guests[alyx].input.buttons = abi::button::kJump;
    playTogether(1);
    EXPECT_LE(body(alyx).health, 0);
    guests[alyx].input = {};
    EXPECT_FALSE(playTogether(1));
    EXPECT_EQ(body(alyx).health, 100);
    EXPECT_LT(apart(1, alyx), kBeside);
    EXPECT_EQ(weaponsOf(alyx), kSuit | kCrowbar);

    console->run("kill");
    playTogether(1);
    server->load(server->save());
    EXPECT_EQ(player().clientData.health, 100);

    playTogether(2);
    console->run("kill");
    type(alyx, "kill");
    EXPECT_THROW(server->save(), Error);
    EXPECT_FALSE(playTogether(3));
    EXPECT_EQ(playTogether(2).value_or(server::Request()).kind, server::Request::Kind::Reload);
}

TEST_F(Party, AHurtingTriggerTreatsAllAlikeHoweverTheirCommandsCome) {
    const Vec3 place = beginWithVat();
    for (const int commands : {0, 1, 4}) {
        const int slot = admit(fl::format("Guest {}", commands));
        guests[slot].commandsPerFrame = commands;
        moveTo(slot, place);
    }
    server->placePlayer(place);
    playTogether(1.2);
    for (int slot = 1; slot <= 4; ++slot) EXPECT_EQ(body(slot).health, 70) << slot;
}

TEST_F(Party, CamerasTitlesFadesAndMusicAreForAll) {
    addCourseWith("scene", R"(
        { "classname" "trigger_camera" "targetname" "crusher" "target" "den" "wait" "1" "spawnflags" "4" }
        { "classname" "env_message" "targetname" "crusher" "message" "ONE" }
        { "classname" "env_message" "targetname" "crusher" "message" "ALL" "spawnflags" "2" }
        { "classname" "env_fade" "targetname" "crusher" "spawnflags" "4" }
        { "classname" "target_cdaudio" "targetname" "crusher" "health" "3" })");
    for (const bool withOwnPlayer : {true, false}) {
        begin("scene", {Rules::Coop, withOwnPlayer});
        const int alyx = admit("Alyx");
        const int eli = admit("Eli");
        playTogether(0.5);
        viewOf(eli);
        stepOnPlate(alyx);
        playTogether(0.1);
        const protocol::Snapshot& view = viewOf(eli);
        EXPECT_EQ(view.player.viewEntity, find("trigger_camera").index);
        EXPECT_NE(view.player.clientData.flags & abi::flag::kFrozen, 0);
        EXPECT_EQ(count(view, "HudText"), 2);
        EXPECT_EQ(count(view, "ScreenFade"), 1);
        EXPECT_EQ(view.happenings.commands, std::vector<std::string>{"cd play   3\n"});

        dismiss(alyx);
        playTogether(1.2);
        EXPECT_EQ(viewOf(eli).player.viewEntity, eli);
        EXPECT_EQ(viewOf(eli).player.clientData.flags & abi::flag::kFrozen, 0);
        dismiss(eli);
    }
}

TEST_F(Party, AnyPlayerOpensAnExitAndAllFollow) {
    begin("line_west");
    const int alyx = admit("Alyx");
    const int eli = admit("Eli");
    server->placePlayer({-600, -110, 37});
    type(eli, "setpos -700 -110 37; kill");
    type(alyx, "setpos 400 -110 37");
    guests[alyx].input = walking(0);
    ASSERT_TRUE(playTogetherIntoNextMap(1));
    guests[alyx].input = {};
    EXPECT_EQ(mapName(), "line_east");
    EXPECT_NEAR(body(alyx).origin.x, -480, 10);
    for (const int slot : {1, eli}) {
        EXPECT_LT(apart(slot, alyx), kBeside);
        EXPECT_EQ(body(slot).health, 100);
    }
    guests[eli].input = walking(0);
    EXPECT_FALSE(playTogether(1, walking(0)));
}

TEST_F(Party, AServersTrainWaitsAndThenCarriesTwoAcrossALevelChange) {
    begin("line_west", {Rules::Coop, false});
    const Vec3 station = find("tram").origin;
    playTogether(3);
    EXPECT_EQ(find("tram").origin, station);
    EXPECT_EQ(count("player"), 0);

    const int alyx = admit("Alyx");
    playTogether(1.5);
    const int eli = admit("Eli");
    guests[eli].commandsPerFrame = 0;  // They are still loading.
    ASSERT_TRUE(playTogetherIntoNextMap(6));
    playTogether(1);
    server->load(saveToFile());
    EXPECT_FALSE(playTogether(5));
    EXPECT_LT(glm::distance(find("tram").origin, Vec3(400, 128, 48)), 1);
    for (const int slot : {alyx, eli})
        EXPECT_EQ(viewOf(slot).player.groundEntity, find("tram").index) << slot;
    EXPECT_EQ(count("player"), 2);
}

TEST_F(Party, ASaveMadeAloneGainsSlotsWithNothingLost) {
    for (const char* map : {"c0a2", "line_west"}) {
        begin(map, {});
        console->run("give item_suit; give weapon_crowbar");
        play(2);
        const saves::SavedGame saved = saveToFile();
        server->load(saved);
        const std::vector<server::EntitySummary> alone = server->entities();
        const std::vector<protocol::StaticDecal> decals = server->snapshot().level->staticDecals;

        server->host({Rules::Coop});
        const saves::RestoredSections kept = server->load(saved);
        for (const server::EntitySummary& was : alone) {
            const int now = kept.entityNow(was.index);
            if (saved.levels[0].entities.at(was.index).className.empty()) continue;
            EXPECT_TRUE(now == was.index || was.index <= link::kMaxCoopPlayers);
            EXPECT_TRUE(was.index <= 1 || now > link::kMaxCoopPlayers);
            EXPECT_EQ(body(now).className, was.className);
            EXPECT_EQ(body(now).origin, was.origin);
        }
        for (size_t place = 0; place < decals.size(); ++place)
            EXPECT_EQ(server->snapshot().level->staticDecals.at(place).entity,
                      kept.entityNow(decals[place].entity));
        EXPECT_EQ(weaponsOf(admit("Alyx")), kSuit | kCrowbar);
    }

    // So does a map that was left alone.
    guests.clear();
    begin("line_west", {});
    server->changeLevel("line_east", "gate");
    const saves::SavedGame saved = server->save();
    server->host({Rules::Coop});
    server->load(saved);
    admit("Alyx");
    server->changeLevel("line_west", "gate");
    EXPECT_EQ(count("player"), 2);
    for (const char* name : {"lamp", "gate", "w1", "shutter"}) EXPECT_GT(find(name).index, 8) << name;
}

TEST_F(Party, ASaveKeepsEveryKitAndLoadsAloneToo) {
    const Vec3 vat = beginWithVat();
    console->run("give item_suit; give weapon_crowbar");
    const int alyx = admit("Alyx");
    const int eli = admit("Eli");
    for (const int slot : {alyx, eli}) moveTo(slot, vat);
    playTogether(0.2);
    dismiss(eli);
    playTogether(0.5);
    moveTo(alyx, {0, -300, 37});
    playTogether(0.5);
    const server::EntitySummary before = body(alyx);
    saves::SavedGame saved = saveToFile();

    server->load(saved);
    EXPECT_EQ(body(alyx).origin, before.origin);

    guests.clear();
    server->host({});
    server->load(saved);
    play(1);
    EXPECT_EQ(count("player"), 1);
    EXPECT_EQ(count("weapon_crowbar"), 1);
    saved = saveToFile();

    server->host({Rules::Coop});
    server->load(saved);
    const int eliAgain = admit("Eli");
    const int alyxAgain = admit("Alyx");
    EXPECT_EQ(body(alyxAgain).health, 80);
    EXPECT_EQ(body(eliAgain).health, 90);
    EXPECT_EQ(body(admit("Kleiner")).health, 100);

    // A damaged section costs the kits, and not the game.
    saved.sections.at("kits").resize(100);
    dismiss(alyxAgain);
    server->load(saved);
    EXPECT_EQ(body(admit("Alyx")).health, 100);
}

TEST_F(Party, AGuestHasNoCheatsAndNoneOfTheHostsConsole) {
    begin("course");
    console->run("sv_cheats 0");
    const int alyx = admit("Alyx");
    const Vec3 place = body(alyx).origin;
    type(alyx, "sv_cheats 1; GOD; noclip; setpos 0 0 300; give weapon_shotgun; impulse 101");
    type(alyx, "changelevel line_west; restart; reload; sv_gravity 1; set note 1; exec skill.cfg");
    server->guests().obey(alyx, console::commandOf({"say", "%n\";\nquit", std::string(900, 'a')}));
    server->guests().obey(alyx, console::commandOf({std::string(900, 'a')}));
    server->guests().obey(alyx, {});
    guests[alyx].input.impulse = 101;
    EXPECT_FALSE(playTogether(0.5));
    EXPECT_LT(glm::distance(body(alyx).origin, place), 2);
    EXPECT_EQ(viewOf(alyx).player.clientData.flags & abi::flag::kGodMode, 0);
    EXPECT_EQ(weaponsOf(alyx), 0);
    EXPECT_EQ(console->cvars().value("sv_gravity"), 800);
    EXPECT_EQ(console->cvars().find("note"), nullptr);

    playTogether(1, walking(90));
    type(alyx, "goto player");
    EXPECT_LT(apart(1, alyx), kBeside);
    playTogether(1, walking(0));
    console->run("goto 2");
    EXPECT_LT(apart(1, alyx), kBeside);
}

TEST_F(Party, NamesStayTextAndDiffer) {
    begin("course");
    const std::string wide = "ééééééééééééééééééééé";
    int guest = 0;
    for (const std::string& name :
         {std::string("player"), std::string("#a\\model\\b\";%s\n"), std::string(), wide, wide})
        server->guests().admit(std::to_string(++guest), {name, "../gina"});
    EXPECT_THROW(server->guests().admit("1", {}), Error);
    server->runFrame({}, 0.01);
    std::vector<std::string> names;
    for (const protocol::Member& member : server->snapshot().members) names.push_back(member.name);
    EXPECT_EQ(names, (std::vector<std::string>{"Player", "player (2)", "amodelbs", "Player (3)",
                                               wide.substr(0, 30), wide.substr(0, 26) + " (2)"}));
    EXPECT_NE(server->snapshot().members.back().info.find(R"(\model\gordon\)"), std::string::npos);

    admit("Alyx");
    admit("Eli");
    EXPECT_THROW(admit("Kleiner"), Error);
}

TEST_F(Party, SixteenPlayDeathmatchIntoTheNextMapOfTheCycle) {
    std::string entities = R"({ "classname" "item_battery" "spawnflags" "2048" "origin" "0 -300 8" })";
    for (int place = 0; place < 24; ++place) {
        entities += fl::format(R"({{ "classname" "info_player_deathmatch" "origin" "{} {} 37" }})",
                               place % 12 * 150 - 900, place < 12 ? -300 : -150);
    }
    addCourseWith("arena", entities);
    addCourseWith("pit", entities);
    addFile("mapcycle.txt", asBytes("pit\r\narena\r\n"));
    addFile("listenserver.cfg", asBytes("sv_maxspeed 250; mp_timelimit 0.05; mp_chattime 1"));
    const float usualSpeed = console->cvars().value("sv_maxspeed");
    begin("arena", {Rules::Deathmatch, false});
    for (int guest = 0; guest < protocol::kMaxSlots; ++guest) admit("Gordon " + std::to_string(guest));
    EXPECT_THROW(admit("Kleiner"), Error);
    EXPECT_THROW(server->save(), Error);
    EXPECT_EQ(count("item_battery"), 0);

    type(3, "kill");
    playTogether(0.5);
    EXPECT_EQ(viewOf(1).members.at(2).frags, -1);
    EXPECT_EQ(console->cvars().value("sv_maxspeed"), 250);
    guests[1].input.buttons = abi::button::kAttack;
    ASSERT_TRUE(playTogetherIntoNextMap(8));
    playTogether(0.1);
    EXPECT_EQ(mapName(), "pit");
    EXPECT_EQ(viewOf(16).members.size(), 16u);
    EXPECT_EQ(weaponsOf(16), kSuit | kCrowbar | kPistol);

    console->cvars().set("mapcyclefile", "none.txt");
    ASSERT_TRUE(playTogetherIntoNextMap(8));
    playTogether(0.1);
    EXPECT_EQ(mapName(), "pit") << "in place of hldm1";

    EXPECT_THROW(server->host({Rules::Coop}), Error);
    begin("course", {});
    EXPECT_EQ(count("player"), 1);
    EXPECT_EQ(console->cvars().value("sv_maxspeed"), usualSpeed);
}

}  // namespace
}  // namespace fl::test
