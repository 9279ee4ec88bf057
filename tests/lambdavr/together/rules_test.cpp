// The campaign and a deathmatch, played by real game processes.
#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/base/error.h"
#include "core/base/process.h"
#include "goldsrc/formats/bsp.h"
#include "party.h"
#include "support/places.h"

namespace fl::test {
namespace {

using Kind = link::Order::Kind;

constexpr const char* kPistol = "models/v_9mmhandgun.mdl";

class Campaign : public Party {
protected:
    // With the libraries of the mod in FRAMELIGHT_MOD, if that is set.
    void SetUp() override {
        useHalfLife();
        frameSeconds = 1.0 / 30;
        const Path mod = pathFromEnvironment("FRAMELIGHT_MOD");
        if (IsSkipped() || mod.empty()) return;
        const Path folder = Path(sources.home) / (sources.game = "mod");
        writeFile(folder / "liblist.gam", asBytes("gamedll \"dlls/hl.dll\"\n"));
        for (const char* libraries : {"dlls", "cl_dlls"})
            if (exists(mod / libraries)) copy(mod / libraries, folder / libraries);
    }

    Box exitTo(std::string_view next) {
        const std::string name = fl::format("maps/{}.bsp", host().report().map);
        const goldsrc::Bsp map = goldsrc::parseBsp(goldsrc::FileSystem(sources).read(name), name);
        for (const goldsrc::MapEntity& entity : map.entities) {
            if (entity.value("classname") == "trigger_changelevel" && entity.value("map") == next)
                return map.submodels[std::stoi(std::string(entity.value("model").substr(1)))].bounds;
        }
        fail("{} has no exit to {}", name, next);
    }

    bool allArriveIn(std::string_view map, double seconds = 3) {
        const auto hasArrived = [&](const Machine* one) { return one->report().map == map; };
        return play(seconds, [&] { return std::ranges::all_of(clients, hasArrived); });
    }

    void leadInto(const std::string& next, Machine& leader) {
        SCOPED_TRACE(next);
        const Box exit = exitTo(next);
        leader.command(fl::format("setpos {} {} {}", exit.centre().x, exit.centre().y, exit.min.z + 40));
        ASSERT_TRUE(allArriveIn(next));
        play(1);
        expectAllTogetherIn(next);
    }

    void expectAllTogetherIn(std::string_view map) {
        constexpr float kNear = 200;
        for (const Machine* client : clients) {
            SCOPED_TRACE(client->slot());
            const link::Report& report = client->report();
            EXPECT_EQ(client->dismissal, std::nullopt);
            EXPECT_EQ(report.map, map);
            EXPECT_EQ(report.players.size(), clients.size());
            EXPECT_GT(report.playerHealth, 0);
            EXPECT_EQ(report.playerWeapon, kPistol);
            EXPECT_LT(glm::distance(report.playerOrigin, clients.front()->report().playerOrigin), kNear);
        }
    }

    std::vector<Machine*> clients;
};

TEST_F(Campaign, ThreeClientsPlayFromC0a0ToC0a3AndBack) {
    startCoop("c0a0", link::Role::Server);
    Machine& alyx = join("Alyx");
    Machine* eli = &join("Eli");
    clients = {&alyx, eli};
    alyx.command("give item_suit; give weapon_9mmhandgun");
    play(1);
    ASSERT_NO_FATAL_FAILURE(leadInto("c0a1", *eli));

    Machine& kleiner = *clients.emplace_back(&join("Kleiner", kBadLine));
    play(1);
    expectAllTogetherIn("c0a1");
    ASSERT_NO_FATAL_FAILURE(leadInto("c0a2", kleiner));

    alyx.command("kill");
    ASSERT_TRUE(play(1, [&] { return alyx.report().playerHealth <= 0; }));
    ASSERT_TRUE(play(5, [&] { return alyx.report().playerHealth > 0; }));
    play(1);
    expectAllTogetherIn("c0a2");

    std::erase(clients, eli);
    drop(*eli);
    ASSERT_NO_FATAL_FAILURE(leadInto("c0a3", alyx));
    eli = clients.emplace_back(&join("Eli"));
    play(1);
    expectAllTogetherIn("c0a3");

    for (size_t turn = 0; const char* map : {"c0a2", "c0a1", "c0a0"})
        ASSERT_NO_FATAL_FAILURE(leadInto(map, *clients[turn++]));

    host().order({Kind::Save});
    frame();
    const Bytes saved = host().requests.back().saved;
    const Vec3 place = eli->report().playerOrigin;
    ASSERT_NO_FATAL_FAILURE(leadInto("c0a1", *eli));
    host().order({.kind = Kind::Load, .saved = saved});
    ASSERT_TRUE(allArriveIn("c0a0"));
    EXPECT_LT(glm::distance(eli->report().playerOrigin, place), 1);
    play(1);
    expectAllTogetherIn("c0a0");
}

TEST_F(Campaign, TwoRideATrainAcrossALevelChange) {
    clients = {&startCoop("line_west"), &join("Alyx", kBadLine)};
    const auto seats = [&] {
        std::vector<Vec3> places;
        for (const link::Report::Player& player : host().report().players)
            places.push_back(player.origin - host().find("func_tracktrain")->origin);
        return places;
    };
    play(1);
    const std::vector<Vec3> before = seats();
    ASSERT_TRUE(allArriveIn("line_east", 6));
    play(6);
    EXPECT_LT(glm::distance(host().find("func_tracktrain")->origin, Vec3(400, 128, 48)), 1);
    ASSERT_EQ(seats().size(), 2u);
    for (size_t place = 0; place < 2; ++place) EXPECT_LT(glm::distance(seats()[place], before[place]), 1);
    EXPECT_LT(glm::distance(clients[1]->report().playerOrigin, host().report().players[1].origin), 1);
}

long residentKilobytes(const Machine& machine) {
    std::ifstream status(fl::format("/proc/{}/status", machine.processId()));
    for (std::string line; std::getline(status, line);)
        if (line.starts_with("RssAnon:")) return std::stol(line.substr(line.find(':') + 1));
    fail("the process {} has no status", machine.processId());
}

using FullDeathmatch = Party;

// They run in circles with every weapon, and fire for half of the time.
TEST_F(FullDeathmatch, SixteenPlayForHalfAnHourInFlatMemory) {
    constexpr int kMinutes = 30;
    constexpr int kMinutesToSettle = 10;
    constexpr long kMostGrowthKilobytes = 1024;
    constexpr const char* kWeapons[] = {"9mmAR", "shotgun",   "rpg", "crossbow",
                                        "gauss", "hornetgun", "357", "snark"};
    useHalfLife();
    if (IsSkipped()) return;
    withClientLibraries = false;
    frameSeconds = link::kLongestFrameSeconds;
    startDeathmatch("test_mp_spawns", link::Role::Server).command("mp_timelimit 4; mp_chattime 1");
    std::array<Machine*, 16> clients{};
    for (int number = 0; Machine * &client : clients) client = &join(fl::format("Gordon {}", number++));
    const Machine* watched[] = {&host(), clients.front(), clients.back()};

    std::vector<long> settled;
    size_t seenDead = 0;
    for (int second = 0; second < kMinutes * 60; ++second) {
        for (int turn = second; Machine * client : clients) {
            ASSERT_EQ(client->dismissal, std::nullopt);
            const float yaw = static_cast<float>(++turn) * 0.7f;
            client->input.head.orientation = glm::angleAxis(yaw, Vec3(0, 1, 0));
            client->input.hands[input::Left].stick = {0, 1};
            client->input.buttons = {};
            if (turn % 2 == 0) client->input.buttons.hold(input::Button::RightTrigger);
            if (turn % 15 == 0) client->command("impulse 101");
            if (turn % 15 == 1)
                client->command(fl::format("weapon_{}", kWeapons[turn / 15 % std::size(kWeapons)]));
            client->reports = false;
        }
        host().reports = true;
        frame();
        host().reports = false;
        seenDead += std::ranges::count_if(host().report().entities, [](const link::Report::Entity& entity) {
            return entity.classname == "player" && entity.health <= 0;
        });
        for (int more = 1; more < std::lround(1 / frameSeconds); ++more) frame();
        if (second == kMinutesToSettle * 60)
            for (const Machine* machine : watched) settled.push_back(residentKilobytes(*machine));
    }

    EXPECT_EQ(host().report().players.size(), clients.size());
    EXPECT_GT(seenDead, size_t{kMinutes});
    for (size_t place = 0; place < settled.size(); ++place) {
        const long now = residentKilobytes(*watched[place]);
        std::printf("%s: %ld KB, then %ld KB\n", place == 0 ? "server" : "client", settled[place], now);
        EXPECT_LT(now - settled[place], kMostGrowthKilobytes);
    }
}

}  // namespace
}  // namespace fl::test
