// The rarer integer instructions.
#include <chrono>
#include <limits>
#include <tuple>

#include "lambdavr/game/libraries/x86/faults.h"
#include "lambdavr/game/libraries/x86/instruction.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kDirectionFlag = 0x400;
constexpr uint32_t kOtherFlags = 0x240000;  // Alignment check, and the one that shows cpuid to exist.

// Most are classes with a template `step<T, Place>`. The place is that of the operand that can be in memory.
template <typename Kind, typename Register = First>
Step sized(const Instruction& instruction) {
    const Operand& operand = instruction.operands[std::is_same_v<Register, First> ? 0 : 1];
    return bySize(instruction.operands[0].size, [&]<typename T>(T) -> Step {
        if (isMemory(operand)) return Kind::template step<T, InMemory>;
        return Kind::template step<T, Register>;
    });
}

// adc and sbb. `From` is void where it is the second operand that can be in memory.
template <bool Adds, typename From>
struct WithCarry {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        using Left = std::conditional_t<std::is_void_v<From>, First, Place>;
        using Right = std::conditional_t<std::is_void_v<From>, Place, From>;
        const T a = Left::template get<T>(cpu, op), b = Right::template get<T>(cpu, op);
        Flags& flags = cpu.flags();
        Left::set(cpu, op, Adds ? flags.add(a, b, flags.carry()) : flags.subtract(a, b, flags.carry()));
    }
};

template <bool Adds>
Step withCarryStep(const Instruction& instruction) {
    if (isImmediate(instruction.operands[1])) return sized<WithCarry<Adds, Immediate>>(instruction);
    if (isMemory(instruction.operands[1])) return sized<WithCarry<Adds, void>, Second>(instruction);
    return sized<WithCarry<Adds, Second>>(instruction);
}

struct Negate {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        Place::set(cpu, op, cpu.flags().subtract(T{0}, Place::template get<T>(cpu, op)));
    }
};

enum class Shift { Shl, Shr, Sar, Shld, Shrd, Rol, Ror, Rcl, Rcr };

template <Shift Kind, typename T>
T shifted(Flags& flags, T value, T filler, uint32_t count) {
    using enum Shift;
    constexpr int kWidth = kBits<T>;
    const auto topOf = [](T number) { return asSigned(number) < 0; };
    uint64_t wide = value;
    T result = 0;
    bool carry = false;
    if constexpr (Kind == Shl || Kind == Shld) {
        result = static_cast<T>((wide << kWidth | filler) << count >> kWidth);
        carry = wide << count >> kWidth & 1;
    } else if constexpr (Kind == Shr || Kind == Sar || Kind == Shrd) {
        wide =
            Kind == Sar ? static_cast<uint64_t>(int64_t{asSigned(value)}) : uint64_t{filler} << kWidth | wide;
        result = static_cast<T>(wide >> count);
        carry = wide >> (count - 1) & 1;
    } else if constexpr (Kind == Rol) {
        result = std::rotl(value, static_cast<int>(count));
        carry = result & 1;
    } else if constexpr (Kind == Ror) {
        result = std::rotr(value, static_cast<int>(count));
        carry = topOf(result);
    } else {
        const uint32_t left = Kind == Rcl ? count % (kWidth + 1) : kWidth + 1 - count % (kWidth + 1);
        wide |= uint64_t{flags.carry()} << kWidth;
        wide = wide << left | wide >> (kWidth + 1 - left);
        result = static_cast<T>(wide);
        carry = wide >> kWidth & 1;
    }
    if constexpr (Kind < Rol) flags.setFor(result);
    flags.setCarryAndOverflow(carry, topOf(result) != topOf(value));
    return result;
}

template <Shift Kind, bool ByCl>
struct Shifter {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const uint32_t count = (ByCl ? cpu[kEcx] : op.immediate) & 31;
        if (count == 0) return;
        const T filler = Kind == Shift::Shld || Kind == Shift::Shrd ? Second::get<T>(cpu, op) : 0;
        Place::set(cpu, op, shifted<Kind>(cpu.flags(), Place::template get<T>(cpu, op), filler, count));
    }
};

template <Shift Kind>
Step shiftStep(const Instruction& instruction) {
    return isImmediate(instruction.operands[instruction.operand_count_visible - 1])
               ? sized<Shifter<Kind, false>>(instruction)
               : sized<Shifter<Kind, true>>(instruction);
}

template <typename T>
void setLow(uint32_t& whole, T value) {
    whole = (whole & ~uint32_t{std::numeric_limits<T>::max()}) | value;
}

// ah:al, dx:ax or edx:eax.
template <typename T>
uint64_t accumulator(Cpu& cpu) {
    if (sizeof(T) == 1) return cpu[kEax] & 0xffff;
    return uint64_t{static_cast<T>(cpu[kEdx])} << kBits<T> | static_cast<T>(cpu[kEax]);
}

template <typename T>
void setAccumulator(Cpu& cpu, T high, T low) {
    if constexpr (sizeof(T) == 1) {
        setLow(cpu[kEax], static_cast<uint16_t>(high << 8 | low));
    } else {
        setLow(cpu[kEax], low);
        setLow(cpu[kEdx], high);
    }
}

template <bool Signed, typename T>
auto widened(T value) {
    if constexpr (Signed) {
        return int64_t{asSigned(value)};
    } else {
        return uint64_t{value};
    }
}

template <bool Signed, typename T>
auto product(Flags& flags, T a, T b) {
    const auto whole = widened<Signed>(a) * widened<Signed>(b);
    const bool lost = whole != widened<Signed>(static_cast<T>(whole));
    flags.setCarryAndOverflow(lost, lost);
    return whole;
}

template <bool Signed>
struct MultiplyWide {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const auto whole =
            product<Signed>(cpu.flags(), static_cast<T>(cpu[kEax]), Place::template get<T>(cpu, op));
        setAccumulator(cpu, static_cast<T>(whole >> kBits<T>), static_cast<T>(whole));
    }
};

template <typename Factor>
struct Multiply {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T factor = Factor::template get<T>(cpu, op);
        First::set(cpu, op,
                   static_cast<T>(product<true>(cpu.flags(), factor, Place::template get<T>(cpu, op))));
    }
};

template <bool Signed>
struct Divide {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const auto divisor = widened<Signed>(Place::template get<T>(cpu, op));
        constexpr int kSpare = 64 - 2 * kBits<T>;
        const auto dividend = widened<Signed>(accumulator<T>(cpu) << kSpare) >> kSpare;
        if (divisor == 0) FaultScope::trap("divided by zero");
        if (Signed && static_cast<int64_t>(dividend) == INT64_MIN)
            FaultScope::trap("overflowed in a division");
        const auto quotient = dividend / divisor;
        if (quotient != widened<Signed>(static_cast<T>(quotient)))
            FaultScope::trap("overflowed in a division");
        setAccumulator(cpu, static_cast<T>(dividend % divisor), static_cast<T>(quotient));
    }
};

enum class BitChange { None, Set, Reset, Complement };

template <BitChange Change, typename Number>
struct TestBit {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& given) {
        Op op = given;
        const T number = Number::template get<T>(cpu, op);
        // A register can name a bit far from the address.
        if constexpr (std::is_same_v<Number, Second>)
            op.displacement += static_cast<uint32_t>(asSigned(number) >> 3) & ~uint32_t{sizeof(T) - 1};
        const uint32_t value = Place::template get<T>(cpu, op), bit = 1U << number % kBits<T>;
        cpu.flags().setCarryAndOverflow(value & bit, false);
        if (Change == BitChange::Set) Place::set(cpu, op, static_cast<T>(value | bit));
        if (Change == BitChange::Reset) Place::set(cpu, op, static_cast<T>(value & ~bit));
        if (Change == BitChange::Complement) Place::set(cpu, op, static_cast<T>(value ^ bit));
    }
};

template <BitChange Change>
Step bitStep(const Instruction& instruction) {
    return isImmediate(instruction.operands[1]) ? sized<TestBit<Change, Immediate>>(instruction)
                                                : sized<TestBit<Change, Second>>(instruction);
}

template <bool Forward>
struct ScanBits {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T value = cpu.flags().setFor(Place::template get<T>(cpu, op));
        if (value == 0) return;
        First::set(
            cpu, op,
            static_cast<T>(Forward ? std::countr_zero(value) : kBits<T> - 1 - std::countl_zero(value)));
    }
};

template <bool Adds>
struct Exchange {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T old = Place::template get<T>(cpu, op);
        T value = Second::get<T>(cpu, op);
        if (Adds) value = cpu.flags().add(old, value);
        // The register may be part of the address, or be the other operand too.
        if (Place::kInMemory) Place::set(cpu, op, value);
        Second::set(cpu, op, old);
        if (!Place::kInMemory) Place::set(cpu, op, value);
    }
};

struct CompareExchange {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T old = Place::template get<T>(cpu, op);
        if (cpu.flags().subtract(static_cast<T>(cpu[kEax]), old) == 0) {
            Place::set(cpu, op, Second::get<T>(cpu, op));
        } else {
            setLow(cpu[kEax], old);
        }
    }
};

void compareExchange8(Cpu& cpu, const Op& op) {
    const auto old = InMemory::get<uint64_t>(cpu, op);
    const bool same = old == accumulator<uint32_t>(cpu);
    if (same) InMemory::set(cpu, op, uint64_t{cpu[kEcx]} << 32 | cpu[kEbx]);
    setAccumulator(cpu, static_cast<uint32_t>(old >> 32), static_cast<uint32_t>(old));
    cpu.flags().setBits((cpu.flags().bits() & ~Flags::kZero) | same * Flags::kZero);
}

void pushAll(Cpu& cpu, const Op&) {
    const auto before = cpu.registers;
    for (int name = kEax; name <= kEdi; ++name) cpu.push(before[name]);
}

void popAll(Cpu& cpu, const Op&) {
    for (int name = kEdi; name >= kEax; --name) {
        const uint32_t value = cpu.pop();
        if (name != kEsp) cpu.registers[name] = value;
    }
}

void pushFlags(Cpu& cpu, const Op&) {
    cpu.push(cpu.flags().bits() | cpu.backwards * kDirectionFlag | cpu.otherFlags | 0x202);
}

void popFlags(Cpu& cpu, const Op&) {
    const uint32_t bits = cpu.pop();
    cpu.flags().setBits(bits);
    cpu.backwards = bits & kDirectionFlag;
    cpu.otherFlags = bits & kOtherFlags;
}

void flagsToAh(Cpu& cpu, const Op&) {
    cpu[kEax] = (cpu[kEax] & 0xffff00ff) | ((cpu.flags().bits() & 0xff) | 2) << 8;
}

void ahToFlags(Cpu& cpu, const Op&) {
    cpu.flags().setBits((cpu[kEax] >> 8 & 0xff) | cpu.flags().overflow() * Flags::kOverflow);
}

template <bool Keep, bool Flip>
void changeCarry(Cpu& cpu, const Op&) {
    cpu.flags().setCarryAndOverflow((Keep && cpu.flags().carry()) != Flip, cpu.flags().overflow());
}

template <bool Backwards>
void setDirection(Cpu& cpu, const Op&) {
    cpu.backwards = Backwards;
}

template <typename Wide, typename Narrow>
void extendAccumulator(Cpu& cpu, const Op&) {
    setLow(cpu[kEax], static_cast<Wide>(static_cast<Narrow>(cpu[kEax])));
}

void signToDx(Cpu& cpu, const Op&) {
    setLow<uint16_t>(cpu[kEdx], cpu[kEax] & 0x8000 ? 0xffff : 0);
}

void swapBytes(Cpu& cpu, const Op& op) {
    cpu.registers[op.first] = __builtin_bswap32(cpu.registers[op.first]);
}

void lookUpByte(Cpu& cpu, const Op&) {
    setLow(cpu[kEax], load<uint8_t>(cpu[kEbx] + (cpu[kEax] & 0xff)));
}

// An Intel with nothing past SSE2, but for fast string instructions: C runtimes then copy with those.
void identify(Cpu& cpu, const Op&) {
    std::array<uint32_t, 4> answer{};
    if (cpu[kEax] == 0) answer = {7, 0x756e6547, 0x6c65746e, 0x49656e69};
    if (cpu[kEax] == 1) answer = {0x6d8, 0, 0, 0x07808111};
    if (cpu[kEax] == 7) answer = {0, 0x200, 0, 0};
    std::tie(cpu[kEax], cpu[kEbx], cpu[kEcx], cpu[kEdx]) = std::tuple_cat(answer);
}

void readTimeStamp(Cpu& cpu, const Op&) {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    setAccumulator(cpu, static_cast<uint32_t>(ticks >> 32), static_cast<uint32_t>(ticks));
}

Step arithmeticStep(const Instruction& instruction) {
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_ADC: return withCarryStep<true>(instruction);
        case ZYDIS_MNEMONIC_SBB: return withCarryStep<false>(instruction);
        case ZYDIS_MNEMONIC_NEG: return sized<Negate>(instruction);
        case ZYDIS_MNEMONIC_SHL: return shiftStep<Shift::Shl>(instruction);
        case ZYDIS_MNEMONIC_SHR: return shiftStep<Shift::Shr>(instruction);
        case ZYDIS_MNEMONIC_SAR: return shiftStep<Shift::Sar>(instruction);
        case ZYDIS_MNEMONIC_SHLD: return shiftStep<Shift::Shld>(instruction);
        case ZYDIS_MNEMONIC_SHRD: return shiftStep<Shift::Shrd>(instruction);
        case ZYDIS_MNEMONIC_ROL: return shiftStep<Shift::Rol>(instruction);
        case ZYDIS_MNEMONIC_ROR: return shiftStep<Shift::Ror>(instruction);
        case ZYDIS_MNEMONIC_RCL: return shiftStep<Shift::Rcl>(instruction);
        case ZYDIS_MNEMONIC_RCR: return shiftStep<Shift::Rcr>(instruction);
        case ZYDIS_MNEMONIC_MUL: return sized<MultiplyWide<false>>(instruction);
        case ZYDIS_MNEMONIC_IMUL:
            if (instruction.operand_count_visible == 1) return sized<MultiplyWide<true>>(instruction);
            if (instruction.operand_count_visible == 2) return sized<Multiply<First>, Second>(instruction);
            return sized<Multiply<Immediate>, Second>(instruction);
        case ZYDIS_MNEMONIC_DIV: return sized<Divide<false>>(instruction);
        case ZYDIS_MNEMONIC_IDIV: return sized<Divide<true>>(instruction);
        case ZYDIS_MNEMONIC_BT: return bitStep<BitChange::None>(instruction);
        case ZYDIS_MNEMONIC_BTS: return bitStep<BitChange::Set>(instruction);
        case ZYDIS_MNEMONIC_BTR: return bitStep<BitChange::Reset>(instruction);
        case ZYDIS_MNEMONIC_BTC: return bitStep<BitChange::Complement>(instruction);
        case ZYDIS_MNEMONIC_BSF: return sized<ScanBits<true>, Second>(instruction);
        case ZYDIS_MNEMONIC_BSR: return sized<ScanBits<false>, Second>(instruction);
        case ZYDIS_MNEMONIC_XADD: return sized<Exchange<true>>(instruction);
        case ZYDIS_MNEMONIC_CMPXCHG: return sized<CompareExchange>(instruction);
        case ZYDIS_MNEMONIC_CMPXCHG8B: return compareExchange8;
        default: return nullptr;
    }
}

}  // namespace

Step integerStep(const Instruction& instruction) {
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_XCHG: return sized<Exchange<false>>(instruction);
        case ZYDIS_MNEMONIC_PUSHAD: return pushAll;
        case ZYDIS_MNEMONIC_POPAD: return popAll;
        case ZYDIS_MNEMONIC_PUSHFD: return pushFlags;
        case ZYDIS_MNEMONIC_POPFD: return popFlags;
        case ZYDIS_MNEMONIC_LAHF: return flagsToAh;
        case ZYDIS_MNEMONIC_SAHF: return ahToFlags;
        case ZYDIS_MNEMONIC_CLC: return changeCarry<false, false>;
        case ZYDIS_MNEMONIC_STC: return changeCarry<false, true>;
        case ZYDIS_MNEMONIC_CMC: return changeCarry<true, true>;
        case ZYDIS_MNEMONIC_CLD: return setDirection<false>;
        case ZYDIS_MNEMONIC_STD: return setDirection<true>;
        case ZYDIS_MNEMONIC_CBW: return extendAccumulator<uint16_t, int8_t>;
        case ZYDIS_MNEMONIC_CWDE: return extendAccumulator<uint32_t, int16_t>;
        case ZYDIS_MNEMONIC_CWD: return signToDx;
        case ZYDIS_MNEMONIC_BSWAP: return instruction.operand_width == 32 ? swapBytes : nullptr;
        case ZYDIS_MNEMONIC_XLAT: return lookUpByte;
        case ZYDIS_MNEMONIC_CPUID: return identify;
        case ZYDIS_MNEMONIC_RDTSC: return readTimeStamp;
        default: return arithmeticStep(instruction);
    }
}

}  // namespace fl::x86
