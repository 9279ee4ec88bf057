// The six arithmetic flags.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

namespace fl::x86 {

template <typename T>
constexpr int kBits = 8 * sizeof(T);

template <typename T>
constexpr std::make_signed_t<T> asSigned(T value) {
    return static_cast<std::make_signed_t<T>>(value);
}

// As opcodes number them. Each odd one is the opposite of the one before.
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

// In a form that is quick to write.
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
    bool hold(int condition) const;

    // As in EFLAGS.
    uint32_t bits() const;
    void setBits(uint32_t bits);

    void setCarryAndOverflow(bool carry, bool overflow) {
        carries = (carries & 8) | uint32_t{carry} << 31 | uint32_t{carry != overflow} << 30;
    }

    // These give the result too. `out` has the carry out of each bit.
    template <typename T>
    T setFor(T value, uint32_t out = 0) {
        result = asSigned(value);  // NOLINT(bugprone-signed-char-misuse)
        carries = sizeof(T) == 4 ? out : (out << (32 - kBits<T>)&0xc0000000) | (out & 8);
        return value;
    }

    template <typename T>
    T add(T left, T right, bool carried = false) {
        const uint32_t a = left, b = right, sum = a + b + carried;
        return setFor(static_cast<T>(sum), (a & b) | ((a | b) & ~sum));
    }

    template <typename T>
    T subtract(T left, T right, bool borrowed = false) {
        const uint32_t a = left, b = right, difference = a - b - borrowed;
        return setFor(static_cast<T>(difference), (~a & b) | (~(a ^ b) & difference));
    }
};

// Few flags are ever read. So translated code only notes what they would come from.
struct DeferredFlags {
    enum class Source : uint8_t { None, Add8, Add16, Add32, Subtract8, Subtract16, Subtract32, Reals };

    static constexpr Source sourceOf(bool adds, int bytes) {
        return static_cast<Source>(static_cast<int>(adds ? Source::Add8 : Source::Subtract8) + bytes / 2);
    }

    Flags& settle() {
        if (source != Source::None || thenByOne != Source::None) workOut();
        return settled;
    }

    void workOut();

    Source source = Source::None;
    Source thenByOne = Source::None;  // A later inc or dec, which has kept the carry.
    uint32_t left = 0, right = 0;
    uint32_t byOneResult = 0;
    std::array<double, 2> reals{};
    Flags settled;
};

}  // namespace fl::x86
