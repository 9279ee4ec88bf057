// The registers of an i386 with x87 and SSE2.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "lambdavr/game/libraries/x86/flags.h"
#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::x86 {

// kZero stands for an absent base or index, and kSegment holds the base of fs and gs.
enum Register : uint8_t { kEax, kEcx, kEdx, kEbx, kEsp, kEbp, kEsi, kEdi, kZero, kSegment, kScratch };

// Its registers are doubles, which is the precision that Windows runs it at.
struct Fpu {
    std::array<double, 8> registers{};
    uint32_t top = 0;
    uint16_t conditions = 0;  // C0 to C3, where the status word has them.
    uint16_t control = 0x27f;

    double& operator[](uint32_t depth) { return registers[(top + depth) & 7]; }
    void push(double value) { registers[--top & 7] = value; }
    double pop() { return registers[top++ & 7]; }
    uint16_t status() const { return static_cast<uint16_t>(conditions | (top & 7) << 11); }
};

using Xmm = std::array<uint8_t, 16>;

struct Cpu {
    std::array<uint32_t, kScratch + 1> registers{};
    Address eip = 0;  // Kept only at the start of each run, and where control leaves translated code.
    DeferredFlags deferred;
    bool backwards = false;   // The direction flag.
    uint32_t otherFlags = 0;  // Code tells processors apart by whether these can be changed.
    Fpu fpu;
    alignas(16) std::array<Xmm, 8> xmm{};
    uint32_t mxcsr = 0x1f80;

    uint32_t& operator[](Register name) { return registers[name]; }
    Flags& flags() { return deferred.settle(); }

    template <typename T = uint32_t>
    void push(T value) {
        const Address top = registers[kEsp] - uint32_t{sizeof value};
        registers[kEsp] = top;
        store(top, value);
    }

    template <typename T = uint32_t>
    T pop() {
        const Address top = registers[kEsp];
        registers[kEsp] = top + uint32_t{sizeof(T)};
        return load<T>(top);
    }
};

}  // namespace fl::x86
