// What a game's libraries cost in the benchmark's fight, in CPU time, with nothing drawn.
//
//     library_costs DATA SCRATCH GAME...
//
// DATA holds valve/, and each GAME is a folder with dlls/ and cl_dlls/. The first is the one to compare with.
#include <algorithm>
#include <ctime>
#include <numeric>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/console/console.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "lambdavr/tools/bench/stages.h"

namespace {

using namespace fl;

constexpr double kFrameSeconds = 1.0 / 120;
constexpr int kSettlingFrames = 480;  // The monsters appear, and the node graph is made.
constexpr int kFrames = 2000;

double cpuMsOf(const auto& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const double start = now();
    work();
    return now() - start;
}

struct Times {
    std::vector<double> ms;

    double mean() const { return std::reduce(ms.begin(), ms.end()) / static_cast<double>(ms.size()); }
    std::string text() {
        std::ranges::sort(ms);
        return fl::format("{:.3f} / {:.2f}", mean(), ms[ms.size() * 99 / 100]);
    }
};

Path homeFor(const Path& scratch, const Path& game) {
    const Path home = scratch / "library-costs";
    remove_all(home);
    create_directories(home / "game");
    for (const char* name : {"dlls", "cl_dlls", "liblist.gam"})
        if (exists(game / name)) create_symlink(absolute(game / name), home / "game" / name);
    return home;
}

struct Result {
    double serverMs;
    std::vector<server::EntitySummary> entities;  // At the fight's end.
};

// Two builds of the same source should agree.
std::string distanceBetween(const Result& a, const Result& b) {
    using server::EntitySummary;
    if (!std::ranges::equal(a.entities, b.entities, {}, &EntitySummary::className, &EntitySummary::className))
        return "Other entities";
    float farthest = 0;
    for (size_t i = 0; i < a.entities.size(); ++i)
        farthest = std::max(farthest, glm::distance(a.entities[i].origin, b.entities[i].origin));
    return fl::format("{:.3f}", farthest);
}

// Both CPUs should agree.
size_t hashOf(const Result& result) {
    std::string origins;
    for (const server::EntitySummary& entity : result.entities)
        origins += fl::format("{} {} {}\n", entity.origin.x, entity.origin.y, entity.origin.z);
    return std::hash<std::string>()(origins);
}

// Prints a row.
Result measure(const Path& data, const Path& scratch, const Path& game, const std::optional<Result>& first) {
    const goldsrc::FileSystem files(data, homeFor(scratch, game), "game");
    const std::optional<bench::Tour> fight = bench::stageFight(files, bench::chooseTours(files).first);
    if (!fight) fail("the fight needs Half-Life's monsters, and room for them");
    goldsrc::ModelCache models(files);
    console::Console console([&](std::string_view name) {
        return std::string(asText(files.readIfPresent(name).value_or(Bytes())));
    });

    std::unique_ptr<server::Server> server;
    std::unique_ptr<client::Client> client;
    const double loadMs = cpuMsOf([&] {
        server = server::makeServer(files, models, console);
        client = client::makeClient(files, models, console);
    });
    for (const char* monster : {"hgrunt", "zombie", "islave", "houndeye"})
        console.run(fl::format("skill 1; sv_cheats 1; sk_{}_health1 100000", monster));
    const double startMs = cpuMsOf([&] {
        server->loadMap(fight->map);
        client->update(server->snapshot(), {});
    });
    server->placePlayer(fight->spots[0]);
    console.run("god; give item_suit; give weapon_9mmhandgun");

    Times serverTimes;
    Times clientTimes;
    for (int frame = -kSettlingFrames; frame < kFrames; ++frame) {
        protocol::PlayerCommand command{.viewAngles = {0, static_cast<float>(frame) / 2, 0},
                                        .buttons = abi::button::kAttack};
        double clientMs = cpuMsOf([&] { command = client->finishCommand(command, kFrameSeconds); });
        const double serverMs = cpuMsOf([&] { server->runFrame(command, kFrameSeconds); });
        const protocol::Snapshot& snapshot = server->snapshot();
        clientMs += cpuMsOf([&] { client->update(snapshot, {{.position = snapshot.player.origin}}); });
        client->takeSounds();
        if (frame < 0) continue;
        serverTimes.ms.push_back(serverMs);
        clientTimes.ms.push_back(clientMs);
    }
    Result result{serverTimes.mean(), server->entities()};
    const Result baseline = first.value_or(result);
    const auto monsters = std::ranges::count_if(result.entities, [](const server::EntitySummary& entity) {
        return entity.className.starts_with("monster_") && entity.health > 0;
    });
    const double saveMs = cpuMsOf([&] { server->load(server->save()); });
    logInfo("| {} | {} | {} | {:.1f} | {} | {:.0f} | {:.0f} | {:.0f} | {} | {:x} |", game.string(), monsters,
            serverTimes.text(), result.serverMs / baseline.serverMs, clientTimes.text(), loadMs, startMs,
            saveMs, distanceBetween(result, baseline), hashOf(result));
    return result;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 4) fail("usage: library_costs DATA SCRATCH GAME...");
    logInfo(
        "| Libraries | Monsters | Server, ms: mean / 99th | Times the first | Client | Loading them | Level "
        "start | Save and load | Units from the first | Hash of origins |");
    logInfo("|---|---|---|---|---|---|---|---|---|---|");
    std::optional<Result> first;
    for (const char* game : std::span(arguments, count).subspan(3)) {
        Result result = measure(arguments[1], arguments[2], game, first);
        if (!first) first = std::move(result);
    }
} catch (const std::exception& error) {
    logError("{}", error.what());
    return 1;
}
