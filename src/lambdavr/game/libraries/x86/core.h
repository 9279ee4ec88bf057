// What translated code works on, and its ways in and out.
#pragma once

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

struct Core {
    // Where indirect jumps and returns have gone lately.
    struct Target {
        Address address = 0;
        const uint8_t* code = nullptr;
    };

    static constexpr uint32_t kTargets = 0x4000;

    Target& targetFor(Address address) { return targets[(address ^ address >> 4) % kTargets]; }

    Cpu cpu;
    const uint8_t* start = nullptr;  // For Gates::enter.
    const Op* steps = nullptr;
    uint32_t unlinked = 0;  // If a direct jump has left, its distance from Gates::leave.
    int32_t jumpsLeft = 0;
    std::array<Target, kTargets> targets{};
};

// The code that moves the library's registers between the Core and the host's.
struct Gates {
    // It returns, with eip set, at a jump to code that it cannot find.
    void (*enter)(Core& core) = nullptr;
    const uint8_t* leave = nullptr;
    const uint8_t* step = nullptr;
};

}  // namespace fl::x86
