// Admission, delivery and abuse, with no sockets and in simulated time.
#include <cstring>

#include <gtest/gtest.h>

#include "support/network/hand_made_guest.h"
#include "support/private_network.h"

namespace fl::network {
namespace {

using Stage = GuestStatus::Stage;
using Content = Cipher::Content;

link::Packet numbered(link::Peer peer, bool reliable, uint32_t number, size_t size = 40) {
    Bytes bytes(size, static_cast<std::byte>(number));
    std::memcpy(bytes.data(), &number, sizeof number);
    return {peer, reliable, bytes};
}

std::vector<uint32_t> numbersOf(const std::vector<link::Packet>& packets, bool reliable) {
    std::vector<uint32_t> numbers;
    for (const link::Packet& packet : packets) {
        if (packet.reliable == reliable)
            std::memcpy(&numbers.emplace_back(), packet.bytes.data(), sizeof(uint32_t));
    }
    return numbers;
}

class Protocol : public testing::Test, public test::SimulatedNetwork {
protected:
    void SetUp() override { FL_SKIP_WITHOUT_PRIVATE_NETWORK(); }

    GuestProtocol& join(const Identity& identity = {}, uint32_t ip = kLoopback) {
        GuestProtocol& guest = addGuest(invitation(), identity, ip);
        for (int step = 0; step < 600 && guest.status().stage == Stage::Connecting; ++step) pass();
        EXPECT_EQ(guest.status().stage, Stage::Joined) << guest.status().reason;
        pass(2);
        EXPECT_EQ(host->poll().incoming.arrivals.size(), 1u);
        return guest;
    }

    GuestProtocol& ask(const Identity& identity = {}, uint32_t ip = kLoopback) {
        GuestProtocol& guest = addGuest({{kHostAddress}, invitation().hostKey, {}}, identity, ip);
        pass();
        return guest;
    }

    std::string refusalOf(const Invitation& invitation, const Identity& identity = {}) {
        const GuestProtocol& guest = addGuest(invitation, identity);
        pass(1.5);
        return guest.status().reason;
    }

    // Of the first guest. One packet goes each way in each step, and nothing else comes.
    void expectUndisturbed(GuestProtocol& guest, const std::function<void()>& meanwhile,
                           uint32_t steps = 60) {
        for (uint32_t number = 0; number < steps; ++number) {
            host->send({{numbered(1, false, number)}, {}}, now);
            guest.send({{numbered(link::kHost, false, number)}, {}}, now);
            meanwhile();
            pass();
            const link::Incoming up = host->poll().incoming;
            ASSERT_TRUE(up.arrivals.empty() && up.departures.empty());
            ASSERT_EQ(numbersOf(up.packets, false), std::vector{number});
            ASSERT_EQ(numbersOf(guest.poll().packets, false), std::vector{number});
        }
    }

    size_t bytesSentTo(uint32_t ip) const {
        size_t bytes = 0;
        for (const auto& datagram : sent) bytes += datagram.to.ip == ip ? datagram.bytes.size() : 0;
        return bytes;
    }
};

TEST_F(Protocol, AnInvitedGuestArrivesWithAPrintableNameAndNothingIsReadableOnTheWay) {
    const Identity identity;
    GuestProtocol& guest = addGuest(invitation(), identity, kFarAway, " Al\x1b\nyx \xff\u202e\u00e9");
    pass();
    EXPECT_EQ(guest.status().description, description);
    const link::Arrival arrival = host->poll().incoming.arrivals.at(0);
    EXPECT_EQ(arrival.identity, identityText(identity.publicKey()));
    EXPECT_EQ(arrival.name, "Alyx \u00e9");

    const ByteSpan words = asBytes("crowbar");
    host->send({{{arrival.peer, true, Bytes(words.begin(), words.end())}}, {}}, now);
    deliver();
    EXPECT_EQ(asText(guest.poll().packets.at(0).bytes), "crowbar");
    for (const auto& datagram : sent) {
        for (const char* word : {"crowbar", "Alyx", "Gordon"})
            EXPECT_EQ(asText(datagram.bytes).find(word), std::string_view::npos);
    }
}

TEST_F(Protocol, OnABadLineReliablePacketsAllComeInOrderAndTheOthersNeverTwiceOrLate) {
    conditions = {.delaySeconds = 0.075, .jitterSeconds = 0.015, .loss = 0.05};
    GuestProtocol& guest = join();
    std::vector<link::Packet> down;
    std::vector<link::Packet> up;
    std::vector<uint32_t> all;
    for (uint32_t number = 0; number < 2400; ++number) {
        if (number < 600) {
            all.push_back(number);
            host->send({{numbered(1, true, number, number == 9 ? 300'000 : 40),
                         numbered(1, false, number, number % 50 == 0 ? 5000 : 40)},
                        {}},
                       now);
            guest.send(
                {{numbered(0, true, number, link::kMaxGuestPacketBytes), numbered(0, false, number)}, {}},
                now);
        }
        pass();
        std::ranges::move(guest.poll().packets, std::back_inserter(down));
        std::ranges::move(host->poll().incoming.packets, std::back_inserter(up));
    }
    for (const auto& packets : {down, up}) {
        EXPECT_EQ(numbersOf(packets, true), all);
        const std::vector<uint32_t> others = numbersOf(packets, false);
        EXPECT_EQ(std::ranges::adjacent_find(others, std::greater_equal()), others.end());
        EXPECT_GT(others.size(), 480u);
    }
    EXPECT_GT(std::ranges::count(down, 5000u, [](const link::Packet& packet) { return packet.bytes.size(); }),
              3);
}

TEST_F(Protocol, AnUnreliablePacketCosts28BytesAndCountersWrap) {
    GuestProtocol& guest = join({}, kFarAway);
    sent.clear();
    expectUndisturbed(guest, [] {}, 600);
    EXPECT_LE(bytesSentTo(kFarAway), 600 * (40 + 29u));
    EXPECT_LE(bytesSentTo(kLoopback), 600 * (40 + 29u));

    for (uint32_t number = 0; number < 70'000; ++number) {
        host->send({{numbered(1, false, number, 4)}, {}}, now);
        deliver();
        ASSERT_EQ(numbersOf(guest.poll().packets, false), std::vector{number});
    }
}

TEST_F(Protocol, PacketsWaitForOneWhoIsBusyAndAChangeOfGameKeepsItsPlace) {
    GuestProtocol& guest = join();
    const link::Packet largest = numbered(1, true, 1, link::kMaxHostPacketBytes);
    host->send({{largest}, {}}, now);
    description.folder = "gearbox";
    host->describe(description);
    host->send({{numbered(1, true, 2)}, {}}, now);
    for (uint32_t number = 0; number < 900; ++number) {
        host->send({{numbered(1, false, number)}, {}}, now);
        pass();
    }
    EXPECT_EQ(guest.status().description.folder, "valve");
    const link::Incoming before = guest.poll();
    EXPECT_TRUE(before.packets.size() == 1 && before.packets[0].bytes == largest.bytes);
    EXPECT_EQ(guest.status().description.folder, "gearbox");
    const link::Incoming after = guest.poll();
    EXPECT_EQ(numbersOf(after.packets, true), std::vector{2u});
    EXPECT_EQ(numbersOf(after.packets, false).size(), 128u);
    EXPECT_EQ(numbersOf(after.packets, false).back(), 899u);
}

TEST_F(Protocol, TheHostAnswersRequestsFromTheLocalNetworkAndAsksOnlyOnce) {
    const Identity welcome;
    const GuestProtocol& first = ask(welcome, test::kOwnIp + 1);
    const GuestProtocol& second = ask();
    const GuestProtocol& ignored = ask();
    EXPECT_EQ(ask({}, kFarAway).status().reason, "this game needs an invitation");
    EXPECT_EQ(ask({}, 0x0a000001).status().reason, "this game needs an invitation");
    pass(30);
    EXPECT_EQ(first.status().stage, Stage::Asking);
    EXPECT_TRUE(host->poll().incoming.arrivals.empty());

    const std::vector<JoinRequest> requests = host->requests();
    ASSERT_EQ(requests.size(), 3u);
    EXPECT_EQ(requests[0].name, "Alyx");
    host->answer(requests[0].id, true, now);
    host->answer(requests[1].id, false, now);
    pass(91);
    EXPECT_EQ(first.status().stage, Stage::Joined);
    EXPECT_EQ(second.status().reason, "the host has declined your request");
    EXPECT_EQ(ignored.status().reason, "the host has not answered your request");
    EXPECT_EQ(host->poll().incoming.arrivals.size(), 1u);

    // The game hears of the stale connection's end before it hears of the new one.
    EXPECT_EQ(ask(welcome).status().stage, Stage::Joined);
    EXPECT_EQ(first.status().reason, "the same player has joined again");
    const link::Incoming news = host->poll().incoming;
    EXPECT_TRUE(news.departures == std::vector<link::Peer>{1} && news.arrivals.empty());
    EXPECT_EQ(host->poll().incoming.arrivals.at(0).peer, 2u);
}

TEST_F(Protocol, EveryEndHasItsReasonOnBothSides) {
    const Identity unwanted;
    const GuestProtocol& dismissed = join();
    const GuestProtocol& sentAway = join(unwanted);
    GuestProtocol& leaving = join();
    EXPECT_EQ(refusalOf(invitation()), "the game is full");

    host->send({{}, {{1, "your c0a0 differs"}}}, now);
    host->sendAway(2);
    leaving.send({{}, {{link::kHost, "no such\a map"}}}, now);
    pass();
    EXPECT_EQ(dismissed.status().reason, "your c0a0 differs");
    EXPECT_EQ(sentAway.status().reason, "the host has sent you away");
    EXPECT_EQ(host->poll().departures.at(2).reason, "no such map");
    EXPECT_EQ(refusalOf(invitation(), unwanted), "the host has sent you away");

    join();
    guests.clear();
    pass();
    EXPECT_EQ(host->poll().departures.at(0).reason, "left the game");

    const GuestProtocol& cutOff = join();
    conditions.loss = 1;
    const GuestProtocol& unheard = addGuest(invitation());
    pass(8.5);
    EXPECT_EQ(cutOff.status().stage, Stage::Joined);
    EXPECT_TRUE(unheard.status().reason.starts_with("the host does not answer"));
    pass(2);
    EXPECT_EQ(cutOff.status().reason, "the connection timed out");
    EXPECT_EQ(host->poll().departures.at(0).reason, "the connection timed out");

    conditions.loss = 0;
    const GuestProtocol& last = join();
    host.reset();
    pass();
    EXPECT_EQ(last.status().reason, "the host has left");
}

TEST_F(Protocol, AnotherVersionIsNamed) {
    const GuestProtocol& guest = addGuest(invitation());
    auto knock = std::get<Knock>(*decodeOpen(line.takeDue(now)->bytes));
    ++knock.version;
    host->receive(sent.back().from, encodeOpen(knock), now);
    host.reset();
    pass(1.5);
    EXPECT_TRUE(guest.status().reason.starts_with("the host has another version"));
}

TEST_F(Protocol, WrongKeysAreRefusedAndDisturbNobody) {
    const Identity playing;
    GuestProtocol& guest = join(playing);
    Invitation stale = invitation();
    stale.hostKey = KeyPair().publicKey;
    Invitation guessed = invitation();
    guessed.secret->back() ^= 1;
    const GuestProtocol& withStale = addGuest(stale);
    const GuestProtocol& withGuessed = addGuest(guessed);
    test::HandMadeGuest impostor(*this, {kFarAway, 1});
    impostor.introduction.identity = playing.publicKey();
    impostor.introduce();
    expectUndisturbed(guest, [] {}, 90);
    EXPECT_TRUE(withStale.status().reason.starts_with("the invitation is not for the game"));
    EXPECT_TRUE(withGuessed.status().reason.starts_with("the invitation is not a true one"));
}

TEST_F(Protocol, ReplayedAndAlteredDatagramsChangeNothingEvenFromTheRightAddress) {
    GuestProtocol& guest = join();
    std::minstd_rand random(1);
    for (const auto& ofTheHandshake : sent) line.put(ofTheHandshake, {}, now);
    expectUndisturbed(
        guest,
        [&] {
            auto altered = sent.back();
            altered.bytes[random() % altered.bytes.size()] ^= std::byte{4};
            line.put(altered, {.delaySeconds = -1}, now);
            line.put(sent.back(), {}, now);
            line.put(sent[random() % sent.size()], {}, now);
        },
        1200);
}

TEST(Cipher, OpensEachDatagramOnceWithinItsWindow) {
    const KeyPair hostKeys;
    const KeyPair guestKeys;
    Cipher host(Side::Host, hostKeys, guestKeys.publicKey);
    Cipher guest(Side::Guest, guestKeys, hostKeys.publicKey);
    std::vector<Bytes> sealed(2000);
    for (Bytes& datagram : sealed) datagram = host.seal(Content::Stream, asBytes("x"));
    EXPECT_FALSE(host.open(sealed[0]));
    for (const size_t index : {5, 3, 1999, 976}) {
        EXPECT_TRUE(guest.open(sealed[index])) << index;
        EXPECT_FALSE(guest.open(sealed[index])) << index;
    }
    EXPECT_FALSE(guest.open(sealed[975]));
    sealed[1998][1] ^= std::byte{0x80};
    EXPECT_FALSE(guest.open(sealed[1998]));
}

TEST_F(Protocol, AGuestWhoSendsTooMuchIsTheOnlyOneToGo) {
    GuestProtocol& guest = join();
    uint16_t port = 0;
    const auto reasonAfter = [&](uint16_t count, uint32_t fragments, uint32_t size, uint32_t content) {
        test::HandMadeGuest greedy(*this, {kFarAway, ++port});
        greedy.introduce();
        EXPECT_EQ(host->poll().incoming.arrivals.size(), 1u);
        for (uint16_t number = 1; number <= count; ++number)
            greedy.send(Content::Stream, test::enetFragment(number, fragments, size, content));
        const HostNews news = host->poll();
        return news.departures.empty() ? "" : news.departures[0].reason;
    };
    EXPECT_EQ(reasonAfter(1, 1, 1102, 1102), "the game sent a packet that is too large");
    EXPECT_EQ(reasonAfter(1, 4000, 4 << 20, 1), "too much was sent at once");
    EXPECT_EQ(reasonAfter(1100, 2, 2, 1), "too much was sent at once");
    EXPECT_EQ(reasonAfter(1, 1, 1101, 1101), "");
    expectUndisturbed(guest, [] {});
}

TEST_F(Protocol, AFloodOfHandshakesGetsBackLessThanItSendsAndKeepsNobodyOut) {
    GuestProtocol& guest = join();
    size_t flooded = 0;
    uint16_t port = 0;
    const auto flood = [&] {
        for (int count = 0; count < 100; ++count) {
            const Address from{kFarAway, ++port};
            const auto send = [&](const OpenMessage& message) {
                flooded += encodeOpen(message).size();
                host->receive(from, encodeOpen(message), now);
            };
            send(Knock{.guestKey = invitation().hostKey});
            if (sent.back().to == from) send(Hello{std::get<Cookie>(*decodeOpen(sent.back().bytes))});
        }
    };
    expectUndisturbed(guest, flood);
    EXPECT_LT(bytesSentTo(kFarAway), flooded / 20);
    const GuestProtocol& late = addGuest(invitation(), {}, kFarAway + 1);
    flood();
    pass();
    EXPECT_EQ(late.status().stage, Stage::Joined);
}

TEST_F(Protocol, OnlyTheLocalNetworkIsOfferedTheGameAndNoReplyIsLargerThanItsRequest) {
    const std::string longest(1000, 'x');
    host->describe({longest, longest, longest, longest});
    for (const OpenMessage& message : {OpenMessage(Query{}), OpenMessage(Knock{})}) {
        const Bytes request = encodeOpen(message);
        sent.clear();
        host->receive({test::kOwnIp + 1, 1}, std::span(request).first(request.size() - 1), now);
        host->receive({test::kOwnIp + 1, 1}, request, now);
        ASSERT_EQ(sent.size(), 1u);
        EXPECT_LT(sent[0].bytes.size(), request.size());
    }
    sent.clear();
    for (const uint32_t ip : {kFarAway, test::kOwnIp + 256}) host->receive({ip, 1}, encodeOpen(Query{}), now);
    host->receive({kFarAway, 1}, encodeOpen(Hello{{invitation().hostKey, {}}}), now);
    host.emplace(description, false, senderAt(kHostAddress));
    host->receive({kLoopback, 1}, encodeOpen(Query{}), now);
    EXPECT_TRUE(sent.empty());
    EXPECT_EQ(ask().status().reason, "this game needs an invitation");
}

}  // namespace
}  // namespace fl::network
