// An instruction's operands, and how a step gets at them.
#pragma once

#include "lambdavr/game/libraries/x86/cpu.h"

namespace fl::x86 {

struct Op;

// Does the work of one of the rarer instructions.
using Step = void (*)(Cpu& cpu, const Op& op);

struct Op {
    Step step = nullptr;
    uint32_t displacement = 0;
    uint32_t immediate = 0;  // Or a jump's target.
    // The first two operands, if they are registers. For ah to bh, kHighByte is added.
    uint8_t first = 0;
    uint8_t second = 0;
    uint8_t base = kZero;
    uint8_t index = kZero;
    uint8_t shift = 0;
};

constexpr uint8_t kHighByte = 8 << 4;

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

struct InMemory {
    static constexpr bool kInMemory = true;

    static Address address(const Cpu& cpu, const Op& op) {
        return cpu.registers[op.base] + (cpu.registers[op.index] << op.shift) + op.displacement;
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

struct Immediate {
    static constexpr bool kInMemory = false;

    template <typename T>
    static T get(const Cpu&, const Op& op) {
        return static_cast<T>(op.immediate);
    }
};

}  // namespace fl::x86
