// What a host's game and a guest's are sent by each other, played by the whole of the built-in game.
#include "core/base/error.h"
#include "lambdavr/game/protocol/wire/command_stream.h"
#include "lambdavr/game/protocol/wire/notices.h"
#include "lambdavr/game/simulation.h"
#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

using Packets = std::vector<link::Packet>;
using Kind = link::Order::Kind;

constexpr link::Peer kGuest = 1;
constexpr size_t kMostPackets = 40;

// Each packet follows two bytes: its size, doubled, and 1 more if it is reliable.
Bytes inputOf(const Packets& packets) {
    Bytes input;
    for (const link::Packet& packet : packets) {
        const size_t head = packet.bytes.size() * 2 + packet.reliable;
        input.insert(input.end(), {static_cast<std::byte>(head), static_cast<std::byte>(head >> 8)});
        input.insert(input.end(), packet.bytes.begin(), packet.bytes.end());
    }
    return input;
}

Packets packetsIn(ByteSpan input, link::Peer from) {
    Packets packets;
    while (input.size() >= 2 && packets.size() < kMostPackets) {
        const size_t head = std::to_integer<size_t>(input[0]) | std::to_integer<size_t>(input[1]) << 8;
        const ByteSpan bytes = input.subspan(2, std::min(head / 2, input.size() - 2));
        packets.push_back({from, head % 2 != 0, {bytes.begin(), bytes.end()}});
        input = input.subspan(2 + bytes.size());
    }
    return packets;
}

template <link::Role Role>
struct Machine {
    static goldsrc::FileSystem mount() {
        goldsrc::FileSystem files(builtInData(), scratchFolder() / "together", "range");
        files.write("maps/course.bsp",
                    readFile(test::sourceFolder() / "tests/lambdavr/game/server/maps/course.bsp", SIZE_MAX));
        return files;
    }

    // Throws if that ends the connection.
    Packets step(link::Incoming incoming, std::vector<link::Order> orders = {}) {
        link::Tick tick{.seconds = 0.03, .input = {.head = {.position = {0, 1.6f, 0}}}, .wantsReport = true};
        tick.input.hands[input::Left] = {Pose{.position = {-0.2f, 1.2f, -0.3f}}, Pose{}, {0, 1}};
        tick.input.hands[input::Right] = {Pose{.position = {0.2f, 1.2f, -0.3f}}, Pose{}};
        tick.input.buttons.hold(input::Button::RightTrigger);
        tick.orders = std::move(orders);
        tick.incoming = std::move(incoming);
        link::Outgoing outgoing = simulation.step(tick).outgoing;
        if (!outgoing.dismissals.empty()) throw Error(outgoing.dismissals.front().reason);
        return std::move(outgoing.packets);
    }

    goldsrc::FileSystem files = mount();
    game::Simulation simulation{files, {.role = Role}, {}};
};

// The first byte chooses the rules. Returns all that the host said.
Packets playHost(ByteSpan input) {
    if (input.empty()) return {};
    auto& host = running<Machine<link::Role::Player>>();
    const bool isCoop = std::to_integer<int>(input[0]) % 2 == 0;
    host.step({.departures = {kGuest}});
    host.step({}, {{Kind::HostDeathmatch},
                   {isCoop ? Kind::HostCoop : Kind::HostDeathmatch},
                   {Kind::NewGame, "course"}});
    Packets said = host.step({.arrivals = {{kGuest, "identity", "Guest"}}});
    const uint32_t serial = wire::decodeBulletin(said.at(0).bytes).level.value().serial;

    Packets packets = packetsIn(input.subspan(1), kGuest);
    packets.insert(packets.begin(), {kGuest, true, wire::encode(wire::Note{.entered = serial})});
    for (link::Packet& packet : packets) {
        constexpr std::byte kLevel{(1 << wire::kLevelBits) - 1};
        if (!packet.reliable && !packet.bytes.empty())
            packet.bytes[0] = (packet.bytes[0] & ~kLevel) | (static_cast<std::byte>(serial) & kLevel);
        std::ranges::move(host.step({.packets = {packet}}), std::back_inserter(said));
    }
    return said;
}

Samples guestsPackets() {
    Packets packets{{kGuest, true, wire::encode(wire::Note{protocol::Profile{.predictsWeapons = true}})},
                    {kGuest, true, wire::encode(wire::Note{.command = "weapon_pistol"})},
                    {kGuest, true, wire::encode(wire::Note{.command = "goto 1"})}};
    const protocol::Posture posture{
        {0, 0, 28}, protocol::Aim{{9, 0, 20}, {20, 0, 20}, {}, {"*"}, Vec3(90)}, {{{20, 0}}}, {}, Pose{}};
    wire::CommandSender commands;
    for (int count = 1; count <= 10; ++count) {
        protocol::NumberedCommand command{
            .ms = 30, .viewMs = 1000 + 30 * count, .step = {1, 0}, .posture = posture};
        command.input = {{0, 90, 0}, 200, 0, 0, abi::button::kAttack | abi::button::kUse};
        if (count == 3) command.dash = {{0, 90}};
        if (count == 4) command.haul = Vec3(0, 0, 2);
        if (count == 5) command.collected = {{21, 0}};
        commands.add(command, wire::Detail::ToAimBy);
        wire::BitWriter out;
        out.bits(0, wire::kLevelBits);
        out.bits(count, 16);
        commands.write(out);
        packets.push_back({kGuest, false, std::move(out).take()});
    }

    Samples samples;
    for (const std::byte rules : {std::byte{0}, std::byte{1}}) {
        Bytes& sample = samples.emplace_back(inputOf(packets));
        sample.insert(sample.begin(), rules);
    }
    return samples;
}

void playGuest(ByteSpan input) {
    auto& guest = running<Machine<link::Role::Guest>>();
    for (const link::Packet& packet : packetsIn(input, link::kHost)) {
        guest.step({.packets = {packet}});
        guest.step({});  // It must be ahead of its host, whose packets confirm commands.
    }
}

Samples hostsPackets() {
    Samples samples;
    for (const Bytes& sample : guestsPackets()) samples.push_back(inputOf(playHost(sample)));
    return samples;
}

}  // namespace

std::vector<Target> protocolTargets() {
    return {{"host", [](ByteSpan input) { playHost(input); }, guestsPackets},
            {"guest", playGuest, hostsPackets}};
}

}  // namespace fl::fuzz
