// Runs a few instructions from a given state, on our machine or on the real processor.
#pragma once

#include <span>

#include "lambdavr/game/libraries/x86/machine.h"

namespace fl::x86 {

using Extended = std::array<uint8_t, 10>;

struct State {
    std::array<uint8_t, 512> data;
    std::array<Xmm, 8> xmm;
    std::array<uint32_t, 8> registers;
    uint32_t flags, mxcsr;
    // As fnsave lays them out.
    uint32_t control, status, tags;
    std::array<uint32_t, 4> unused;
    std::array<Extended, 8> stack;
};

struct Checksum {
    void add(const auto& words) {
        for (const uint32_t word : std::bit_cast<std::array<uint32_t, sizeof words / 4>>(words))
            value = (std::rotl(value, 5) ^ word) * 0x100000001b3;
    }

    uint64_t value = 0;
};

class Harness {
public:
    static constexpr Address kState = 0x12000000;

    Harness();

    // Whether this is an x86-64 whose kernel lets a program switch to 32 bits.
    bool hasRealCpu();

    void setCode(std::span<const uint8_t> code);
    State onMachine(const State& start);
    static State onRealCpu(const State& start);

private:
    void emit(std::initializer_list<int> bytes);
    void emit(std::initializer_list<int> bytes, uint32_t word);

    Machine machine_;
    Pages pages_;
    Address next_, epilogue_ = 0;
};

}  // namespace fl::x86
