// The registers of an i386 with x87 and SSE2.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::x86 {

// kZero stands for an absent base or index, and kSegment holds the base of fs and gs.
enum Register : uint8_t { kEax, kEcx, kEdx, kEbx, kEsp, kEbp, kEsi, kEdi, kZero, kSegment, kScratch };

// The six arithmetic flags, in a form that is quick to write. Far fewer instructions read them.
struct Flags {
    static constexpr uint32_t kCarry = 0x1, kParity = 0x4, kAdjust = 0x10;
    static constexpr uint32_t kZero = 0x40, kSign = 0x80, kOverflow = 0x800;

    // Sign-extended. Where bit 32 differs from the sign, parity is inverted: so any set of flags has a form.
    int64_t result = 1;
    // The carries out of the operands' top two bits, in our top two, and the one out of bit 3.
    uint32_t carries = 0;

    bool zero() const { return static_cast<uint32_t>(result) == 0; }
    bool sign() const { return result < 0; }
    bool carry() const { return carries >> 31; }
    bool overflow() const { return (carries ^ carries << 1) >> 31; }
    bool parity() const {
        return __builtin_parityll(static_cast<uint64_t>(result) & 0x80000001000000ff) == 0;
    }

    void setCarryAndOverflow(bool carry, bool overflow) {
        carries = (carries & 8) | uint32_t{carry} << 31 | uint32_t{carry != overflow} << 30;
    }

    // As in EFLAGS.
    uint32_t bits() const {
        return carry() * kCarry | parity() * kParity | (carries & 8) << 1 | zero() * kZero | sign() * kSign |
               overflow() * kOverflow;
    }

    void setBits(uint32_t bits) {
        const bool negative = bits & kSign, even = bits & kParity;
        result = static_cast<int64_t>(uint64_t{negative} << 63 | uint64_t{negative == even} << 32 |
                                      (bits & kZero ? 0 : 0x100));
        carries = (bits & kAdjust) >> 1;
        setCarryAndOverflow(bits & kCarry, bits & kOverflow);
    }
};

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
    Address eip = 0;  // Kept only where control leaves decoded code.
    Flags flags;
    bool backwards = false;   // The direction flag.
    uint32_t otherFlags = 0;  // Code tells processors apart by whether these can be changed.
    Fpu fpu;
    alignas(16) std::array<Xmm, 8> xmm{};
    uint32_t mxcsr = 0x1f80;

    uint32_t& operator[](Register name) { return registers[name]; }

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
