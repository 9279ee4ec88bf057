#include "lambdavr/game/libraries/x86/flags.h"

#include <cmath>

namespace fl::x86 {
namespace {

using Source = DeferredFlags::Source;

void calculate(Flags& flags, Source source, uint32_t left, uint32_t right) {
    switch (source) {
        case Source::Add8: flags.add(static_cast<uint8_t>(left), static_cast<uint8_t>(right)); break;
        case Source::Add16: flags.add(static_cast<uint16_t>(left), static_cast<uint16_t>(right)); break;
        case Source::Add32: flags.add(left, right); break;
        case Source::Subtract8:
            flags.subtract(static_cast<uint8_t>(left), static_cast<uint8_t>(right));
            break;
        case Source::Subtract16:
            flags.subtract(static_cast<uint16_t>(left), static_cast<uint16_t>(right));
            break;
        case Source::Subtract32: flags.subtract(left, right); break;
        default: break;
    }
}

}  // namespace

bool Flags::hold(int condition) const {
    const bool opposite = condition & 1;
    switch (condition & ~1) {
        case x86::kOverflow: return overflow() != opposite;
        case kBelow: return carry() != opposite;
        case kEqual: return zero() != opposite;
        case kNotAbove: return (carry() || zero()) != opposite;
        case x86::kSign: return sign() != opposite;
        case x86::kParity: return parity() != opposite;
        case kLess: return (sign() != overflow()) != opposite;
        default: return (sign() != overflow() || zero()) != opposite;
    }
}

uint32_t Flags::bits() const {
    return carry() * kCarry | parity() * kParity | (carries & 8) << 1 | zero() * kZero | sign() * kSign |
           overflow() * kOverflow;
}

void Flags::setBits(uint32_t bits) {
    const bool negative = bits & kSign, even = bits & kParity;
    result = static_cast<int64_t>(uint64_t{negative} << 63 | uint64_t{negative == even} << 32 |
                                  (bits & kZero ? 0 : 0x100));
    carries = (bits & kAdjust) >> 1;
    setCarryAndOverflow(bits & kCarry, bits & kOverflow);
}

void DeferredFlags::workOut() {
    if (source == Source::Reals) {
        const auto [a, b] = reals;
        settled.setBits(!(a >= b) * Flags::kCarry | std::isunordered(a, b) * Flags::kParity |
                        !std::islessgreater(a, b) * Flags::kZero);
    } else {
        calculate(settled, source, left, right);
    }
    if (thenByOne != Source::None) {
        const bool carry = settled.carry();
        calculate(settled, thenByOne, thenByOne <= Source::Add32 ? byOneResult - 1 : byOneResult + 1, 1);
        settled.setCarryAndOverflow(carry, settled.overflow());
    }
    source = thenByOne = Source::None;
}

}  // namespace fl::x86
