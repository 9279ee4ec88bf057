// What x87 and SSE share.
#pragma once

#include <cmath>
#include <limits>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

// As control words number them.
enum class Rounding { Nearest, Down, Up, TowardZero };

inline double rounded(double value, Rounding rounding) {
    switch (rounding) {
        case Rounding::Nearest: return std::rint(value);
        case Rounding::Down: return std::floor(value);
        case Rounding::Up: return std::ceil(value);
        default: return std::trunc(value);
    }
}

// What does not fit becomes the lowest integer.
template <typename Integer>
Integer toInteger(double value, Rounding rounding) {
    constexpr Integer kLowest = std::numeric_limits<Integer>::min();
    constexpr auto kBound = static_cast<double>(kLowest);
    if (rounding != Rounding::TowardZero) value = rounded(value, rounding);
    return value > kBound && value < -kBound ? static_cast<Integer>(value) : kLowest;
}

// As comiss and fcomi leave the flags.
template <typename T>
void compareInto(Flags& flags, T a, T b) {
    const bool unordered = std::isunordered(a, b);
    flags.result = std::islessgreater(a, b) ? 1 : int64_t{!unordered} << 32;
    flags.carries = a >= b ? 0 : 0xc0000000;
}

enum class Real { Add, Subtract, SubtractFrom, Multiply, Divide, DivideInto, Least, Greatest, Root };

template <Real Kind, typename T>
T calculate(T a, T b) {
    switch (Kind) {
        case Real::Add: return a + b;
        case Real::Subtract: return a - b;
        case Real::SubtractFrom: return b - a;
        case Real::Multiply: return a * b;
        case Real::Divide: return a / b;
        case Real::DivideInto: return b / a;
        case Real::Least: return a < b ? a : b;
        case Real::Greatest: return a > b ? a : b;
        default: return std::sqrt(b);
    }
}

}  // namespace fl::x86
