// Decoded code. Each instruction is an Op, whose handler does its work and jumps to the next Op's handler.
#pragma once

#include "lambdavr/game/libraries/x86/cpu.h"

namespace fl::x86 {

struct Core;
struct Op;

// Returns, with eip set, at a jump that it cannot follow or once `jumpsLeft` is spent; the result is what
// is left of that. So the host's stack stays bounded even where the compiler makes no tail calls.
using Handler = int (*)(Core& cpu, const Op* op, int jumpsLeft);

// An instruction that does not jump.
using Step = void (*)(Cpu& cpu, const Op& op);

struct Op {
    Handler handler = nullptr;
    uint32_t displacement = 0;
    uint32_t immediate = 0;    // Or a jump's target.
    mutable int32_t link = 0;  // Bytes from here to the target's Op, once that is known.
    Address next = 0;          // Of the instruction after this one.
    // The first two operands, if they are registers. For ah to bh, kHighByte is added.
    uint8_t first = 0;
    uint8_t second = 0;
    uint8_t base = kZero;
    uint8_t index = kZero;
    uint8_t shift = 0;
};

constexpr uint8_t kHighByte = 8 << 4;

// The processor with what its jumps need.
struct Core : Cpu {
    // Where indirect jumps have gone lately.
    struct Target {
        Address address = 0;
        uint32_t op = 0;
    };

    Target& targetFor(Address address) { return targets[(address ^ address >> 12) % targets.size()]; }

    // The last call that put its return address at this place on the stack, or at one like it.
    const Op*& callAt(Address top) { return calls[top / 4 % calls.size()]; }

    const Op* ops = nullptr;
    const Op* unlinked = nullptr;  // The direct jump at which the handlers returned.
    std::array<const Op*, 1024> calls{};
    std::array<Target, 4096> targets{};
};

template <Step Work>
[[gnu::flatten]] int run(Core& __restrict cpu, const Op* __restrict op, int jumpsLeft) {
    Work(cpu, *op);
    return op[1].handler(cpu, op + 1, jumpsLeft);
}

// The places that operands can be in follow.

template <uint8_t Op::* Field>
struct InRegister {
    static constexpr bool kInMemory = false;

    template <typename T>
    static T get(const Cpu& cpu, const Op& op) {
        if constexpr (sizeof(T) == 1) {
            return static_cast<T>(cpu.registers[op.*Field & 15] >> (op.*Field >> 4));
        } else {
            return static_cast<T>(cpu.registers[op.*Field]);
        }
    }

    // Always a whole word: a narrow store would stall the next wide load.
    template <typename T>
    static void set(Cpu& cpu, const Op& op, T value) {
        if constexpr (sizeof(T) == 4) {
            cpu.registers[op.*Field] = value;
        } else {
            const int shift = op.*Field >> 4;
            constexpr uint32_t kMask = (1U << 8 * sizeof(T)) - 1;
            uint32_t& whole = cpu.registers[op.*Field & 15];
            whole = (whole & ~(kMask << shift)) | (value & kMask) << shift;
        }
    }
};

using First = InRegister<&Op::first>;
using Second = InRegister<&Op::second>;

template <bool HasIndex>
struct InMemory {
    static constexpr bool kInMemory = true;

    static Address address(const Cpu& cpu, const Op& op) {
        const Address near = cpu.registers[op.base] + op.displacement;
        return HasIndex ? near + (cpu.registers[op.index] << op.shift) : near;
    }

    template <typename T>
    static T get(const Cpu& cpu, const Op& op) {
        return load<T>(address(cpu, op));
    }

    template <typename T>
    static void set(Cpu& cpu, const Op& op, T value) {
        store(address(cpu, op), value);
    }
};

using Based = InMemory<false>;
using Indexed = InMemory<true>;  // Serves for any address.

struct Immediate {
    static constexpr bool kInMemory = false;

    template <typename T>
    static T get(const Cpu&, const Op& op) {
        return static_cast<T>(op.immediate);
    }
};

// An instruction that a real processor would trap at. The machine adds where.
struct Trap {
    const char* what;
};

}  // namespace fl::x86
