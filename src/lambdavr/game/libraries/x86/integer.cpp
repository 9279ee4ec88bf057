#include <chrono>
#include <limits>
#include <tuple>

#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/integer_steps.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kDirectionFlag = 0x400;
constexpr uint32_t kOtherFlags = 0x240000;  // Alignment check, and the one that shows cpuid to exist.

template <Binary Kind>
Handler binaryHandler(const Instruction& instruction, const Op& op) {
    const Operand &to = instruction.operands[0], &from = instruction.operands[1];
    return bySize(to.size, [&]<typename T>(T) {
        constexpr bool kCommon = sizeof(T) == 4;
        return byPlace<First, kCommon>(to, op, [&]<typename To>(To) -> Handler {
            if (isImmediate(from)) return run<binary<Kind, T, To, Immediate>>;
            if constexpr (To::kInMemory) {
                return run<binary<Kind, T, To, Second>>;
            } else {
                return byPlace<Second, kCommon>(
                    from, op, []<typename From>(From) -> Handler { return run<binary<Kind, T, To, From>>; });
            }
        });
    });
}

// For the rarer instructions, which are classes with a template `step<T, Place>`. The place is that of the
// operand that can be in memory.
template <typename Kind, typename Register = First>
Handler sized(const Instruction& instruction, const Op& op) {
    const Operand& operand = instruction.operands[std::is_same_v<Register, First> ? 0 : 1];
    return bySize(instruction.operands[0].size, [&]<typename T>(T) {
        return byPlace<Register, false>(
            operand, op, []<typename Place>(Place) -> Handler { return run<Kind::template step<T, Place>>; });
    });
}

struct Negate {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        Place::set(cpu, op, calculate<Binary::Sub, T>(cpu.flags, 0, Place::template get<T>(cpu, op)));
    }
};

struct Invert {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        Place::set(cpu, op, static_cast<T>(~Place::template get<T>(cpu, op)));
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
    if constexpr (Kind < Rol) withFlags(flags, result);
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
        Place::set(cpu, op, shifted<Kind>(cpu.flags, Place::template get<T>(cpu, op), filler, count));
    }
};

template <Shift Kind>
Handler shiftHandler(const Instruction& instruction, const Op& op) {
    return isImmediate(instruction.operands[instruction.operand_count_visible - 1])
               ? sized<Shifter<Kind, false>>(instruction, op)
               : sized<Shifter<Kind, true>>(instruction, op);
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
            product<Signed>(cpu.flags, static_cast<T>(cpu[kEax]), Place::template get<T>(cpu, op));
        setAccumulator(cpu, static_cast<T>(whole >> kBits<T>), static_cast<T>(whole));
    }
};

template <typename Factor>
struct Multiply {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T factor = Factor::template get<T>(cpu, op);
        First::set(cpu, op,
                   static_cast<T>(product<true>(cpu.flags, factor, Place::template get<T>(cpu, op))));
    }
};

template <bool Signed>
struct Divide {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const auto divisor = widened<Signed>(Place::template get<T>(cpu, op));
        constexpr int kSpare = 64 - 2 * kBits<T>;
        const auto dividend = widened<Signed>(accumulator<T>(cpu) << kSpare) >> kSpare;
        if (divisor == 0) throw Trap{"divided by zero"};
        if (Signed && static_cast<int64_t>(dividend) == INT64_MIN) throw Trap{"overflowed in a division"};
        const auto quotient = dividend / divisor;
        if (quotient != widened<Signed>(static_cast<T>(quotient))) throw Trap{"overflowed in a division"};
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
        cpu.flags.setCarryAndOverflow(value & bit, false);
        if (Change == BitChange::Set) Place::set(cpu, op, static_cast<T>(value | bit));
        if (Change == BitChange::Reset) Place::set(cpu, op, static_cast<T>(value & ~bit));
        if (Change == BitChange::Complement) Place::set(cpu, op, static_cast<T>(value ^ bit));
    }
};

template <BitChange Change>
Handler bitHandler(const Instruction& instruction, const Op& op) {
    return isImmediate(instruction.operands[1]) ? sized<TestBit<Change, Immediate>>(instruction, op)
                                                : sized<TestBit<Change, Second>>(instruction, op);
}

template <bool Forward>
struct ScanBits {
    template <typename T, typename Place>
    static void step(Cpu& cpu, const Op& op) {
        const T value = withFlags(cpu.flags, Place::template get<T>(cpu, op));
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
        if (Adds) value = calculate<Binary::Add>(cpu.flags, old, value);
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
        if (calculate<Binary::Cmp>(cpu.flags, static_cast<T>(cpu[kEax]), old) == 0) {
            Place::set(cpu, op, Second::get<T>(cpu, op));
        } else {
            setLow(cpu[kEax], old);
        }
    }
};

void compareExchange8(Cpu& cpu, const Op& op) {
    const auto old = Indexed::get<uint64_t>(cpu, op);
    const bool same = old == accumulator<uint32_t>(cpu);
    if (same) Indexed::set(cpu, op, uint64_t{cpu[kEcx]} << 32 | cpu[kEbx]);
    setAccumulator(cpu, static_cast<uint32_t>(old >> 32), static_cast<uint32_t>(old));
    cpu.flags.setBits((cpu.flags.bits() & ~Flags::kZero) | same * Flags::kZero);
}

template <int Code, typename To>
void setIf(Cpu& cpu, const Op& op) {
    To::set(cpu, op, uint8_t{holds<Code>(cpu.flags)});
}

template <int Code, typename T, typename From>
void moveIf(Cpu& cpu, const Op& op) {
    const T value = From::template get<T>(cpu, op);
    First::set(cpu, op, holds<Code>(cpu.flags) ? value : First::get<T>(cpu, op));
}

Handler conditionalHandler(const Instruction& instruction, const Op& op) {
    return byCondition(instruction, [&]<int Code>(std::integral_constant<int, Code>) -> Handler {
        if (instruction.meta.category == ZYDIS_CATEGORY_SETCC)
            return isMemory(instruction.operands[0]) ? run<setIf<Code, Indexed>> : run<setIf<Code, First>>;
        return byPlace<Second, false>(instruction.operands[1], op, [&]<typename From>(From) -> Handler {
            return instruction.operand_width == 32 ? run<moveIf<Code, uint32_t, From>>
                                                   : run<moveIf<Code, uint16_t, From>>;
        });
    });
}

template <typename Byte, typename Word>
Handler extendHandler(const Instruction& instruction, const Op& op) {
    const Operand& from = instruction.operands[1];
    return byPlace<Second>(from, op, [&]<typename From>(From) -> Handler {
        if (instruction.operand_width == 16)
            return from.size == 8 ? run<extend<uint16_t, Byte, From>> : run<extend<uint16_t, Word, From>>;
        return from.size == 8 ? run<extend<uint32_t, Byte, From>> : run<extend<uint32_t, Word, From>>;
    });
}

template <typename T>
Handler stackHandler(const Instruction& instruction, const Op& op) {
    if (isImmediate(instruction.operands[0])) return run<push<T, Immediate>>;
    return byPlace<First>(instruction.operands[0], op, [&]<typename Place>(Place) -> Handler {
        return instruction.mnemonic == ZYDIS_MNEMONIC_PUSH ? run<push<T, Place>> : run<pop<T, Place>>;
    });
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
    cpu.push(cpu.flags.bits() | cpu.backwards * kDirectionFlag | cpu.otherFlags | 0x202);
}

void popFlags(Cpu& cpu, const Op&) {
    const uint32_t bits = cpu.pop();
    cpu.flags.setBits(bits);
    cpu.backwards = bits & kDirectionFlag;
    cpu.otherFlags = bits & kOtherFlags;
}

void flagsToAh(Cpu& cpu, const Op&) {
    cpu[kEax] = (cpu[kEax] & 0xffff00ff) | ((cpu.flags.bits() & 0xff) | 2) << 8;
}

void ahToFlags(Cpu& cpu, const Op&) {
    cpu.flags.setBits((cpu[kEax] >> 8 & 0xff) | cpu.flags.overflow() * Flags::kOverflow);
}

template <bool Keep, bool Flip>
void changeCarry(Cpu& cpu, const Op&) {
    cpu.flags.setCarryAndOverflow((Keep && cpu.flags.carry()) != Flip, cpu.flags.overflow());
}

template <bool Backwards>
void setDirection(Cpu& cpu, const Op&) {
    cpu.backwards = Backwards;
}

template <typename Wide, typename Narrow>
void extendAccumulator(Cpu& cpu, const Op&) {
    setLow(cpu[kEax], static_cast<Wide>(static_cast<Narrow>(cpu[kEax])));
}

template <typename T>
void signToEdx(Cpu& cpu, const Op&) {
    setLow(cpu[kEdx], static_cast<T>(asSigned(static_cast<T>(cpu[kEax])) >> (kBits<T> - 1)));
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

Handler arithmeticHandler(const Instruction& instruction, const Op& op) {
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_ADD: return binaryHandler<Binary::Add>(instruction, op);
        case ZYDIS_MNEMONIC_ADC: return binaryHandler<Binary::Adc>(instruction, op);
        case ZYDIS_MNEMONIC_SUB: return binaryHandler<Binary::Sub>(instruction, op);
        case ZYDIS_MNEMONIC_SBB: return binaryHandler<Binary::Sbb>(instruction, op);
        case ZYDIS_MNEMONIC_CMP: return binaryHandler<Binary::Cmp>(instruction, op);
        case ZYDIS_MNEMONIC_AND: return binaryHandler<Binary::And>(instruction, op);
        case ZYDIS_MNEMONIC_TEST: return binaryHandler<Binary::Test>(instruction, op);
        case ZYDIS_MNEMONIC_OR: return binaryHandler<Binary::Or>(instruction, op);
        case ZYDIS_MNEMONIC_XOR: return binaryHandler<Binary::Xor>(instruction, op);
        case ZYDIS_MNEMONIC_INC: return sized<ByOne<Binary::Add>>(instruction, op);
        case ZYDIS_MNEMONIC_DEC: return sized<ByOne<Binary::Sub>>(instruction, op);
        case ZYDIS_MNEMONIC_NEG: return sized<Negate>(instruction, op);
        case ZYDIS_MNEMONIC_NOT: return sized<Invert>(instruction, op);
        case ZYDIS_MNEMONIC_SHL: return shiftHandler<Shift::Shl>(instruction, op);
        case ZYDIS_MNEMONIC_SHR: return shiftHandler<Shift::Shr>(instruction, op);
        case ZYDIS_MNEMONIC_SAR: return shiftHandler<Shift::Sar>(instruction, op);
        case ZYDIS_MNEMONIC_SHLD: return shiftHandler<Shift::Shld>(instruction, op);
        case ZYDIS_MNEMONIC_SHRD: return shiftHandler<Shift::Shrd>(instruction, op);
        case ZYDIS_MNEMONIC_ROL: return shiftHandler<Shift::Rol>(instruction, op);
        case ZYDIS_MNEMONIC_ROR: return shiftHandler<Shift::Ror>(instruction, op);
        case ZYDIS_MNEMONIC_RCL: return shiftHandler<Shift::Rcl>(instruction, op);
        case ZYDIS_MNEMONIC_RCR: return shiftHandler<Shift::Rcr>(instruction, op);
        case ZYDIS_MNEMONIC_MUL: return sized<MultiplyWide<false>>(instruction, op);
        case ZYDIS_MNEMONIC_IMUL:
            if (instruction.operand_count_visible == 1) return sized<MultiplyWide<true>>(instruction, op);
            if (instruction.operand_count_visible == 2)
                return sized<Multiply<First>, Second>(instruction, op);
            return sized<Multiply<Immediate>, Second>(instruction, op);
        case ZYDIS_MNEMONIC_DIV: return sized<Divide<false>>(instruction, op);
        case ZYDIS_MNEMONIC_IDIV: return sized<Divide<true>>(instruction, op);
        case ZYDIS_MNEMONIC_BT: return bitHandler<BitChange::None>(instruction, op);
        case ZYDIS_MNEMONIC_BTS: return bitHandler<BitChange::Set>(instruction, op);
        case ZYDIS_MNEMONIC_BTR: return bitHandler<BitChange::Reset>(instruction, op);
        case ZYDIS_MNEMONIC_BTC: return bitHandler<BitChange::Complement>(instruction, op);
        case ZYDIS_MNEMONIC_BSF: return sized<ScanBits<true>, Second>(instruction, op);
        case ZYDIS_MNEMONIC_BSR: return sized<ScanBits<false>, Second>(instruction, op);
        case ZYDIS_MNEMONIC_XADD: return sized<Exchange<true>>(instruction, op);
        case ZYDIS_MNEMONIC_CMPXCHG: return sized<CompareExchange>(instruction, op);
        case ZYDIS_MNEMONIC_CMPXCHG8B: return run<compareExchange8>;
        default: return nullptr;
    }
}

}  // namespace

Handler integerHandler(const Instruction& instruction, const Op& op) {
    if (instruction.meta.category == ZYDIS_CATEGORY_SETCC || instruction.meta.category == ZYDIS_CATEGORY_CMOV)
        return conditionalHandler(instruction, op);
    const bool wide = instruction.operand_width == 32;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_MOV: return binaryHandler<Binary::Mov>(instruction, op);
        case ZYDIS_MNEMONIC_MOVNTI: return run<binary<Binary::Mov, uint32_t, Indexed, Second>>;
        case ZYDIS_MNEMONIC_MOVZX: return extendHandler<uint8_t, uint16_t>(instruction, op);
        case ZYDIS_MNEMONIC_MOVSX: return extendHandler<int8_t, int16_t>(instruction, op);
        case ZYDIS_MNEMONIC_LEA:
            if (!wide) return run<loadAddress<uint16_t, Indexed>>;
            return byAddress(op,
                             []<typename From>(From) -> Handler { return run<loadAddress<uint32_t, From>>; });
        case ZYDIS_MNEMONIC_XCHG: return sized<Exchange<false>>(instruction, op);
        case ZYDIS_MNEMONIC_PUSH:
        case ZYDIS_MNEMONIC_POP:
            return wide ? stackHandler<uint32_t>(instruction, op) : stackHandler<uint16_t>(instruction, op);
        case ZYDIS_MNEMONIC_PUSHAD: return run<pushAll>;
        case ZYDIS_MNEMONIC_POPAD: return run<popAll>;
        case ZYDIS_MNEMONIC_PUSHFD: return run<pushFlags>;
        case ZYDIS_MNEMONIC_POPFD: return run<popFlags>;
        case ZYDIS_MNEMONIC_LEAVE: return wide ? run<leave> : nullptr;
        case ZYDIS_MNEMONIC_LAHF: return run<flagsToAh>;
        case ZYDIS_MNEMONIC_SAHF: return run<ahToFlags>;
        case ZYDIS_MNEMONIC_CLC: return run<changeCarry<false, false>>;
        case ZYDIS_MNEMONIC_STC: return run<changeCarry<false, true>>;
        case ZYDIS_MNEMONIC_CMC: return run<changeCarry<true, true>>;
        case ZYDIS_MNEMONIC_CLD: return run<setDirection<false>>;
        case ZYDIS_MNEMONIC_STD: return run<setDirection<true>>;
        case ZYDIS_MNEMONIC_CBW: return run<extendAccumulator<uint16_t, int8_t>>;
        case ZYDIS_MNEMONIC_CWDE: return run<extendAccumulator<uint32_t, int16_t>>;
        case ZYDIS_MNEMONIC_CWD: return run<signToEdx<uint16_t>>;
        case ZYDIS_MNEMONIC_CDQ: return run<signToEdx<uint32_t>>;
        case ZYDIS_MNEMONIC_BSWAP: return wide ? run<swapBytes> : nullptr;
        case ZYDIS_MNEMONIC_XLAT: return run<lookUpByte>;
        case ZYDIS_MNEMONIC_CPUID: return run<identify>;
        case ZYDIS_MNEMONIC_RDTSC: return run<readTimeStamp>;
        default: return arithmeticHandler(instruction, op);
    }
}

}  // namespace fl::x86
