// A guest who sends what no player could.
#include <algorithm>

#include "core/console/console.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/protocol/guest_state.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/game/server/server.h"
#include "party.h"
#include "support/entities.h"
#include "support/places.h"

namespace fl::test {
namespace {

class ACheat : public Party {
protected:
    void SetUp() override {
        useRange();
        files.emplace(sources);
        models.emplace(*files);
        server = server::makeServer(*files, *models, console);
        server->host({protocol::Rules::Coop});
        server->loadMap("range");
        slot = server->guests().admit("cheat", {});
        console.run("sv_cheats 1");
    }

    void standAt(Vec3 feet) {
        server->guests().obey(
            slot, console::parseCommands(fl::format("setpos {} {} {}", feet.x, feet.y, feet.z + 37))[0]);
        repeat({}, 20);
    }

    void repeat(protocol::NumberedCommand command, int times) {
        command.ms = 10;
        for (int count = 0; count < times; ++count) {
            server->guests().run(slot, command);
            server->runFrame({}, 0.01);
            server->guests().capture(slot);
        }
    }

    Vec3 origin() const { return server->guests().capture(slot).move.origin; }

    // How far it gets, to and fro, in two seconds.
    float distanceWith(const std::function<protocol::NumberedCommand(float sign)>& command) {
        standAt({-200, 0, 0});
        float distance = 0;
        for (int count = 0; count < 200; ++count) {
            const Vec3 before = origin();
            repeat(command(before.x < -150 ? 1 : -1), 1);
            distance += glm::distance(before, origin());
        }
        return distance;
    }

    std::optional<goldsrc::FileSystem> files;
    std::optional<goldsrc::ModelCache> models;
    console::Console console{[](std::string_view) { return std::nullopt; }};
    std::unique_ptr<server::Server> server;
    int slot = 0;
};

TEST_F(ACheat, StepsNoFasterThanAWalk) {
    EXPECT_NEAR(distanceWith([](float sign) { return protocol::NumberedCommand{.step = {100 * sign, 0}}; }),
                120 + 2 * 80, 20);
}

TEST_F(ACheat, TeleportsNoFasterThanARun) {
    const float distance =
        distanceWith([](float sign) { return protocol::NumberedCommand{.dash = {{{150 * sign, 0}}}}; });
    EXPECT_GT(distance, 300);
    EXPECT_LT(distance, (2 + 2) * 320) << "two seconds were saved up";
}

TEST_F(ACheat, CannotClimbWhereThereIsNoLadder) {
    standAt({700, 0, 0});
    const Vec3 before = origin();
    repeat({.haul = Vec3(0, 0, 10)}, 10);
    EXPECT_EQ(origin(), before);
}

TEST_F(ACheat, HasArmsOfAPersonsLength) {
    repeat(
        {.posture =
             protocol::Posture{{900, 0, 900}, protocol::Aim{{0, 5000, 0}}, {}, {}, Pose{{}, {0, -5000, 0}}}},
        1);
    const protocol::Presence presence = server->snapshot().members.at(1).presence;
    EXPECT_LT(glm::length(presence.head.position), 100);
    for (const std::optional<Pose>& hand : presence.hands)
        EXPECT_LT(glm::distance(hand->position, presence.head.position), 65);
}

TEST_F(ACheat, CollectsAnItemOnlyFromNearby) {
    server->loadMap("yard");
    const server::EntitySummary item = find(*server, "weapon_pistol");
    const auto isCollected = [&] {
        protocol::NumberedCommand command{.posture = protocol::Posture{{0, 0, 28}}};
        for (int serial = 0; serial < 4; ++serial) command.collected.push_back({item.index, serial});
        repeat(command, 1);
        repeat({}, 30);
        return !std::ranges::any_of(server->entities(), [&](const server::EntitySummary& one) {
            return one.index == item.index && one.origin == item.origin;
        });
    };
    ASSERT_GT(glm::distance(origin(), item.origin), 400);
    EXPECT_FALSE(isCollected());
    standAt(item.origin + Vec3(-70, 0, 8));
    EXPECT_TRUE(isCollected());
}

using AGuest = Party;

TEST_F(AGuest, WithAnotherMapOrLibraryIsRefusedByName) {
    useRange();
    startCoop("course");
    sources.home = outputFolder() / "guest";
    EXPECT_EQ(join("Alyx").dismissal, "the host is playing maps/course.bsp, which the guest does not have");

    const Path game = Path(sources.home) / "range";
    writeFile(game / "maps/course.bsp", readFile(outputFolder() / "range/maps/movers.bsp", SIZE_MAX));
    EXPECT_EQ(join("Barney").dismissal, "the guest's maps/course.bsp is not the same as the host's");

    const Path library = goldsrc::FileSystem(sources).serverLibrary();
    Bytes code = readFile(library, SIZE_MAX);
    code.emplace_back();
    writeFile(game / "dlls" / library.filename(), code);
    EXPECT_EQ(
        join("Colette").dismissal,
        fl::format("the guest's {0} is not the same as the host's {0}: both need one version of the game",
                   library.filename().string()));
    EXPECT_EQ(host().frame().companions.size(), 1);
}

}  // namespace
}  // namespace fl::test
