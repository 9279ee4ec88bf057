// What x87 and SSE share.
#pragma once

#include <cmath>
#include <limits>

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

}  // namespace fl::x86
