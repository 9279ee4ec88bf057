#include <algorithm>
#include <numbers>

#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/integer_steps.h"
#include "lambdavr/game/libraries/x86/x87_steps.h"

namespace fl::x86 {
namespace {

constexpr int kBias = 16383;
constexpr uint32_t kEnvironmentSize = 28, kExtendedSize = 10;

double loadExtended(Address address) {
    const auto fraction = load<uint64_t>(address);
    const auto high = load<uint16_t>(address + 8);
    const int exponent = high & 0x7fff;
    const double magnitude = exponent == 0x7fff
                                 ? std::bit_cast<double>(0x7ffULL << 52 | fraction << 1 >> 12)
                                 : std::ldexp(static_cast<double>(fraction), exponent - kBias - 63);
    return std::copysign(magnitude, high & 0x8000 ? -1.0 : 1.0);
}

void storeExtended(Address address, double value) {
    int exponent = 0x7fff;
    uint64_t fraction = 1ULL << 63 | std::bit_cast<uint64_t>(value) << 11;
    if (std::isfinite(value)) {
        fraction = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), 64));
        exponent = value == 0 ? 0 : exponent + kBias - 1;
    }
    store(address, fraction);
    store(address + 8, static_cast<uint16_t>(std::signbit(value) << 15 | exponent));
}

void pushExtended(Cpu& cpu, const Op& op) {
    cpu.fpu.push(loadExtended(Indexed::address(cpu, op)));
}

void popExtended(Cpu& cpu, const Op& op) {
    storeExtended(Indexed::address(cpu, op), cpu.fpu.pop());
}

Rounding roundingOf(const Fpu& fpu) {
    return static_cast<Rounding>(fpu.control >> 10 & 3);
}

template <typename T, int Pops, bool Truncates>
void storeInteger(Cpu& cpu, const Op& op) {
    Indexed::set(cpu, op, toInteger<T>(cpu.fpu[0], Truncates ? Rounding::TowardZero : roundingOf(cpu.fpu)));
    cpu.fpu.top += Pops;
}

template <int Code>
void moveIf(Cpu& cpu, const Op& op) {
    if (holds<Code>(cpu.flags)) cpu.fpu[0] = cpu.fpu[op.second];
}

void pushConstant(Cpu& cpu, const Op& op) {
    using namespace std::numbers;
    constexpr double kLog2Of10 = 3.3219280948873623479, kLog10Of2 = 0.30102999566398119521;
    static constexpr std::array kByOpcode{1.0, kLog2Of10, log2e, pi, kLog10Of2, ln2, 0.0, 0.0};
    cpu.fpu.push(kByOpcode[op.second]);
}

void examine(Fpu& fpu) {
    const double value = fpu[0];
    const int kind = std::isnan(value) ? kC0 : std::isinf(value) ? kC0 | kC2 : value == 0 ? kC3 : kC2;
    fpu.conditions = static_cast<uint16_t>(kind | std::signbit(value) * kC1);
}

// It always finishes in one go. The quotient's low bits go into the conditions.
template <bool ToNearest>
void remainder(Fpu& fpu) {
    const double a = std::abs(fpu[0]), b = std::abs(fpu[1]);
    const double rest = ToNearest ? std::remainder(a, b) : std::fmod(a, b);
    const int quotient = toInteger<int>((std::fmod(a, 8 * b) - rest) / b, Rounding::Nearest);
    fpu[0] = std::signbit(fpu[0]) ? -rest : rest;
    fpu.conditions =
        static_cast<uint16_t>((quotient & 4 ? kC0 : 0) | (quotient & 2 ? kC3 : 0) | (quotient & 1 ? kC1 : 0));
}

void scale(Fpu& fpu) {
    const double power = std::isnan(fpu[1]) ? 0 : std::clamp(fpu[1], -1e5, 1e5);
    fpu[0] = std::ldexp(fpu[0], static_cast<int>(power));
}

void extract(Fpu& fpu) {
    int exponent = 0;
    const double fraction = 2 * std::frexp(fpu[0], &exponent);
    fpu[0] = std::logb(fpu[0]);
    fpu.push(fraction);
}

// Any angle counts as within range.
double angle(Fpu& fpu) {
    fpu.conditions = 0;
    return fpu.pop();
}

void sineAndCosine(Fpu& fpu) {
    const double radians = angle(fpu);
    fpu.push(std::sin(radians));
    fpu.push(std::cos(radians));
}

void tangent(Fpu& fpu) {
    fpu.push(std::tan(angle(fpu)));
    fpu.push(1);
}

void reset(Fpu& fpu) {
    fpu = {.registers = fpu.registers, .control = 0x37f};
}

void loadControl(Cpu& cpu, const Op& op) {
    cpu.fpu.control = Indexed::get<uint16_t>(cpu, op);
}

void storeControl(Cpu& cpu, const Op& op) {
    Indexed::set(cpu, op, cpu.fpu.control);
}

void storeStatus(Cpu& cpu, const Op& op) {
    Indexed::set(cpu, op, cpu.fpu.status());
}

template <bool WithRegisters>
void storeState(Cpu& cpu, const Op& op) {
    const Address address = Indexed::address(cpu, op);
    store(address, std::array<uint32_t, kEnvironmentSize / 4>{cpu.fpu.control, cpu.fpu.status()});
    if (!WithRegisters) return;
    for (uint32_t i = 0; i < 8; ++i)
        storeExtended(address + kEnvironmentSize + i * kExtendedSize, cpu.fpu[i]);
    reset(cpu.fpu);
}

template <bool WithRegisters>
void loadState(Cpu& cpu, const Op& op) {
    const Address address = Indexed::address(cpu, op);
    cpu.fpu.control = load<uint16_t>(address);
    cpu.fpu.conditions = load<uint16_t>(address + 4) & (kC0 | kC1 | kC2 | kC3);
    cpu.fpu.top = load<uint16_t>(address + 4) >> 11 & 7;
    if (!WithRegisters) return;
    for (uint32_t i = 0; i < 8; ++i)
        cpu.fpu[i] = loadExtended(address + kEnvironmentSize + i * kExtendedSize);
}

template <auto Work>
void onStack(Cpu& cpu, const Op&) {
    Work(cpu.fpu);
}

// st(1) = Function(st(1), st(0)), and a pop.
template <auto Function>
void combine(Cpu& cpu, const Op&) {
    const double top = cpu.fpu.pop();
    cpu.fpu[0] = Function(cpu.fpu[0], top);
}

// The operand that an instruction names beside st(0).
struct Source {
    const Op& op;
    int bits = 0;  // 0 for a register.
    bool isInteger = false;

    template <typename Choose>
    Handler choose(Choose with) const {
        if (bits == 0) return with(double{}, InStack{});
        if (isInteger && bits == 16) return with(int16_t{}, Indexed{});
        if (isInteger) return bits == 32 ? with(int32_t{}, Indexed{}) : with(int64_t{}, Indexed{});
        return byAddress(
            op, [&](auto place) { return bits == 32 ? with(float{}, place) : with(double{}, place); });
    }
};

template <Real Kind>
Handler arithmetic(const Instruction& instruction, const Source& source) {
    if (source.bits == 0 && instruction.opcode == 0xdc) return run<intoStack<Kind, 0>>;
    if (source.bits == 0 && instruction.opcode == 0xde) return run<intoStack<Kind, 1>>;
    return source.choose(
        []<typename T, typename From>(T, From) -> Handler { return run<intoTop<Kind, T, From>>; });
}

template <int Pops>
Handler comparison(const Source& source) {
    return source.choose(
        []<typename T, typename From>(T, From) -> Handler { return run<compareTop<T, From, Pops>>; });
}

template <int Pops, bool Truncates = false>
Handler storing(const Source& source) {
    if (source.bits == 80) return run<popExtended>;
    return source.choose([]<typename T, typename To>(T, To) -> Handler {
        if constexpr (std::is_integral_v<T>) {
            return run<storeInteger<T, Pops, Truncates>>;
        } else {
            return run<storeReal<T, To, Pops>>;
        }
    });
}

// clang-format off
constexpr auto kNegate = [](Fpu& fpu) { fpu[0] = -fpu[0]; };
constexpr auto kAbsolute = [](Fpu& fpu) { fpu[0] = std::abs(fpu[0]); };
constexpr auto kRoot = [](Fpu& fpu) { fpu[0] = std::sqrt(fpu[0]); };
constexpr auto kRound = [](Fpu& fpu) { fpu[0] = rounded(fpu[0], roundingOf(fpu)); };
constexpr auto kTest = [](Fpu& fpu) { fpu.conditions = conditionsOf(fpu[0], 0); };
constexpr auto kSine = [](Fpu& fpu) { fpu.push(std::sin(angle(fpu))); };
constexpr auto kCosine = [](Fpu& fpu) { fpu.push(std::cos(angle(fpu))); };
constexpr auto kPowerLessOne = [](Fpu& fpu) { fpu[0] = std::expm1(fpu[0] * std::numbers::ln2); };
constexpr auto kRaiseTop = [](Fpu& fpu) { ++fpu.top; };
constexpr auto kLowerTop = [](Fpu& fpu) { --fpu.top; };
constexpr auto kArcTangent = [](double y, double x) { return std::atan2(y, x); };
constexpr auto kLogarithm = [](double y, double x) { return y * std::log2(x); };
constexpr auto kLogarithmNearOne = [](double y, double x) { return y * std::log1p(x) * std::numbers::log2e; };
// clang-format on

Handler withoutOperands(ZydisMnemonic mnemonic) {
    switch (mnemonic) {
        case ZYDIS_MNEMONIC_FCHS: return run<onStack<kNegate>>;
        case ZYDIS_MNEMONIC_FABS: return run<onStack<kAbsolute>>;
        case ZYDIS_MNEMONIC_FSQRT: return run<onStack<kRoot>>;
        case ZYDIS_MNEMONIC_FRNDINT: return run<onStack<kRound>>;
        case ZYDIS_MNEMONIC_FTST: return run<onStack<kTest>>;
        case ZYDIS_MNEMONIC_FXAM: return run<onStack<examine>>;
        case ZYDIS_MNEMONIC_FSIN: return run<onStack<kSine>>;
        case ZYDIS_MNEMONIC_FCOS: return run<onStack<kCosine>>;
        case ZYDIS_MNEMONIC_FSINCOS: return run<onStack<sineAndCosine>>;
        case ZYDIS_MNEMONIC_FPTAN: return run<onStack<tangent>>;
        case ZYDIS_MNEMONIC_FPATAN: return run<combine<kArcTangent>>;
        case ZYDIS_MNEMONIC_FYL2X: return run<combine<kLogarithm>>;
        case ZYDIS_MNEMONIC_FYL2XP1: return run<combine<kLogarithmNearOne>>;
        case ZYDIS_MNEMONIC_F2XM1: return run<onStack<kPowerLessOne>>;
        case ZYDIS_MNEMONIC_FSCALE: return run<onStack<scale>>;
        case ZYDIS_MNEMONIC_FXTRACT: return run<onStack<extract>>;
        case ZYDIS_MNEMONIC_FPREM: return run<onStack<remainder<false>>>;
        case ZYDIS_MNEMONIC_FPREM1: return run<onStack<remainder<true>>>;
        case ZYDIS_MNEMONIC_FFREEP:
        case ZYDIS_MNEMONIC_FINCSTP: return run<onStack<kRaiseTop>>;
        case ZYDIS_MNEMONIC_FDECSTP: return run<onStack<kLowerTop>>;
        case ZYDIS_MNEMONIC_FNINIT: return run<onStack<reset>>;
        case ZYDIS_MNEMONIC_FLD1:
        case ZYDIS_MNEMONIC_FLDL2T:
        case ZYDIS_MNEMONIC_FLDL2E:
        case ZYDIS_MNEMONIC_FLDPI:
        case ZYDIS_MNEMONIC_FLDLG2:
        case ZYDIS_MNEMONIC_FLDLN2:
        case ZYDIS_MNEMONIC_FLDZ: return run<pushConstant>;
        default: return nullptr;
    }
}

}  // namespace

Handler x87Handler(const Instruction& instruction, Op& op) {
    if (instruction.opcode_map != ZYDIS_OPCODE_MAP_DEFAULT || (instruction.opcode & 0xf8) != 0xd8)
        return nullptr;
    op.second = instruction.raw.modrm.rm;
    Source source{op};
    for (int i = 0; i < instruction.operand_count; ++i) {
        const Operand& operand = instruction.operands[i];
        if (!isMemory(operand)) continue;
        source.bits = operand.size;
        source.isInteger = operand.element_type == ZYDIS_ELEMENT_TYPE_INT;
    }

    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_FLD:
        case ZYDIS_MNEMONIC_FILD:
            if (source.bits == 80) return run<pushExtended>;
            return source.choose(
                []<typename T, typename From>(T, From) -> Handler { return run<pushReal<T, From>>; });
        case ZYDIS_MNEMONIC_FST:
        case ZYDIS_MNEMONIC_FIST: return storing<0>(source);
        case ZYDIS_MNEMONIC_FSTP:
        case ZYDIS_MNEMONIC_FISTP: return storing<1>(source);
        case ZYDIS_MNEMONIC_FISTTP: return storing<1, true>(source);
        case ZYDIS_MNEMONIC_FADD:
        case ZYDIS_MNEMONIC_FADDP:
        case ZYDIS_MNEMONIC_FIADD: return arithmetic<Real::Add>(instruction, source);
        case ZYDIS_MNEMONIC_FSUB:
        case ZYDIS_MNEMONIC_FSUBP:
        case ZYDIS_MNEMONIC_FISUB: return arithmetic<Real::Subtract>(instruction, source);
        case ZYDIS_MNEMONIC_FSUBR:
        case ZYDIS_MNEMONIC_FSUBRP:
        case ZYDIS_MNEMONIC_FISUBR: return arithmetic<Real::SubtractFrom>(instruction, source);
        case ZYDIS_MNEMONIC_FMUL:
        case ZYDIS_MNEMONIC_FMULP:
        case ZYDIS_MNEMONIC_FIMUL: return arithmetic<Real::Multiply>(instruction, source);
        case ZYDIS_MNEMONIC_FDIV:
        case ZYDIS_MNEMONIC_FDIVP:
        case ZYDIS_MNEMONIC_FIDIV: return arithmetic<Real::Divide>(instruction, source);
        case ZYDIS_MNEMONIC_FDIVR:
        case ZYDIS_MNEMONIC_FDIVRP:
        case ZYDIS_MNEMONIC_FIDIVR: return arithmetic<Real::DivideInto>(instruction, source);
        case ZYDIS_MNEMONIC_FCOM:
        case ZYDIS_MNEMONIC_FUCOM:
        case ZYDIS_MNEMONIC_FICOM: return comparison<0>(source);
        case ZYDIS_MNEMONIC_FCOMP:
        case ZYDIS_MNEMONIC_FUCOMP:
        case ZYDIS_MNEMONIC_FICOMP: return comparison<1>(source);
        case ZYDIS_MNEMONIC_FCOMPP:
        case ZYDIS_MNEMONIC_FUCOMPP: return run<compareTop<double, InStack, 2>>;
        case ZYDIS_MNEMONIC_FCOMI:
        case ZYDIS_MNEMONIC_FUCOMI: return run<compareToFlags<0>>;
        case ZYDIS_MNEMONIC_FCOMIP:
        case ZYDIS_MNEMONIC_FUCOMIP: return run<compareToFlags<1>>;
        case ZYDIS_MNEMONIC_FCMOVB: return run<moveIf<kBelow>>;
        case ZYDIS_MNEMONIC_FCMOVNB: return run<moveIf<kBelow + 1>>;
        case ZYDIS_MNEMONIC_FCMOVE: return run<moveIf<kEqual>>;
        case ZYDIS_MNEMONIC_FCMOVNE: return run<moveIf<kEqual + 1>>;
        case ZYDIS_MNEMONIC_FCMOVBE: return run<moveIf<kNotAbove>>;
        case ZYDIS_MNEMONIC_FCMOVNBE: return run<moveIf<kNotAbove + 1>>;
        case ZYDIS_MNEMONIC_FCMOVU: return run<moveIf<kParity>>;
        case ZYDIS_MNEMONIC_FCMOVNU: return run<moveIf<kParity + 1>>;
        case ZYDIS_MNEMONIC_FXCH: return run<exchangeTop>;
        case ZYDIS_MNEMONIC_FNSTSW: return source.bits == 0 ? run<statusToAx> : run<storeStatus>;
        case ZYDIS_MNEMONIC_FLDCW: return run<loadControl>;
        case ZYDIS_MNEMONIC_FNSTCW: return run<storeControl>;
        case ZYDIS_MNEMONIC_FNSTENV: return run<storeState<false>>;
        case ZYDIS_MNEMONIC_FNSAVE: return run<storeState<true>>;
        case ZYDIS_MNEMONIC_FLDENV: return run<loadState<false>>;
        case ZYDIS_MNEMONIC_FRSTOR: return run<loadState<true>>;
        default: return withoutOperands(instruction.mnemonic);
    }
}

}  // namespace fl::x86
