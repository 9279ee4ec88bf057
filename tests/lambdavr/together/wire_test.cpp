// The protocol's parts, with no game.
#include <random>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/error.h"
#include "lambdavr/game/protocol/wire/command_stream.h"
#include "lambdavr/game/protocol/wire/happenings.h"
#include "lambdavr/game/protocol/wire/notices.h"
#include "lambdavr/game/protocol/wire/state_stream.h"
#include "lambdavr/game/together/playout.h"
#include "lambdavr/game/together/view_clock.h"

namespace fl::wire {
namespace {

using Rows = std::map<uint8_t, std::array<int32_t, 3>>;

constexpr std::array<Column, 3> kColumns{{{.order = 0}, {.order = 5}, {.order = 30}}};

Table tableOf(const Rows& rows) {
    Table table;
    for (const auto& [id, row] : rows) table.add(id, row);
    return table;
}

RC_GTEST_PROP(Wire, BothEndsHaveTheSameTableEvenIfItDidNotFit,
              (const Rows& before, const Rows& now, uint8_t mostBytes)) {
    for (const size_t most : {size_t{mostBytes}, SIZE_MAX}) {
        BitWriter out;
        const Table sent = writeChanges(out, kColumns, tableOf(before), tableOf(now), most);
        const Bytes bytes = std::move(out).take();
        BitReader in(bytes);
        const Table read = readChanges(in, kColumns, tableOf(before), 256);
        RC_ASSERT(read.ids == sent.ids && read.words == sent.words);
        RC_ASSERT(most != SIZE_MAX || read.words == tableOf(now).words);
    }
}

TEST(Wire, EveryCommandArrivesOnceAndInOrderThoughHalfThePacketsAreLost) {
    std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same losses in every run.
    CommandSender sender;
    CommandReceiver receiver;
    std::deque<Receipt> receipts(10);  // On their way back.
    std::vector<float> sent;
    std::vector<float> arrived;
    for (int frame = 0; frame < 3000; ++frame) {
        if (frame < 2900)
            sent.push_back(sender
                               .add({.ms = 8, .input = {.forwardMove = static_cast<float>(random() % 400)}},
                                    Detail::ToBeSeen)
                               .input.forwardMove);
        BitWriter out;
        sender.write(out);
        const Bytes packet = std::move(out).take();
        BitReader in(packet);
        std::deque<protocol::NumberedCommand> queue;
        if (random() % 2 == 0) receiver.read(in, queue);
        for (const protocol::NumberedCommand& command : queue) arrived.push_back(command.input.forwardMove);
        receipts.push_back(receiver.receipt());
        if (random() % 2 == 0) sender.note(receipts.front());
        receipts.pop_front();
    }
    EXPECT_EQ(arrived, sent);
}

TEST(Wire, AnEntityThatComesBackIntoSightCostsLittleUnlessItHasLongBeenGone) {
    StateSender sender;
    StateReceiver receiver;
    const auto bytesToShow = [&](size_t count, double seconds) {
        protocol::GuestState state{.traits = std::vector<protocol::Traits>(count)};
        state.snapshot.entities.assign(count, {.index = 9, .origin = Vec3(999), .bounds = Box{}.grownBy(50)});
        BitWriter out;
        sender.write(out, tablesOf(state, 0), seconds);
        const Bytes packet = std::move(out).take();
        BitReader in(packet);
        EXPECT_EQ(receiver.read(in).entities.size(), count);
        sender.confirm(receiver.newest());
        return packet.size();
    };
    bytesToShow(1, 0);
    bytesToShow(0, 1);
    EXPECT_LT(bytesToShow(1, 5), 8);
    bytesToShow(0, 6);
    bytesToShow(0, 20);
    EXPECT_GT(bytesToShow(1, 21), 20);
}

TEST(Wire, NoByteOfAStructuresPaddingIsSent) {
    protocol::GuestState state{.traits = {{}}};
    abi::EntityState& entity = state.snapshot.entities.emplace_back(abi::EntityState{.index = 9});
    const std::vector<int32_t> clean = tablesOf(state, 0).entities.words;
    reinterpret_cast<uint8_t*>(&entity)[offsetof(abi::EntityState, entityFlags) + 1] = 7;
    reinterpret_cast<uint8_t*>(&entity)[offsetof(abi::EntityState, renderColour) + 3] = 7;
    EXPECT_EQ(tablesOf(state, 0).entities.words, clean);
}

TEST(Wire, AHostCanGiveNoCommandButForMusic) {
    BitWriter out;
    write(out,
          {.commands = {"cd play 3; vr_height 9\nquit", "mp3 play \"a;exec b\"", "alias cd quit", "CD stop"}},
          {}, SIZE_MAX);
    const Bytes packet = std::move(out).take();
    BitReader in(packet);
    protocol::Happenings heard;
    read(in, {}, heard);
    EXPECT_EQ(heard.commands,
              (std::vector<std::string>{"\"cd\" \"play\" \"3\" \n", "\"mp3\" \"play\" \"a;exec b\" \n", "",
                                        "\"CD\" \"stop\" \n"}));
}

TEST(Wire, AnotherVersionIsRefusedBeforeAllElse) {
    Bytes greeting = encode(Bulletin{Greeting{}});
    greeting.resize(1 + sizeof kVersion);
    greeting[1] ^= std::byte{0xff};
    try {
        decodeBulletin(greeting);
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "it is of another version of lambdavr: both need the same");
    }
}

TEST(Playout, AGuestWhoseClockRacesGainsNoTime) {
    together::Playout playout;
    int playedMs = 0;
    for (int frame = 0; frame < 10'000; ++frame) {
        playout.queue.resize(100, {.ms = 10});
        playout.release(0.01, [&](const protocol::NumberedCommand& command) { playedMs += command.ms; });
    }
    EXPECT_NEAR(playedMs, 101'000, 1'100);
}

TEST(Playout, ABurstIsLetOutOverSeveralFramesAndLeavesNoLastingDelay) {
    together::Playout playout;
    playout.queue.resize(8, {.ms = 10});
    for (int frame = 0; frame < 200; ++frame) {
        playout.queue.push_back({.ms = 10});
        int count = 0;
        playout.release(0.01, [&](const protocol::NumberedCommand&) { ++count; });
        EXPECT_TRUE(count == 1 || count == 2) << count;
    }
    EXPECT_LE(playout.queue.size(), 1);
}

TEST(ViewClock, ItStaysBehindGapsThatKeepComingAndCatchesUpWhenTheyEnd) {
    together::ViewClock clock(1000);
    int64_t newest = 1000;
    for (int64_t now = 1000; now < 21'000; now += 10) {
        if (now > 11'000 || now % 500 > 80) newest = now;
        const int64_t before = clock.ms();
        clock.advance(10, newest);
        EXPECT_NEAR(static_cast<double>(clock.ms() - before), 10, 1);
        ASSERT_TRUE(now < 3000 || clock.ms() <= newest) << now;
    }
    EXPECT_LT(newest - clock.ms(), 35);
}

}  // namespace
}  // namespace fl::wire
