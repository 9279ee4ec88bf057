// What the front end reads from the network, and from what a player pastes. Nothing is sent anywhere.
#include "core/base/error.h"
#include "support/network/hand_made_guest.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

using namespace network;

void runInvitation(ByteSpan input) {
    const Invitation invitation = parseInvitation(asText(input));
    FL_ASSERT(parseInvitation(invitation.text()) == invitation);
}

Samples invitationSamples() {
    return samplesOf({"join: " + Invitation{{{1, 2}, {3, 4}}, {5}, Secret{6}}.text(),
                      Invitation{{{1, 2}}, {}, {}}.text()});
}

// The input is a row of datagrams, each after a byte for one of these and two for its length.
enum class Step : uint8_t { Open, Control, StreamToHost, StreamToGuest, Wait, Count };

void checkText(const std::string& text, size_t maxBytes) {
    FL_ASSERT(printable(text, maxBytes) == text);
}

void runTransport(ByteSpan input) {
    test::SimulatedNetwork net;
    GuestProtocol& joining = net.addGuest(net.invitation());
    test::HandMadeGuest stranger(net, {kLoopback + 1, 100});
    test::HandMadeGuest member(net, {kLoopback + 1, 101});
    member.introduce();
    Stream guestsEnd(Side::Guest, [](ByteSpan) {}, net.now);

    while (input.size() >= 3) {
        const auto number = [&](size_t at) { return std::to_integer<size_t>(input[at]); };
        const auto step = static_cast<Step>(number(0) % static_cast<size_t>(Step::Count));
        const ByteSpan bytes =
            input.subspan(3, std::min((number(1) | number(2) << 8) % kMaxDatagramBytes, input.size() - 3));
        input = input.subspan(3 + bytes.size());
        if (step == Step::Open) {
            net.host->receive({kLoopback + 1, 101}, bytes, net.now);
            joining.receive(test::SimulatedNetwork::kHostAddress, bytes, net.now);
            if (const auto message = decodeOpen(bytes); message && std::holds_alternative<Offer>(*message))
                checkText(std::get<Offer>(*message).description.title, kMaxTitleBytes);
        }
        if (step == Step::Control) stranger.send(Cipher::Content::Control, bytes);
        if (step == Step::StreamToHost) member.send(Cipher::Content::Stream, bytes);
        if (step == Step::StreamToGuest) guestsEnd.receive(bytes, net.now);
        if (step == Step::Wait) net.pass(0.25);
        std::vector<link::Packet> packets;
        guestsEnd.takePackets(link::kHost, packets);
        for (const link::Packet& packet : net.host->poll().incoming.packets)
            FL_ASSERT(packet.bytes.size() <= link::kMaxGuestPacketBytes);
    }
    net.pass();
    FL_ASSERT(joining.status().stage == GuestStatus::Stage::Joined);
}

Samples transportSamples() {
    Bytes sample;
    const auto add = [&](Step step, ByteSpan bytes) {
        for (const size_t number : {static_cast<size_t>(step), bytes.size(), bytes.size() >> 8})
            sample.push_back(static_cast<std::byte>(number));
        sample.insert(sample.end(), bytes.begin(), bytes.end());
    };
    const Description game{"Gordon \u03bb", "valve", "uplink", "Half-Life"};
    for (const OpenMessage& message : std::initializer_list<OpenMessage>{
             Query{}, Offer{.description = game}, Knock{}, OtherVersion{}, Cookie{}, Hello{}, Answer{}})
        add(Step::Open, encodeOpen(message));
    for (const ControlMessage& message : std::initializer_list<ControlMessage>{
             Waiting{}, Welcome{game}, Introduction{.secret = Secret{}, .name = "Alyx"}, Goodbye{"left"}})
        add(Step::Control, encodeControl(message));
    add(Step::StreamToHost, test::enetFragment(1, 1, 8, 8));
    add(Step::StreamToHost, test::enetFragment(2, 2, 16, 8));
    add(Step::Wait, {});

    std::vector<Bytes> down;
    std::vector<Bytes> up;
    Stream host(Side::Host, [&](ByteSpan bytes) { down.emplace_back(bytes.begin(), bytes.end()); }, 1);
    Stream guest(Side::Guest, [&](ByteSpan bytes) { up.emplace_back(bytes.begin(), bytes.end()); }, 1);
    guest.receive(down.front(), 1);
    host.receive(up.front(), 1);
    host.queue(Stream::Kind::Reliable, Bytes(1300));
    host.queue(Stream::Kind::Unreliable, Bytes(1300));
    host.queue(Stream::Kind::Note, Bytes(4));
    host.update(1);
    for (const Bytes& datagram : down) add(Step::StreamToGuest, datagram);
    return {sample};
}

}  // namespace

std::vector<Target> transportTargets() {
    return {{"invitation", runInvitation, invitationSamples}, {"transport", runTransport, transportSamples}};
}

}  // namespace fl::fuzz
