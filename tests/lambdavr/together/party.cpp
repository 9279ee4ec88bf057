#include "party.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/console/syntax.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "support/places.h"

namespace fl::test {
namespace {

using Kind = link::Order::Kind;

constexpr size_t kTransportBytes = 28;

frontend::GameLink::Answer answerOf(frontend::GameLink& link) {
    try {
        return link.receive(frontend::GameProcess::Clock::time_point::max()).value();
    } catch (const frontend::GameFailure& failure) {
        fail("a game process has failed: {}", failure.cause);
    }
}

void addTestMaps(const goldsrc::Sources& sources) {
    for (const char* map :
         {"maps/course.bsp", "maps/line_east.bsp", "maps/line_west.bsp", "maps/movers.bsp"}) {
        writeFile(Path(sources.home) / sources.game / map,
                  readFile(sourceFolder() / "tests/lambdavr/game/server" / map, goldsrc::kMaxFileBytes));
    }
}

}  // namespace

Machine::Machine(const goldsrc::Sources& sources, const link::Start& start, const std::string& name)
    : input(frontend::syntheticWearer({})), files_(sources), link_(files_, start) {
    answerOf(link_);
    set("name", name);
}

void Machine::order(link::Order order) {
    order.id = ++lastOrder_;
    tick_.orders.push_back(std::move(order));
}

void Machine::command(std::string_view text) {
    for (const console::Command& words : console::parseCommands(text))
        order({Kind::Command, words.argumentText, words.words});
}

int Machine::slot() const {
    const auto self = std::ranges::find_if(frame_.companions, &link::Companion::isSelf);
    return self != frame_.companions.end() ? self->slot : 0;
}

const link::Report::Entity* Machine::find(std::string_view className) const {
    const auto found = std::ranges::find(report_.entities, className, &link::Report::Entity::classname);
    return found != report_.entities.end() ? &*found : nullptr;
}

void Machine::send(double seconds) {
    tick_.seconds = seconds;
    tick_.input = input;
    tick_.wantsReport = reports;
    link_.send(std::exchange(tick_, {}));
}

void Machine::await() {
    frame_ = std::get<link::GameFrame>(answerOf(link_));
    if (frame_.report) report_ = *frame_.report;
    requests.insert(requests.end(), frame_.requests.begin(), frame_.requests.end());
}

void Party::useRange() {
    sources = {buildFolder() / "share/framelight", outputFolder(), "range"};
    addTestMaps(sources);
}

void Party::useHalfLife() {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    sources = {goldsrcContentFolder(), outputFolder(), "valve"};
    addTestMaps(sources);
    for (const char* folder : {"valve/dlls", "valve/cl_dlls"})
        copy(gameLibraryFolder() / folder, Path(sources.home) / folder,
             std::filesystem::copy_options::recursive);
}

Machine& Party::start(Kind hosting, const std::string& map, link::Role role) {
    Machine& machine =
        machines_.emplace_back(sources, link::Start{sources, true, withClientLibraries, 0, role}, "Host");
    machine.command("sv_cheats 1");
    machine.order({hosting});
    machine.order({Kind::NewGame, map});
    frame();
    return machine;
}

Machine& Party::startCoop(const std::string& map, link::Role role) {
    return start(Kind::HostCoop, map, role);
}

Machine& Party::startDeathmatch(const std::string& map, link::Role role) {
    return start(Kind::HostDeathmatch, map, role);
}

Machine& Party::connect(const std::string& name, const Line& line) {
    Machine& guest = machines_.emplace_back(
        sources, link::Start{sources, true, withClientLibraries, 0, link::Role::Guest}, name);
    guest.line = line;
    guest.peer_ = ++lastPeer_;
    host().tick_.incoming.arrivals.push_back({guest.peer_, name, name});
    return guest;
}

Machine& Party::join(const std::string& name, const Line& line) {
    Machine& guest = connect(name, line);
    EXPECT_TRUE(play(5, [&] { return guest.frame().playing || guest.dismissal; }))
        << name << " has not joined";
    return guest;
}

void Party::drop(Machine& guest) {
    host().tick_.incoming.departures.push_back(guest.peer_);
    machines_.remove_if([&](const Machine& one) { return &one == &guest; });
    frame();
}

// A reliable packet that is lost is sent again when its answer is overdue. A late unreliable one is dropped.
void Party::post(const Line& line, Machine::Way& way, link::Packet packet) {
    std::uniform_real_distribution<double> chance;
    const bool isLost = chance(random_) < line.loss;
    const double arrives = clockSeconds + line.delaySeconds + line.jitterSeconds * (2 * chance(random_) - 1);
    std::deque<Machine::Travelling>& queue = way[packet.reliable];
    if (packet.reliable)
        return queue.push_back({arrives + (isLost ? 3 * line.delaySeconds : 0), std::move(packet)});
    if (isLost) return;
    std::erase_if(queue, [&](const Machine::Travelling& earlier) { return earlier.arrives > arrives; });
    queue.push_back({arrives, std::move(packet)});
}

void Party::deliver(Machine::Way& way, Machine& to) const {
    for (std::deque<Machine::Travelling>* queue : {&way[1], &way[0]}) {
        for (; !queue->empty() && queue->front().arrives <= clockSeconds; queue->pop_front())
            to.tick_.incoming.packets.push_back(std::move(queue->front().packet));
    }
}

void Party::route(Machine& guest) {
    if (guest.dismissal) return;
    for (const link::Packet& packet : guest.frame_.outgoing.packets) {
        EXPECT_LE(packet.bytes.size(), link::kMaxGuestPacketBytes);
        guest.bytesUp += packet.bytes.size() + kTransportBytes;
        post(guest.line, guest.up_, {guest.peer_, packet.reliable, packet.bytes});
    }
    for (const link::Packet& packet : host().frame_.outgoing.packets) {
        if (packet.peer != guest.peer_) continue;
        guest.bytesDown += packet.bytes.size() + kTransportBytes;
        post(guest.line, guest.down_, {link::kHost, packet.reliable, packet.bytes});
    }
    deliver(guest.up_, host());
    deliver(guest.down_, guest);

    for (const link::Dismissal& dismissal : guest.frame_.outgoing.dismissals)
        guest.dismissal = dismissal.reason;
    for (const link::Dismissal& dismissal : host().frame_.outgoing.dismissals)
        if (dismissal.peer == guest.peer_) guest.dismissal = dismissal.reason;
    if (guest.dismissal) host().tick_.incoming.departures.push_back(guest.peer_);
}

void Party::frame() {
    for (Machine& machine : machines_) machine.send(frameSeconds);
    for (Machine& machine : machines_) machine.await();
    for (Machine& machine : machines_)
        if (&machine != &host()) route(machine);
    clockSeconds += frameSeconds;

    using enum link::Request::Kind;
    for (const link::Request& request : host().frame_.requests)
        EXPECT_TRUE(request.kind != LevelFailed && request.kind != CannotGoOn) << request.text;
}

bool Party::play(double seconds, const std::function<bool()>& done) {
    for (const double end = clockSeconds + seconds; clockSeconds < end;) {
        frame();
        if (done && done()) return true;
    }
    return false;
}

}  // namespace fl::test
