// The x87 instructions that most code is made of.
#pragma once

#include "lambdavr/game/libraries/x86/reals.h"

namespace fl::x86 {

constexpr uint16_t kC0 = 0x100, kC1 = 0x200, kC2 = 0x400, kC3 = 0x4000;

// st(i)
struct InStack {
    template <typename>
    static double get(Cpu& cpu, const Op& op) {
        return cpu.fpu[op.second];
    }

    static void set(Cpu& cpu, const Op& op, double value) { cpu.fpu[op.second] = value; }
};

template <typename T, typename From>
void pushReal(Cpu& cpu, const Op& op) {
    cpu.fpu.push(static_cast<double>(From::template get<T>(cpu, op)));
}

template <typename T, typename To, int Pops>
void storeReal(Cpu& cpu, const Op& op) {
    const uint32_t top = cpu.fpu.top;
    To::set(cpu, op, static_cast<T>(cpu.fpu[0]));
    if (Pops) cpu.fpu.top = top + 1;
}

template <Real Kind, typename T, typename From>
void intoTop(Cpu& cpu, const Op& op) {
    cpu.fpu[0] = calculate<Kind>(cpu.fpu[0], static_cast<double>(From::template get<T>(cpu, op)));
}

template <Real Kind, int Pops>
void intoStack(Cpu& cpu, const Op& op) {
    cpu.fpu[op.second] = calculate<Kind>(cpu.fpu[op.second], cpu.fpu[0]);
    cpu.fpu.top += Pops;
}

inline uint16_t conditionsOf(double a, double b) {
    return static_cast<uint16_t>(!(a >= b) * kC0 | std::isunordered(a, b) * kC2 |
                                 !std::islessgreater(a, b) * kC3);
}

template <typename T, typename From, int Pops>
void compareTop(Cpu& cpu, const Op& op) {
    cpu.fpu.conditions = conditionsOf(cpu.fpu[0], static_cast<double>(From::template get<T>(cpu, op)));
    cpu.fpu.top += Pops;
}

template <int Pops>
void compareToFlags(Cpu& cpu, const Op& op) {
    compareInto(cpu.flags, cpu.fpu[0], cpu.fpu[op.second]);
    cpu.fpu.top += Pops;
}

inline void exchangeTop(Cpu& cpu, const Op& op) {
    std::swap(cpu.fpu[0], cpu.fpu[op.second]);
}

inline void statusToAx(Cpu& cpu, const Op&) {
    cpu[kEax] = (cpu[kEax] & 0xffff0000) | cpu.fpu.status();
}

}  // namespace fl::x86
