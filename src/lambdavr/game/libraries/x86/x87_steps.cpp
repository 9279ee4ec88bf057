// The rarer x87 instructions.
#include <algorithm>
#include <numbers>

#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/reals.h"

namespace fl::x86 {
namespace {

constexpr uint16_t kC0 = 0x100, kC1 = 0x200, kC2 = 0x400, kC3 = 0x4000;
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
    cpu.fpu.push(loadExtended(InMemory::address(cpu, op)));
}

void popExtended(Cpu& cpu, const Op& op) {
    storeExtended(InMemory::address(cpu, op), cpu.fpu.pop());
}

void pushLong(Cpu& cpu, const Op& op) {
    cpu.fpu.push(static_cast<double>(InMemory::get<int64_t>(cpu, op)));
}

Rounding roundingOf(const Fpu& fpu) {
    return static_cast<Rounding>(fpu.control >> 10 & 3);
}

template <typename T, int Pops, bool Truncates>
void storeInteger(Cpu& cpu, const Op& op) {
    InMemory::set(cpu, op, toInteger<T>(cpu.fpu[0], Truncates ? Rounding::TowardZero : roundingOf(cpu.fpu)));
    cpu.fpu.top += Pops;
}

template <int Code>
void moveIf(Cpu& cpu, const Op& op) {
    if (cpu.flags().hold(Code)) cpu.fpu[0] = cpu.fpu[op.second];
}

uint16_t conditionsOf(double a, double b) {
    return static_cast<uint16_t>(!(a >= b) * kC0 | std::isunordered(a, b) * kC2 |
                                 !std::islessgreater(a, b) * kC3);
}

// With a T in memory, or with st(i) if it is void.
template <typename T, int Pops>
void compareTop(Cpu& cpu, const Op& op) {
    if constexpr (std::is_void_v<T>) {
        cpu.fpu.conditions = conditionsOf(cpu.fpu[0], cpu.fpu[op.second]);
    } else {
        cpu.fpu.conditions = conditionsOf(cpu.fpu[0], InMemory::get<T>(cpu, op));
    }
    cpu.fpu.top += Pops;
}

void statusToAx(Cpu& cpu, const Op&) {
    cpu[kEax] = (cpu[kEax] & 0xffff0000) | cpu.fpu.status();
}

void pushConstant(Cpu& cpu, const Op& op) {
    using namespace std::numbers;
    constexpr double kLog2Of10 = 3.3219280948873623479, kLog10Of2 = 0.30102999566398119521;
    static constexpr std::array kByOpcode{kLog2Of10, log2e, pi, kLog10Of2, ln2};
    cpu.fpu.push(kByOpcode[op.second - 1]);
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
    cpu.fpu.control = InMemory::get<uint16_t>(cpu, op);
}

void storeControl(Cpu& cpu, const Op& op) {
    InMemory::set(cpu, op, cpu.fpu.control);
}

void storeStatus(Cpu& cpu, const Op& op) {
    InMemory::set(cpu, op, cpu.fpu.status());
}

template <bool WithRegisters>
void storeState(Cpu& cpu, const Op& op) {
    const Address address = InMemory::address(cpu, op);
    store(address, std::array<uint32_t, kEnvironmentSize / 4>{cpu.fpu.control, cpu.fpu.status()});
    if (!WithRegisters) return;
    for (uint32_t i = 0; i < 8; ++i)
        storeExtended(address + kEnvironmentSize + i * kExtendedSize, cpu.fpu[i]);
    reset(cpu.fpu);
}

template <bool WithRegisters>
void loadState(Cpu& cpu, const Op& op) {
    const Address address = InMemory::address(cpu, op);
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

template <int Pops>
Step comparison(const Operand* memory) {
    if (!memory) return compareTop<void, Pops>;
    if (memory->element_type == ZYDIS_ELEMENT_TYPE_INT)
        return memory->size == 16 ? compareTop<int16_t, Pops> : compareTop<int32_t, Pops>;
    return memory->size == 32 ? compareTop<float, Pops> : compareTop<double, Pops>;
}

template <int Pops, bool Truncates = false>
Step storing(const Operand& memory) {
    if (memory.size == 16) return storeInteger<int16_t, Pops, Truncates>;
    return memory.size == 32 ? storeInteger<int32_t, Pops, Truncates>
                             : storeInteger<int64_t, Pops, Truncates>;
}

// clang-format off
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

Step withoutOperands(ZydisMnemonic mnemonic) {
    switch (mnemonic) {
        case ZYDIS_MNEMONIC_FSQRT: return onStack<kRoot>;
        case ZYDIS_MNEMONIC_FRNDINT: return onStack<kRound>;
        case ZYDIS_MNEMONIC_FTST: return onStack<kTest>;
        case ZYDIS_MNEMONIC_FXAM: return onStack<examine>;
        case ZYDIS_MNEMONIC_FSIN: return onStack<kSine>;
        case ZYDIS_MNEMONIC_FCOS: return onStack<kCosine>;
        case ZYDIS_MNEMONIC_FSINCOS: return onStack<sineAndCosine>;
        case ZYDIS_MNEMONIC_FPTAN: return onStack<tangent>;
        case ZYDIS_MNEMONIC_FPATAN: return combine<kArcTangent>;
        case ZYDIS_MNEMONIC_FYL2X: return combine<kLogarithm>;
        case ZYDIS_MNEMONIC_FYL2XP1: return combine<kLogarithmNearOne>;
        case ZYDIS_MNEMONIC_F2XM1: return onStack<kPowerLessOne>;
        case ZYDIS_MNEMONIC_FSCALE: return onStack<scale>;
        case ZYDIS_MNEMONIC_FXTRACT: return onStack<extract>;
        case ZYDIS_MNEMONIC_FPREM: return onStack<remainder<false>>;
        case ZYDIS_MNEMONIC_FPREM1: return onStack<remainder<true>>;
        case ZYDIS_MNEMONIC_FFREEP:
        case ZYDIS_MNEMONIC_FINCSTP: return onStack<kRaiseTop>;
        case ZYDIS_MNEMONIC_FDECSTP: return onStack<kLowerTop>;
        case ZYDIS_MNEMONIC_FNINIT: return onStack<reset>;
        case ZYDIS_MNEMONIC_FLDL2T:
        case ZYDIS_MNEMONIC_FLDL2E:
        case ZYDIS_MNEMONIC_FLDPI:
        case ZYDIS_MNEMONIC_FLDLG2:
        case ZYDIS_MNEMONIC_FLDLN2: return pushConstant;
        default: return nullptr;
    }
}

}  // namespace

Step x87Step(const Instruction& instruction) {
    if (!isX87(instruction)) return nullptr;
    const Operand* const memory = memoryOf(instruction);
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_FLD: return pushExtended;
        case ZYDIS_MNEMONIC_FILD: return pushLong;
        case ZYDIS_MNEMONIC_FSTP: return popExtended;
        case ZYDIS_MNEMONIC_FIST: return storing<0>(instruction.operands[0]);
        case ZYDIS_MNEMONIC_FISTP: return storing<1>(instruction.operands[0]);
        case ZYDIS_MNEMONIC_FISTTP: return storing<1, true>(instruction.operands[0]);
        case ZYDIS_MNEMONIC_FCOM:
        case ZYDIS_MNEMONIC_FUCOM:
        case ZYDIS_MNEMONIC_FICOM: return comparison<0>(memory);
        case ZYDIS_MNEMONIC_FCOMP:
        case ZYDIS_MNEMONIC_FUCOMP:
        case ZYDIS_MNEMONIC_FICOMP: return comparison<1>(memory);
        case ZYDIS_MNEMONIC_FCOMPP:
        case ZYDIS_MNEMONIC_FUCOMPP: return compareTop<void, 2>;
        case ZYDIS_MNEMONIC_FCMOVB: return moveIf<kBelow>;
        case ZYDIS_MNEMONIC_FCMOVNB: return moveIf<kBelow + 1>;
        case ZYDIS_MNEMONIC_FCMOVE: return moveIf<kEqual>;
        case ZYDIS_MNEMONIC_FCMOVNE: return moveIf<kEqual + 1>;
        case ZYDIS_MNEMONIC_FCMOVBE: return moveIf<kNotAbove>;
        case ZYDIS_MNEMONIC_FCMOVNBE: return moveIf<kNotAbove + 1>;
        case ZYDIS_MNEMONIC_FCMOVU: return moveIf<kParity>;
        case ZYDIS_MNEMONIC_FCMOVNU: return moveIf<kParity + 1>;
        case ZYDIS_MNEMONIC_FNSTSW: return memory ? storeStatus : statusToAx;
        case ZYDIS_MNEMONIC_FLDCW: return loadControl;
        case ZYDIS_MNEMONIC_FNSTCW: return storeControl;
        case ZYDIS_MNEMONIC_FNSTENV: return storeState<false>;
        case ZYDIS_MNEMONIC_FNSAVE: return storeState<true>;
        case ZYDIS_MNEMONIC_FLDENV: return loadState<false>;
        case ZYDIS_MNEMONIC_FRSTOR: return loadState<true>;
        default: return withoutOperands(instruction.mnemonic);
    }
}

}  // namespace fl::x86
