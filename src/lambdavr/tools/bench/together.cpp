#include "lambdavr/tools/bench/together.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <ranges>
#include <thread>

#include "core/base/error.h"
#include "core/console/syntax.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/network/guest.h"
#include "lambdavr/frontend/network/host.h"
#include "lambdavr/frontend/process/game_link.h"
#include "lambdavr/tools/bench/stages.h"
#include "lambdavr/tools/bench/stopwatch.h"

namespace fl::bench {
namespace {

using Clock = frontend::GameProcess::Clock;
using Kind = link::Order::Kind;

constexpr int kFramesPerSecond = 90;

// One game process.
class Game {
public:
    Game(const goldsrc::FileSystem& files, link::Role role)
        : link_(files, {.sources = files.sources(), .role = role}) {
        await();
    }

    void command(std::string_view text) {
        for (const console::Command& words : console::parseCommands(text))
            tick.orders.push_back({Kind::Command, words.argumentText, words.words});
    }

    void step() {
        tick.seconds = 1.0 / kFramesPerSecond;
        link_.send(std::exchange(tick, {}));
        frame = std::get<link::GameFrame>(await());
    }

    double cpuMs() const {
        clockid_t clock{};
        ::clock_getcpuclockid(link_.process().id(), &clock);
        return millisecondsOn(clock);
    }

    link::Tick tick;
    link::GameFrame frame;

private:
    frontend::GameLink::Answer await() {
        try {
            return link_.receive(Clock::time_point::max()).value();
        } catch (const frontend::GameFailure& failure) {
            fail("a game process has failed: {}", failure.cause);
        }
    }

    frontend::GameLink link_;
};

struct Visitor {
    Visitor(const goldsrc::FileSystem& files, const network::Invitation& invitation)
        : line(invitation, network::Identity(), "Guest"), game(files, link::Role::Guest) {}

    network::Guest line;
    Game game;
    int updates = 0;
};

struct Figures {
    double serverMs = 0;  // Of CPU time for a frame, on average.
    double downKilobytes = 0;
    double upKilobytes = 0;  // These two in a second, for the guest with the most.
    double updates = 0;      // In a second, for the guest with the fewest.
};

// As `lambdavr serve` and its guests, but in step, and slower than real time if the machine is.
class Gathering {
public:
    Gathering(const goldsrc::FileSystem& files, const std::string& map)
        : files_(files), server_(files, link::Role::Server) {
        server_.command("sv_cheats 1");
        for (const char* monster : {"hgrunt", "zombie", "islave", "houndeye"})
            server_.command(fl::format("skill 1; set sk_{}_health1 100000", monster));
        server_.tick.orders.push_back({Kind::HostCoop});
        server_.tick.orders.push_back({Kind::NewGame, map});
        frame();
    }

    // Returns the seconds from the start of the guest's game until its first scene.
    double join() {
        return millisecondsOf([&] {
                   const Game& game = guests_.emplace_back(files_, line_.invitation()).game;
                   for (int count = 0; !game.frame.scene; ++count) {
                       if (count > 10 * kFramesPerSecond)
                           fail("a guest could not join: {}", guests_.back().line.status().reason);
                       frame();
                   }
               }) /
               1000;
    }

    void commandAll(const std::string& text) {
        for (Visitor& guest : guests_) guest.game.command(text);
    }

    // Everybody runs round in a circle, and looks about.
    Figures play(int frames, bool fires) {
        std::vector<network::ByteCounts> before;
        for (const Visitor& guest : guests_) before.push_back(guest.line.byteCounts());
        for (Visitor& guest : guests_) guest.updates = 0;
        const double cpuBefore = server_.cpuMs();
        for (int count = 0; count < frames; ++count) frame(true, fires);

        Figures figures{(server_.cpuMs() - cpuBefore) / frames};
        const double perSecond = kFramesPerSecond / 1000.0 / frames;
        figures.updates =
            1000 * perSecond * std::ranges::min(guests_ | std::views::transform(&Visitor::updates));
        for (auto earlier = before.begin(); const Visitor& guest : guests_) {
            const network::ByteCounts now = guest.line.byteCounts();
            figures.downKilobytes = std::max(
                figures.downKilobytes, static_cast<double>(now.received - earlier->received) * perSecond);
            figures.upKilobytes =
                std::max(figures.upKilobytes, static_cast<double>(now.sent - earlier->sent) * perSecond);
            ++earlier;
        }
        return figures;
    }

    void rest(int frames) {
        for (int count = 0; count < frames; ++count) frame();
    }

private:
    void frame(bool runs = false, bool fires = false) {
        const Clock::time_point end = Clock::now() + std::chrono::microseconds(1'000'000 / kFramesPerSecond);
        seconds_ += 1.0 / kFramesPerSecond;
        server_.tick.incoming = line_.poll().incoming;
        server_.step();
        line_.send(server_.frame.outgoing);

        for (double own = seconds_; Visitor & guest : guests_) {
            link::Tick& tick = guest.game.tick;
            tick.incoming = guest.line.poll();
            guest.updates +=
                static_cast<int>(std::ranges::count(tick.incoming.packets, false, &link::Packet::reliable));
            tick.input = frontend::restlessWearer(own);
            if (runs) tick.input.hands[input::Left].stick = Vec2(std::sin(4 * own), std::cos(4 * own));
            if (fires) tick.input.buttons.hold(input::Button::RightTrigger);
            guest.game.step();
            guest.line.send(guest.game.frame.outgoing);
            own += 1.7;
        }
        std::this_thread::sleep_until(end);
    }

    const goldsrc::FileSystem& files_;
    Game server_;
    network::Host line_{{.maxPlayers = 8, .hostPlays = false}, {.takesRequests = false}};
    std::list<Visitor> guests_;
    double seconds_ = 0;
};

std::string moveTo(Vec3 spot) {
    return fl::format("setpos {} {} {}", spot.x, spot.y, spot.z);
}

std::string timeTour(const goldsrc::FileSystem& files, const Tour& tour, int framesPerSpot) {
    constexpr int kOpeningSeconds = 10;
    Gathering gathering(files, tour.map);
    const double joinSeconds = gathering.join();
    gathering.commandAll("god; notarget");
    gathering.rest(kOpeningSeconds * kFramesPerSecond);

    Figures mean;
    for (const Vec3& spot : tour.spots) {
        gathering.commandAll(moveTo(spot));
        gathering.rest(kFramesPerSecond / 2);
        const Figures figures = gathering.play(framesPerSpot, false);
        mean.downKilobytes += figures.downKilobytes / static_cast<double>(tour.spots.size());
        mean.updates += figures.updates / static_cast<double>(tour.spots.size());
        mean.upKilobytes += figures.upKilobytes / static_cast<double>(tour.spots.size());
    }
    return fl::format(
        "\n- {}: joined in {:.2f} s. One moving guest: {:.2f} KB/s down, {:.2f} up, {:.0f} updates a second",
        tour.map, joinSeconds, mean.downKilobytes, mean.upKilobytes, mean.updates);
}

std::string timeFight(const goldsrc::FileSystem& files, const Tour& fight, int players, int frames) {
    Gathering gathering(files, fight.map);
    for (int count = 0; count < players; ++count) gathering.join();
    gathering.commandAll("god; give item_suit; give weapon_9mmhandgun; " + moveTo(fight.spots.front()));
    gathering.rest(kFramesPerSecond);
    const Figures figures = gathering.play(frames, true);
    return fl::format(
        "\n- The fight, with guests: {}. The server's frame: {:.2f} ms. The most for one: {:.1f} KB/s down, "
        "{:.1f} up. The fewest updates a second: {:.0f}",
        players, figures.serverMs, figures.downKilobytes, figures.upKilobytes, figures.updates);
}

}  // namespace

std::string timeTogether(const goldsrc::FileSystem& files, int framesPerSpot) {
    const Tours tours = chooseTours(files);
    std::string text;
    for (const Tour& tour : tours.first) text += timeTour(files, tour, framesPerSpot);
    if (const std::optional<Tour> fight = stageFight(files, tours.first)) {
        for (const int players : {1, 8}) text += timeFight(files, *fight, players, 4 * framesPerSpot);
    }
    return text;
}

}  // namespace fl::bench
