// Runs of common instructions, whose flags the translator defers, or drops if they go unread.
#include <random>

#include <gtest/gtest.h>

#include "harness.h"

namespace fl::x86 {
namespace {

// They keep esp and ebp within the data. The jumps skip one byte, and each x87 line leaves its stack level.
std::vector<std::vector<uint8_t>> commonPieces() {
    return {{0x8b, 0x45, 8},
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
            {0x7a, 1, 0x47},
            {0x78, 1, 0x47},
            {0x0f, 0x9f, 0xc3},
            {0x0f, 0x46, 0xf0},
            {0x38, 0xe1},
            {0xfe, 0xc6},
            {0xf6, 0xc4, 0x44},
            {0xc1, 0xe2, 9, 0x85, 0xd2},
            {0x0f, 0x2f, 0x45, 68},
            {0xd9, 0x45, 64, 0xd8, 0x4d, 68, 0xd9, 0x5d, 72},
            {0xf3, 0x0f, 0x10, 0x45, 64, 0xf3, 0x0f, 0x58, 0x45, 72, 0xf3, 0x0f, 0x11, 0x45, 76}};
}

class Sequences : public testing::Test {
protected:
    Sequences() {
        start.registers = {1, 2, 3, 4, Harness::kState + 256, Harness::kState + 384, 7, 8};
        const std::array reals{1.5f, 0.75f};
        std::memcpy(&start.data[384 + 64], reals.data(), sizeof reals);
    }

    Harness harness;
    State start{.mxcsr = 0x1f80, .control = 0x27f, .tags = 0xffff};
};

// The sum is that of an x86-64 that ran them itself too. It holds other CPUs to the same.
TEST_F(Sequences, DoWhatTheRealCpuDoes) {
    const bool hasRealCpu = harness.hasRealCpu();
    const auto pieces = commonPieces();
    std::mt19937 random(1);
    Checksum sum;
    for (int round = 0; round < 3000; ++round) {
        std::vector<uint8_t> code;
        for (int i = 0; i < 16; ++i) {
            const auto& piece = pieces[random() % pieces.size()];
            code.insert(code.end(), piece.begin(), piece.end());
        }
        harness.setCode(code);
        const State ours = harness.onMachine(start);
        ASSERT_EQ(harness.onMachine(start).registers, ours.registers) << "once its jumps are linked";
        sum.add(ours.registers);
        sum.add(ours.flags);
        sum.add(ours.data);
        if (!hasRealCpu) continue;
        const State real = Harness::onRealCpu(start);
        ASSERT_EQ(ours.registers, real.registers) << testing::PrintToString(code);
        ASSERT_EQ(ours.flags, real.flags) << testing::PrintToString(code);
        ASSERT_EQ(ours.data, real.data) << testing::PrintToString(code);
    }
    EXPECT_EQ(sum.value, 7980802101129275694U);
}

TEST_F(Sequences, ACallForTheReturnAddressGivesIt) {
    // jmp over; mov edx, [esp]; ret; call that; call next; pop eax; sub eax, edx
    harness.setCode(std::vector<uint8_t>{0xeb, 4, 0x8b, 0x14, 0x24, 0xc3, 0xe8, 0xf7, 0xff, 0xff, 0xff, 0xe8,
                                         0, 0, 0, 0, 0x58, 0x29, 0xd0});
    EXPECT_EQ(harness.onMachine(start).registers[kEax], 5U);
}

}  // namespace
}  // namespace fl::x86
