// How a step gets at SSE's registers.
#pragma once

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

template <typename T>
struct LanesOf {
    using Type [[gnu::vector_size(16)]] = T;
};

template <typename T>
using Lanes = typename LanesOf<T>::Type;

template <typename T>
constexpr int kLanes = 16 / sizeof(T);

template <uint8_t Op::* Field>
struct InXmm {
    static constexpr bool kInMemory = false;

    // The low bytes.
    template <typename T>
    static T get(const Cpu& cpu, const Op& op) {
        T value;
        std::memcpy(&value, &cpu.xmm[op.*Field], sizeof value);
        return value;
    }

    // Always the whole register: a narrow store would stall the next wide load.
    template <typename T>
    static void set(Cpu& cpu, const Op& op, T value) {
        if constexpr (sizeof(T) == 16) {
            std::memcpy(&cpu.xmm[op.*Field], &value, sizeof value);
        } else {
            auto lanes = get<Lanes<T>>(cpu, op);
            lanes[0] = value;
            set(cpu, op, lanes);
        }
    }
};

using FirstXmm = InXmm<&Op::first>;
using SecondXmm = InXmm<&Op::second>;

}  // namespace fl::x86
