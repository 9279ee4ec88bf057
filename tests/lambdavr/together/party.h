// Real game processes playing together in lockstep, over lines that exist only here: no sockets, and a clock
// that runs as fast as they can.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <random>

#include <gtest/gtest.h>

#include "lambdavr/frontend/process/game_link.h"

namespace fl::test {

// One way.
struct Line {
    double delaySeconds = 0;
    double jitterSeconds = 0;  // Either side of that.
    double loss = 0;
};

constexpr Line kBadLine{.delaySeconds = 0.075, .jitterSeconds = 0.01, .loss = 0.05};

class Machine {
public:
    Machine(const goldsrc::Sources& sources, const link::Start& start, const std::string& name);

    // For its next frame.
    void order(link::Order order);
    void command(std::string_view text);
    void set(const std::string& setting, const std::string& value) { tick_.settings[setting] = value; }

    // As of its last frame.
    const link::GameFrame& frame() const { return frame_; }
    const link::Report& report() const { return report_; }
    Pose head() const { return frame_.rig.toMap(input.head); }
    int slot() const;  // 0 until it plays.

    // The first of its report's entities of that class, or null.
    const link::Report::Entity* find(std::string_view className) const;

    int processId() const { return link_.process().id(); }

    input::Input input;                    // At first a wearer who stands still and looks ahead.
    bool reports = true;                   // It costs time.
    std::vector<link::Request> requests;   // All that it has made.
    std::optional<std::string> dismissal;  // Why its connection ended.
    Line line;

    // As on a real line: with what the transport adds to each packet.
    size_t bytesUp = 0;
    size_t bytesDown = 0;

private:
    friend class Party;

    struct Travelling {
        double arrives;
        link::Packet packet;
    };

    // Unreliable packets and reliable ones.
    using Way = std::array<std::deque<Travelling>, 2>;

    void send(double seconds);
    void await();

    goldsrc::FileSystem files_;
    frontend::GameLink link_;
    link::Tick tick_;
    link::GameFrame frame_;
    link::Report report_;
    uint32_t lastOrder_ = 0;
    link::Peer peer_ = link::kHost;
    Way up_;
    Way down_;
};

class Party : public testing::Test {
protected:
    // With the maps of the server's tests. The second is Half-Life's libraries on the test content, and skips
    // the test if either is missing.
    void useRange();
    void useHalfLife();

    // The host starts a game on that map.
    Machine& startCoop(const std::string& map, link::Role role = link::Role::Player);
    Machine& startDeathmatch(const std::string& map, link::Role role = link::Role::Player);

    // The name is the identity too. The first returns at once, and the second when the guest plays or is
    // refused.
    Machine& connect(const std::string& name, const Line& line = {});
    Machine& join(const std::string& name, const Line& line = {});

    // Ends its process.
    void drop(Machine& guest);

    // One for each machine. Both fail the test if the host's game does.
    void frame();

    // Stops early, and returns true, once `done` holds.
    bool play(double seconds, const std::function<bool()>& done = {});

    Machine& host() { return machines_.front(); }

    goldsrc::Sources sources;  // For the machines that start from now on.
    bool withClientLibraries = true;
    double frameSeconds = 1.0 / 90;
    double clockSeconds = 0;

private:
    Machine& start(link::Order::Kind hosting, const std::string& map, link::Role role);
    void post(const Line& line, Machine::Way& way, link::Packet packet);
    void deliver(Machine::Way& way, Machine& to) const;
    void route(Machine& guest);

    std::list<Machine> machines_;
    link::Peer lastPeer_ = link::kHost;
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same line in every run.
};

}  // namespace fl::test
