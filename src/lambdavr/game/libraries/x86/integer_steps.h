// The integer instructions that most code is made of.
#pragma once

#include <type_traits>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

template <typename T>
constexpr int kBits = 8 * sizeof(T);

template <typename T>
constexpr std::make_signed_t<T> asSigned(T value) {
    return static_cast<std::make_signed_t<T>>(value);
}

// `carries` has the carry out of each bit.
template <typename T>
T withFlags(Flags& flags, T result, uint32_t carries = 0) {
    flags.result = asSigned(result);  // NOLINT(bugprone-signed-char-misuse)
    flags.carries = sizeof(T) == 4 ? carries : (carries << (32 - kBits<T>)&0xc0000000) | (carries & 8);
    return result;
}

// Conditions by their numbers in opcodes. Each odd one is the opposite of the one before.
enum Condition {
    kOverflow = 0,
    kBelow = 2,
    kEqual = 4,
    kNotAbove = 6,
    kSign = 8,
    kParity = 10,
    kLess = 12,
    kNotGreater = 14
};

template <int Code>
bool holds(const Flags& flags) {
    if constexpr (Code % 2 == 1) return !holds<Code - Code % 2>(flags);
    switch (Code) {
        case kOverflow: return flags.overflow();
        case kBelow: return flags.carry();
        case kEqual: return flags.zero();
        case kNotAbove: return flags.carry() || flags.zero();
        case kSign: return flags.sign();
        case kParity: return flags.parity();
        case kLess: return flags.sign() != flags.overflow();
        default: return flags.sign() != flags.overflow() || flags.zero();
    }
}

enum class Binary { Add, Adc, Sub, Sbb, Cmp, And, Test, Or, Xor, Mov };

template <Binary Kind, typename T>
T calculate(Flags& flags, T left, T right) {
    using enum Binary;
    const uint32_t a = left, b = right;
    if constexpr (Kind == Add || Kind == Adc) {
        const uint32_t sum = a + b + (Kind == Adc && flags.carry());
        return withFlags(flags, static_cast<T>(sum), (a & b) | ((a | b) & ~sum));
    } else if constexpr (Kind == Sub || Kind == Sbb || Kind == Cmp) {
        const uint32_t difference = a - b - (Kind == Sbb && flags.carry());
        return withFlags(flags, static_cast<T>(difference), (~a & b) | (~(a ^ b) & difference));
    } else {
        return withFlags(flags, static_cast<T>(Kind == Or ? a | b : Kind == Xor ? a ^ b : a & b));
    }
}

template <Binary Kind, typename T, typename To, typename From>
void binary(Cpu& cpu, const Op& op) {
    T value = From::template get<T>(cpu, op);
    if constexpr (Kind != Binary::Mov)
        value = calculate<Kind>(cpu.flags, To::template get<T>(cpu, op), value);
    if constexpr (Kind != Binary::Cmp && Kind != Binary::Test) To::set(cpu, op, value);
}

// inc and dec
template <Binary Kind>
struct ByOne {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const uint32_t before = cpu.flags.carries;
        Place::set(cpu, op, calculate<Kind, T>(cpu.flags, Place::template get<T>(cpu, op), 1));
        // Flipping both top bits restores the carry, and keeps the overflow.
        cpu.flags.carries ^= static_cast<uint32_t>(asSigned(before ^ cpu.flags.carries) >> 31) << 30;
    }
};

// movzx and movsx, by the signedness of Narrow.
template <typename Wide, typename Narrow, typename From>
void extend(Cpu& cpu, const Op& op) {
    First::set(cpu, op, static_cast<Wide>(From::template get<Narrow>(cpu, op)));
}

template <typename T, typename From>
void loadAddress(Cpu& cpu, const Op& op) {
    First::set(cpu, op, static_cast<T>(From::address(cpu, op)));
}

template <typename T, typename From>
void push(Cpu& cpu, const Op& op) {
    cpu.push(From::template get<T>(cpu, op));
}

template <typename T, typename To>
void pop(Cpu& cpu, const Op& op) {
    To::set(cpu, op, cpu.pop<T>());
}

inline void leave(Cpu& cpu, const Op&) {
    cpu[kEsp] = cpu[kEbp];
    cpu[kEbp] = cpu.pop();
}

}  // namespace fl::x86
