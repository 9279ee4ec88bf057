// Runs of common instructions, which the machine fuses, and whose unread flags it drops.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "harness.h"

namespace fl::x86 {
namespace {

// They keep esp and ebp within the data. The jumps skip one byte, and each x87 line leaves its stack level.
const std::vector<std::vector<uint8_t>> kPieces{
    {0x8b, 0x45, 8},
    {0x8b, 0x4d, 0xfc},
    {0x89, 0x55, 8},
    {0x89, 0x04, 0x24},
    {0x8b, 0xd1},
    {0x50},
    {0x53},
    {0x59},
    {0x5e},
    {0x6a, 7},
    {0x8d, 0x58, 3},
    {0xb9, 1, 0, 0, 0},
    {0x83, 0xc0, 0xff},
    {0x83, 0xe9, 1},
    {0x83, 0xec, 4},
    {0x83, 0xc4, 4},
    {0x40},
    {0x4a},
    {0x03, 0xc3},
    {0x13, 0xca},
    {0x3b, 0xc1},
    {0x83, 0xf9, 1},
    {0x3b, 0x45, 8},
    {0x2b, 0xd6},
    {0x0f, 0xb6, 0x55, 9},
    {0x74, 1, 0x47},
    {0x75, 1, 0x47},
    {0x7c, 1, 0x47},
    {0x72, 1, 0x47},
    {0x0f, 0x9f, 0xc3},
    {0xd9, 0x45, 64, 0xd8, 0x4d, 68, 0xd9, 0x5d, 72},
    {0xf3, 0x0f, 0x10, 0x45, 64, 0xf3, 0x0f, 0x58, 0x45, 72, 0xf3, 0x0f, 0x11, 0x45, 76}};

class Sequences : public testing::Test {
protected:
    void SetUp() override {
        if (!harness.hasRealCpu()) GTEST_SKIP() << "needs an x86-64 that runs 32-bit code";
        start.registers = {1, 2, 3, 4, Harness::kState + 256, Harness::kState + 384, 7, 8};
        const std::array reals{1.5f, 0.75f};
        std::memcpy(&start.data[384 + 64], reals.data(), sizeof reals);
    }

    Harness harness;
    State start{.mxcsr = 0x1f80, .control = 0x27f, .tags = 0xffff};
};

TEST_F(Sequences, DoWhatTheRealCpuDoes) {
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::vector<uint8_t> code;
        for (int i = 0; i < 16; ++i) {
            const auto& piece = kPieces[random() % (round % 2 ? 12 : kPieces.size())];
            code.insert(code.end(), piece.begin(), piece.end());
        }
        harness.setCode(code);
        const State ours = harness.onMachine(start), real = Harness::onRealCpu(start);
        ASSERT_EQ(ours.registers, real.registers) << testing::PrintToString(code);
        ASSERT_EQ(ours.flags, real.flags) << testing::PrintToString(code);
        ASSERT_EQ(ours.data, real.data) << testing::PrintToString(code);
    }
}

TEST_F(Sequences, ADebugBuildsFrameIsAsOnTheRealCpu) {
    harness.setCode(std::vector<uint8_t>{0x55, 0x8b, 0xec, 0x81, 0xec, 40,   0,    0,    0,    0x53,
                                         0x56, 0x57,  // The way in.
                                         0x8d, 0x7d, 0xe4, 0xb9, 7,    0,    0,    0,    0xb8, 0xcc,
                                         0xcc, 0xcc, 0xcc, 0xf3, 0xab,  // Filling locals.
                                         0x89, 0x7d, 0xe0, 0x43, 0x46,  // A body.
                                         0xeb, 5,    0x8b, 0x14, 0x24, 0xc3, 0xc3, 0xe8, 0xf6, 0xff,
                                         0xff, 0xff,  // edx = eip.
                                         0x5f, 0x5e, 0x5b, 0x81, 0xc4, 40,   0,    0,    0,    0x3b,
                                         0xec, 0xe8, 0xea, 0xff, 0xff, 0xff, 0x8b, 0xe5, 0x5d});
    State ours = harness.onMachine(start), real = Harness::onRealCpu(start);
    EXPECT_EQ(ours.registers, real.registers);
    // Only the calls that we skip leave anything else below the stack's top.
    for (State* state : {&ours, &real}) {
        std::fill_n(&state->data[256 - 8], 4, 0);
        std::fill_n(&state->data[256 - 60], 4, 0);
    }
    EXPECT_EQ(ours.data, real.data);
}

}  // namespace
}  // namespace fl::x86
