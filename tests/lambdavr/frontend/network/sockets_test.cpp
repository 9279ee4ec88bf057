// The network's public parts, with real sockets, threads and files.
#include <gtest/gtest.h>

#include "core/base/error.h"
#include "lambdavr/frontend/network/guest.h"
#include "lambdavr/frontend/network/host.h"
#include "lambdavr/frontend/network/messages.h"
#include "lambdavr/frontend/network/search.h"
#include "support/network/mock_router.h"
#include "support/network/relay.h"
#include "support/places.h"
#include "support/private_network.h"
#include "support/process.h"

namespace fl::network {
namespace {

using Stage = GuestStatus::Stage;
using test::eventually;

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Invitation, SurvivesAChatAndNamesItsFaults) {
    const Invitation invitation{
        {{0xcb007107, 27416}, {test::kOwnIp, 27415}}, randomBytes<Key>(), randomBytes<Secret>()};
    const std::string text = invitation.text();
    EXPECT_EQ(text.size(), 109u);
    std::string loud = text;
    for (char& letter : loud) letter = letter == '0' ? 'O' : static_cast<char>(std::toupper(letter));
    const std::string wrapped =
        text.substr(0, 40) + "\r\n> " + text.substr(40, 9) + "\u200b " + text.substr(49);
    for (const std::string& pasted :
         {text, loud, "\ufeffjoin: " + wrapped + "\n", "my lvr1 is `" + text + "`, see you"})
        EXPECT_EQ(parseInvitation(pasted), invitation) << pasted;

    const auto faultOf = [](const std::string& pasted) { return errorOf([&] { parseInvitation(pasted); }); };
    std::string mistyped = text;
    mistyped[50] = mistyped[50] == 'a' ? 'b' : 'a';
    EXPECT_TRUE(faultOf(mistyped).starts_with("the invitation is cut short or damaged"));
    EXPECT_TRUE(faultOf(text.substr(0, 108)).starts_with("the invitation is cut short or damaged"));
    EXPECT_TRUE(faultOf("lvr2" + text.substr(4)).starts_with("the invitation is from a newer version"));
    EXPECT_TRUE(faultOf("192.168.1.4:27415").starts_with("that is not an invitation"));
    EXPECT_TRUE(faultOf(std::string(5000, ' ') + text).starts_with("that is too long"));
}

TEST(Identity, LastsInAFileThatOnlyItsOwnerReads) {
    using std::filesystem::perms;
    const Path file = test::outputFolder() / "home/identity.key";
    const Key first = Identity(file).publicKey();
    EXPECT_EQ(Identity(file).publicKey(), first);
    EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);

    // The first example of RFC 8032.
    writeFile(file, asBytes("\ufefflambdavr-identity-1 "
                            "9D61B19DEFFD5A60BA844AF492EC2CC44449C5697B326919703BAC031CAE7F60\r\n"));
    EXPECT_EQ(identityText(Identity(file).publicKey()),
              "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    writeFile(file, asBytes("lambdavr-identity-1 9d61"));
    EXPECT_NE(errorOf([&] { Identity{file}; }).find("identity.key is damaged"), std::string::npos);
}

class Sockets : public testing::Test {
protected:
    Description description{"Gordon", "valve", "", "Half-Life"};
    std::optional<Host> host;

    void SetUp() override {
        FL_SKIP_WITHOUT_PRIVATE_NETWORK();
        host.emplace(description, HostOptions{});
    }

    bool arrives(const Guest& guest) {
        return eventually([&] { return !host->poll().incoming.arrivals.empty(); }) &&
               eventually([&] { return guest.status().stage == Stage::Joined; });
    }

    // A reliable packet goes to the first guest and back.
    bool echoes(Guest& guest) {
        host->send({{{1, true, Bytes(100)}}, {}});
        if (!eventually([&] { return !guest.poll().packets.empty(); })) return false;
        guest.send({{{link::kHost, true, Bytes(100)}}, {}});
        return eventually([&] { return !host->poll().incoming.packets.empty(); });
    }
};

TEST_F(Sockets, AGuestPlaysThroughARelayUntilTheHostLeaves) {
    EXPECT_EQ(host->invitation().addresses, (std::vector<Address>{{test::kOwnIp, kDefaultPort}}));
    test::Relay relay(host->invitation().text(),
                      {.delaySeconds = 0.01, .jitterSeconds = 0.005, .loss = 0.05});
    Guest guest(parseInvitation(relay.invitation()), {}, "Alyx");
    ASSERT_TRUE(arrives(guest));
    EXPECT_EQ(host->guests().at(0).name, "Alyx");
    EXPECT_TRUE(echoes(guest));
    host.reset();
    EXPECT_TRUE(eventually([&] { return guest.status().reason == "the host has left"; }));
    EXPECT_TRUE(eventually([&] { return relay.bytesUp() == guest.byteCounts().sent; }));
    EXPECT_GE(relay.bytesDown(), guest.byteCounts().received);
    EXPECT_EQ(errorOf([] {
                  Socket({0, kDefaultPort});
                  Socket({0, kDiscoveryPort});
              }),
              "");
}

TEST_F(Sockets, TwoGamesOnOneMachineAreFoundAndOneIsAsked) {
    EXPECT_TRUE(errorOf([&] {
                    Host(description, {.port = kDefaultPort});
                }).starts_with("cannot listen on port 27415"));
    std::optional<Host> other(std::in_place, Description{"Barney"}, HostOptions{});
    Search search;
    ASSERT_TRUE(eventually([&] { return search.poll().size() == 2; }));
    other.reset();
    std::vector<FoundGame> found;
    ASSERT_TRUE(eventually([&] {
        found = search.poll();
        return found.size() == 1;
    }));
    EXPECT_EQ(found[0].description, description);
    EXPECT_EQ(found[0].players, 1);

    const Guest guest(found[0].invitation, {}, "Alyx");
    ASSERT_TRUE(eventually([&] { return !host->requests().empty(); }));
    host->answer(host->requests().at(0).id, true);
    EXPECT_TRUE(arrives(guest));
}

TEST_F(Sockets, AGameGoesOnAndIsJoinedDuringAFloodFromOneAddress) {
    Guest guest(host->invitation(), {}, "Alyx");
    ASSERT_TRUE(arrives(guest));
    Socket flooder({kLoopback + 1, 0});
    const std::jthread flood([&](const std::stop_token& stop) {
        const Bytes kinds[] = {
            encodeOpen(Knock{}), encodeOpen(Hello{}), encodeOpen(Query{}), Bytes(60), Bytes(), Bytes(9000)};
        for (int round = 0; round < 500'000 && !stop.stop_requested(); ++round) {
            for (const Bytes& datagram : kinds) flooder.send({kLoopback, kDefaultPort}, datagram);
        }
    });
    ASSERT_TRUE(eventually([&] { return host->byteCounts().received > 10'000'000; }));
    for (int round = 0; round < 10; ++round) ASSERT_TRUE(echoes(guest));
    EXPECT_TRUE(arrives(Guest(host->invitation(), {}, "Barney")));
    EXPECT_LT(host->byteCounts().sent, host->byteCounts().received / 100);
}

TEST_F(Sockets, TheRouterIsAskedOnlyIfTheHostSaysSoAndItsAddressGoesIntoTheInvitation) {
    const test::MockRouter router("203.0.113.7", kDefaultPort);
    EXPECT_TRUE(arrives(Guest(host->invitation(), {}, "Alyx")));
    EXPECT_EQ(router.searches(), 0);
    host->askRouter(true);
    ASSERT_TRUE(eventually([&] { return host->router().stage != RouterStatus::Stage::Asking; }));
    EXPECT_EQ(host->invitation().addresses.at(0).text(), "203.0.113.7:27416") << host->router().reason;
    const test::MockRouter::Mapping mapping = router.mappings().at(27416);
    EXPECT_EQ(fl::format("{} {}:{} {}", mapping.protocol, mapping.client, mapping.port, mapping.leaseSeconds),
              "UDP 192.168.77.1:27415 1200");
    host.reset();
    EXPECT_TRUE(eventually([&] { return router.mappings().empty(); }));

    std::optional<PortMapping> brief(std::in_place, 4000, 1);
    EXPECT_TRUE(eventually([&] { return router.mappings()[4000].requests >= 2; }));
    brief.reset();
    EXPECT_TRUE(eventually([&] { return router.mappings().empty(); }));
}

TEST_F(Sockets, ARouterThatCannotHelpIsExplained) {
    const auto reason = [&] {
        host->askRouter(true);
        eventually([&] { return host->router().stage != RouterStatus::Stage::Asking; });
        return host->router().reason;
    };
    EXPECT_EQ(reason(), "no router answers to UPnP: forward UDP port 27415 by hand, or let a friend host");
    const test::MockRouter router("100.64.3.9");
    EXPECT_TRUE(reason().starts_with("the router is behind another"));
    EXPECT_TRUE(router.mappings().empty());
}

}  // namespace
}  // namespace fl::network
