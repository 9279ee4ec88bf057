// The rarer instructions of SSE and SSE2, and the few later ones that compilers are quick to use.
#include <algorithm>

#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/reals.h"
#include "lambdavr/game/libraries/x86/xmm.h"

namespace fl::x86 {
namespace {

template <typename T>
using Array = std::array<T, kLanes<T>>;

Rounding roundingOf(const Cpu& cpu) {
    return static_cast<Rounding>(cpu.mxcsr >> 13 & 3);
}

template <typename To, typename From>
To saturated(From value) {
    return static_cast<To>(
        std::clamp<int64_t>(value, std::numeric_limits<To>::min(), std::numeric_limits<To>::max()));
}

// Most are classes with `apply(first, second, immediate or cpu)`, which gives the first
// operand's new value. Its parameters' types say how much of each operand is read.
template <typename Kind, typename From, typename Result, typename A, typename B, typename Extra>
void applyAs(Cpu& cpu, const Op& op, Result (*)(A, B, Extra)) {
    Extra extra{};
    if constexpr (std::is_same_v<Extra, Rounding>) {
        extra = roundingOf(cpu);
    } else {
        extra = op.immediate & 0xff;
    }
    FirstXmm::set(cpu, op, Kind::apply(FirstXmm::get<A>(cpu, op), From::template get<B>(cpu, op), extra));
}

template <typename Kind, typename From>
void applied(Cpu& cpu, const Op& op) {
    applyAs<Kind, From>(cpu, op, Kind::apply);
}

template <typename T, auto Function>
struct EachLane {
    static Array<T> apply(Array<T> a, Array<T> b, uint32_t) {
        for (int i = 0; i < kLanes<T>; ++i) a[i] = static_cast<T>(Function(a[i], b[i]));
        return a;
    }
};

// clang-format off
constexpr auto kAndNot = [](auto a, auto b) { return ~a & b; };
constexpr auto kSum = [](auto a, auto b) { return a + b; };
constexpr auto kDifference = [](auto a, auto b) { return a - b; };
constexpr auto kRoot = [](auto, auto b) { return std::sqrt(b); };
constexpr auto kSaturatedSum = []<typename T>(T a, T b) { return saturated<T>(a + b); };
constexpr auto kSaturatedDifference = []<typename T>(T a, T b) { return saturated<T>(a - b); };
constexpr auto kLowProduct = [](uint32_t a, uint32_t b) { return a * b; };
constexpr auto kHighProduct = [](int64_t a, int64_t b) { return a * b >> 16; };
constexpr auto kWideProduct = [](uint64_t a, uint64_t b) { return (a & UINT32_MAX) * (b & UINT32_MAX); };
constexpr auto kAverage = [](int a, int b) { return (a + b + 1) / 2; };
constexpr auto kLeast = [](auto a, auto b) { return a < b ? a : b; };
constexpr auto kGreatest = [](auto a, auto b) { return a > b ? a : b; };
constexpr auto kIfEqual = [](auto a, auto b) { return a == b ? -1 : 0; };
constexpr auto kIfGreater = [](auto a, auto b) { return a > b ? -1 : 0; };
constexpr auto kReciprocal = [](float, float b) { return 1 / b; };
constexpr auto kReciprocalRoot = [](float, float b) { return 1 / std::sqrt(b); };
// clang-format on

template <typename T, auto Function>
struct LowLane {
    static T apply(T a, T b, uint32_t) { return Function(a, b); }
};

template <typename T, typename Mask>
struct CompareLow {
    static Mask apply(T a, T b, uint32_t predicate) {
        const std::array holds{a == b, a < b, a <= b, std::isunordered(a, b)};
        return holds[predicate & 3] != ((predicate & 4) != 0) ? ~Mask{0} : 0;
    }
};

template <typename T, typename Mask>
struct CompareEach {
    static Array<Mask> apply(Array<T> a, Array<T> b, uint32_t predicate) {
        Array<Mask> masks;
        for (int i = 0; i < kLanes<T>; ++i) masks[i] = CompareLow<T, Mask>::apply(a[i], b[i], predicate);
        return masks;
    }
};

template <typename T, bool Truncates>
struct ToIntegers {
    static Lanes<int32_t> apply(T, Array<T> values, Rounding rounding) {
        Lanes<int32_t> result{};
        for (int i = 0; i < kLanes<T>; ++i)
            result[i] = toInteger<int32_t>(values[i], Truncates ? Rounding::TowardZero : rounding);
        return result;
    }
};

template <typename T, bool High>
struct Interleave {
    static Lanes<T> apply(Array<T> a, Array<T> b, uint32_t) {
        Lanes<T> result{};
        for (int i = 0; i < kLanes<T>; ++i) result[i] = (i % 2 ? b : a)[i / 2 + (High ? kLanes<T> / 2 : 0)];
        return result;
    }
};

template <typename Narrow, typename Wide>
struct Pack {
    static Array<Narrow> apply(Array<Wide> a, Array<Wide> b, uint32_t) {
        Array<Narrow> result;
        for (int i = 0; i < kLanes<Narrow>; ++i)
            result[i] = saturated<Narrow>((i < kLanes<Wide> ? a : b)[i % kLanes<Wide>]);
        return result;
    }
};

// The low half comes from the first operand, and the high half from the second.
template <typename T>
struct ShuffleBoth {
    static Lanes<T> apply(Array<T> a, Array<T> b, uint32_t order) {
        constexpr int kCount = kLanes<T>;
        Lanes<T> result{};
        for (int i = 0; i < kCount; ++i)
            result[i] = (i < kCount / 2 ? a : b)[(order >> i * kCount / 2) % kCount];
        return result;
    }
};

template <typename T, int Start>
struct ShuffleFour {
    static Lanes<T> apply(T, Array<T> from, uint32_t order) {
        auto result = std::bit_cast<Lanes<T>>(from);
        for (int i = 0; i < 4; ++i) result[Start + i] = from[Start + (order >> 2 * i & 3)];
        return result;
    }
};

struct HighToLow {
    static uint64_t apply(uint64_t, Array<uint64_t> from, uint32_t) { return from[1]; }
};

struct LowToHigh {
    static Lanes<uint64_t> apply(uint64_t low, uint64_t high, uint32_t) { return Lanes<uint64_t>{low, high}; }
};

struct Duplicate {
    static Lanes<uint64_t> apply(uint64_t, uint64_t value, uint32_t) { return Lanes<uint64_t>{value, value}; }
};

struct MultiplyAndAdd {
    static Array<uint32_t> apply(Array<int16_t> a, Array<int16_t> b, uint32_t) {
        Array<uint32_t> sums{};
        for (int i = 0; i < 8; ++i) sums[i / 2] += a[i] * b[i];
        return sums;
    }
};

struct SumDifferences {
    static Array<uint64_t> apply(Array<uint8_t> a, Array<uint8_t> b, uint32_t) {
        Array<uint64_t> sums{};
        for (int i = 0; i < 16; ++i) sums[i / 8] += std::abs(a[i] - b[i]);
        return sums;
    }
};

// A signed T shifts its sign in.
template <typename T, bool Left>
struct ShiftEach {
    static Lanes<T> apply(Lanes<T> lanes, uint64_t count, uint32_t) {
        constexpr uint64_t kMost = 8 * sizeof(T) - 1;
        if (count > kMost && std::is_unsigned_v<T>) return Lanes<T>{};
        const auto bits = static_cast<T>(std::min(count, kMost));
        return Left ? lanes << bits : lanes >> bits;
    }
};

template <bool Left>
struct ShiftBytes {
    static Xmm apply(Xmm bytes, uint32_t, uint32_t count) {
        Xmm result{};
        for (uint32_t i = 0; i + count < 16; ++i) result[Left ? i + count : i] = bytes[Left ? i : i + count];
        return result;
    }
};

template <typename T>
struct InsertLane {
    static Lanes<T> apply(Lanes<T> lanes, T value, uint32_t lane) {
        lanes[lane % kLanes<T>] = value;
        return lanes;
    }
};

template <typename T, typename To>
void extractLane(Cpu& cpu, const Op& op) {
    const T value = SecondXmm::get<Array<T>>(cpu, op)[op.immediate % kLanes<T>];
    To::set(cpu, op, std::conditional_t<To::kInMemory, T, uint32_t>{value});
}

template <typename T>
void gatherSigns(Cpu& cpu, const Op& op) {
    const auto lanes = SecondXmm::get<Array<T>>(cpu, op);
    uint32_t signs = 0;
    for (int i = 0; i < kLanes<T>; ++i) signs |= uint32_t{lanes[i] < 0} << i;
    First::set(cpu, op, signs);
}

template <typename T, typename From, bool Truncates>
void toRegister(Cpu& cpu, const Op& op) {
    const Rounding rounding = Truncates ? Rounding::TowardZero : roundingOf(cpu);
    First::set(cpu, op, toInteger<int32_t>(From::template get<T>(cpu, op), rounding));
}

template <typename T, typename From>
void roundLow(Cpu& cpu, const Op& op) {
    const Rounding rounding = op.immediate & 4 ? roundingOf(cpu) : static_cast<Rounding>(op.immediate & 3);
    FirstXmm::set(cpu, op, static_cast<T>(rounded(From::template get<T>(cpu, op), rounding)));
}

void storeHigh(Cpu& cpu, const Op& op) {
    InMemory::set(cpu, op, SecondXmm::get<Array<uint64_t>>(cpu, op)[1]);
}

void loadControl(Cpu& cpu, const Op& op) {
    cpu.mxcsr = InMemory::get<uint32_t>(cpu, op);
}

void storeControl(Cpu& cpu, const Op& op) {
    InMemory::set(cpu, op, cpu.mxcsr);
}

class Chooser {
public:
    explicit Chooser(const Instruction& instruction)
        : mnemonic_(instruction.mnemonic), to_(instruction.operands[0]), from_(instruction.operands[1]) {}

    Step moves() const;
    Step reals() const;
    Step integers() const;

private:
    template <typename Kind, typename Register = SecondXmm>
    Step with() const {
        return isMemory(from_) ? applied<Kind, InMemory> : applied<Kind, Register>;
    }

    template <typename T, auto Function>
    Step each() const {
        return with<EachLane<T, Function>>();
    }

    template <typename T, bool Left>
    Step shift() const {
        return isImmediate(from_) ? applied<ShiftEach<T, Left>, Immediate> : with<ShiftEach<T, Left>>();
    }

    template <typename T, bool Truncates>
    Step integer() const {
        return isMemory(from_) ? toRegister<T, InMemory, Truncates> : toRegister<T, SecondXmm, Truncates>;
    }

    template <typename T>
    Step round() const {
        return isMemory(from_) ? roundLow<T, InMemory> : roundLow<T, SecondXmm>;
    }

    template <typename T>
    Step extract() const {
        return isMemory(to_) ? extractLane<T, InMemory> : extractLane<T, First>;
    }

    ZydisMnemonic mnemonic_;
    const Operand& to_;
    const Operand& from_;
};

Step Chooser::moves() const {
    switch (mnemonic_) {
        case ZYDIS_MNEMONIC_MOVHPS:
        case ZYDIS_MNEMONIC_MOVHPD:
        case ZYDIS_MNEMONIC_MOVLHPS: return isMemory(to_) ? storeHigh : with<LowToHigh>();
        case ZYDIS_MNEMONIC_MOVHLPS: return with<HighToLow>();
        case ZYDIS_MNEMONIC_MOVDDUP: return with<Duplicate>();
        case ZYDIS_MNEMONIC_MOVMSKPS: return gatherSigns<int32_t>;
        case ZYDIS_MNEMONIC_MOVMSKPD: return gatherSigns<int64_t>;
        case ZYDIS_MNEMONIC_PMOVMSKB: return gatherSigns<int8_t>;
        case ZYDIS_MNEMONIC_PEXTRW: return extract<uint16_t>();
        case ZYDIS_MNEMONIC_PEXTRD: return extract<uint32_t>();
        case ZYDIS_MNEMONIC_PINSRW: return with<InsertLane<uint16_t>, Second>();
        case ZYDIS_MNEMONIC_PINSRD: return with<InsertLane<uint32_t>, Second>();
        case ZYDIS_MNEMONIC_SHUFPS: return with<ShuffleBoth<uint32_t>>();
        case ZYDIS_MNEMONIC_SHUFPD: return with<ShuffleBoth<uint64_t>>();
        case ZYDIS_MNEMONIC_PSHUFD: return with<ShuffleFour<uint32_t, 0>>();
        case ZYDIS_MNEMONIC_PSHUFLW: return with<ShuffleFour<uint16_t, 0>>();
        case ZYDIS_MNEMONIC_PSHUFHW: return with<ShuffleFour<uint16_t, 4>>();
        case ZYDIS_MNEMONIC_PUNPCKLBW: return with<Interleave<uint8_t, false>>();
        case ZYDIS_MNEMONIC_PUNPCKHBW: return with<Interleave<uint8_t, true>>();
        case ZYDIS_MNEMONIC_PUNPCKLWD: return with<Interleave<uint16_t, false>>();
        case ZYDIS_MNEMONIC_PUNPCKHWD: return with<Interleave<uint16_t, true>>();
        case ZYDIS_MNEMONIC_UNPCKLPS:
        case ZYDIS_MNEMONIC_PUNPCKLDQ: return with<Interleave<uint32_t, false>>();
        case ZYDIS_MNEMONIC_UNPCKHPS:
        case ZYDIS_MNEMONIC_PUNPCKHDQ: return with<Interleave<uint32_t, true>>();
        case ZYDIS_MNEMONIC_UNPCKLPD:
        case ZYDIS_MNEMONIC_PUNPCKLQDQ: return with<Interleave<uint64_t, false>>();
        case ZYDIS_MNEMONIC_UNPCKHPD:
        case ZYDIS_MNEMONIC_PUNPCKHQDQ: return with<Interleave<uint64_t, true>>();
        case ZYDIS_MNEMONIC_LDMXCSR: return loadControl;
        case ZYDIS_MNEMONIC_STMXCSR: return storeControl;
        default: return nullptr;
    }
}

Step Chooser::reals() const {
    switch (mnemonic_) {
        case ZYDIS_MNEMONIC_MINSS: return with<LowLane<float, kLeast>>();
        case ZYDIS_MNEMONIC_MINSD: return with<LowLane<double, kLeast>>();
        case ZYDIS_MNEMONIC_MINPS: return each<float, kLeast>();
        case ZYDIS_MNEMONIC_MINPD: return each<double, kLeast>();
        case ZYDIS_MNEMONIC_MAXSS: return with<LowLane<float, kGreatest>>();
        case ZYDIS_MNEMONIC_MAXSD: return with<LowLane<double, kGreatest>>();
        case ZYDIS_MNEMONIC_MAXPS: return each<float, kGreatest>();
        case ZYDIS_MNEMONIC_MAXPD: return each<double, kGreatest>();
        case ZYDIS_MNEMONIC_SQRTSS: return with<LowLane<float, kRoot>>();
        case ZYDIS_MNEMONIC_SQRTSD: return with<LowLane<double, kRoot>>();
        case ZYDIS_MNEMONIC_SQRTPS: return each<float, kRoot>();
        case ZYDIS_MNEMONIC_SQRTPD: return each<double, kRoot>();
        case ZYDIS_MNEMONIC_RCPSS: return with<LowLane<float, kReciprocal>>();
        case ZYDIS_MNEMONIC_RCPPS: return each<float, kReciprocal>();
        case ZYDIS_MNEMONIC_RSQRTSS: return with<LowLane<float, kReciprocalRoot>>();
        case ZYDIS_MNEMONIC_RSQRTPS: return each<float, kReciprocalRoot>();
        case ZYDIS_MNEMONIC_ROUNDSS: return round<float>();
        case ZYDIS_MNEMONIC_ROUNDSD: return round<double>();
        case ZYDIS_MNEMONIC_CMPSS: return with<CompareLow<float, uint32_t>>();
        case ZYDIS_MNEMONIC_CMPSD: return with<CompareLow<double, uint64_t>>();
        case ZYDIS_MNEMONIC_CMPPS: return with<CompareEach<float, uint32_t>>();
        case ZYDIS_MNEMONIC_CMPPD: return with<CompareEach<double, uint64_t>>();
        case ZYDIS_MNEMONIC_CVTSS2SI: return integer<float, false>();
        case ZYDIS_MNEMONIC_CVTSD2SI: return integer<double, false>();
        case ZYDIS_MNEMONIC_CVTTSS2SI: return integer<float, true>();
        case ZYDIS_MNEMONIC_CVTTSD2SI: return integer<double, true>();
        case ZYDIS_MNEMONIC_CVTPS2DQ: return with<ToIntegers<float, false>>();
        case ZYDIS_MNEMONIC_CVTPD2DQ: return with<ToIntegers<double, false>>();
        case ZYDIS_MNEMONIC_CVTTPS2DQ: return with<ToIntegers<float, true>>();
        case ZYDIS_MNEMONIC_CVTTPD2DQ: return with<ToIntegers<double, true>>();
        default: return nullptr;
    }
}

Step Chooser::integers() const {
    switch (mnemonic_) {
        case ZYDIS_MNEMONIC_ANDNPS:
        case ZYDIS_MNEMONIC_ANDNPD:
        case ZYDIS_MNEMONIC_PANDN: return each<uint32_t, kAndNot>();
        case ZYDIS_MNEMONIC_PADDB: return each<uint8_t, kSum>();
        case ZYDIS_MNEMONIC_PADDW: return each<uint16_t, kSum>();
        case ZYDIS_MNEMONIC_PADDD: return each<uint32_t, kSum>();
        case ZYDIS_MNEMONIC_PADDQ: return each<uint64_t, kSum>();
        case ZYDIS_MNEMONIC_PSUBB: return each<uint8_t, kDifference>();
        case ZYDIS_MNEMONIC_PSUBW: return each<uint16_t, kDifference>();
        case ZYDIS_MNEMONIC_PSUBD: return each<uint32_t, kDifference>();
        case ZYDIS_MNEMONIC_PSUBQ: return each<uint64_t, kDifference>();
        case ZYDIS_MNEMONIC_PADDSB: return each<int8_t, kSaturatedSum>();
        case ZYDIS_MNEMONIC_PADDSW: return each<int16_t, kSaturatedSum>();
        case ZYDIS_MNEMONIC_PADDUSB: return each<uint8_t, kSaturatedSum>();
        case ZYDIS_MNEMONIC_PADDUSW: return each<uint16_t, kSaturatedSum>();
        case ZYDIS_MNEMONIC_PSUBSB: return each<int8_t, kSaturatedDifference>();
        case ZYDIS_MNEMONIC_PSUBSW: return each<int16_t, kSaturatedDifference>();
        case ZYDIS_MNEMONIC_PSUBUSB: return each<uint8_t, kSaturatedDifference>();
        case ZYDIS_MNEMONIC_PSUBUSW: return each<uint16_t, kSaturatedDifference>();
        case ZYDIS_MNEMONIC_PMULLW: return each<uint16_t, kLowProduct>();
        case ZYDIS_MNEMONIC_PMULLD: return each<uint32_t, kLowProduct>();
        case ZYDIS_MNEMONIC_PMULHW: return each<int16_t, kHighProduct>();
        case ZYDIS_MNEMONIC_PMULHUW: return each<uint16_t, kHighProduct>();
        case ZYDIS_MNEMONIC_PMULUDQ: return each<uint64_t, kWideProduct>();
        case ZYDIS_MNEMONIC_PMADDWD: return with<MultiplyAndAdd>();
        case ZYDIS_MNEMONIC_PSADBW: return with<SumDifferences>();
        case ZYDIS_MNEMONIC_PAVGB: return each<uint8_t, kAverage>();
        case ZYDIS_MNEMONIC_PAVGW: return each<uint16_t, kAverage>();
        case ZYDIS_MNEMONIC_PMINUB: return each<uint8_t, kLeast>();
        case ZYDIS_MNEMONIC_PMINSW: return each<int16_t, kLeast>();
        case ZYDIS_MNEMONIC_PMINSD: return each<int32_t, kLeast>();
        case ZYDIS_MNEMONIC_PMAXUB: return each<uint8_t, kGreatest>();
        case ZYDIS_MNEMONIC_PMAXSW: return each<int16_t, kGreatest>();
        case ZYDIS_MNEMONIC_PMAXSD: return each<int32_t, kGreatest>();
        case ZYDIS_MNEMONIC_PCMPEQB: return each<int8_t, kIfEqual>();
        case ZYDIS_MNEMONIC_PCMPEQW: return each<int16_t, kIfEqual>();
        case ZYDIS_MNEMONIC_PCMPEQD: return each<int32_t, kIfEqual>();
        case ZYDIS_MNEMONIC_PCMPGTB: return each<int8_t, kIfGreater>();
        case ZYDIS_MNEMONIC_PCMPGTW: return each<int16_t, kIfGreater>();
        case ZYDIS_MNEMONIC_PCMPGTD: return each<int32_t, kIfGreater>();
        case ZYDIS_MNEMONIC_PACKSSWB: return with<Pack<int8_t, int16_t>>();
        case ZYDIS_MNEMONIC_PACKUSWB: return with<Pack<uint8_t, int16_t>>();
        case ZYDIS_MNEMONIC_PACKSSDW: return with<Pack<int16_t, int32_t>>();
        case ZYDIS_MNEMONIC_PSLLW: return shift<uint16_t, true>();
        case ZYDIS_MNEMONIC_PSLLD: return shift<uint32_t, true>();
        case ZYDIS_MNEMONIC_PSLLQ: return shift<uint64_t, true>();
        case ZYDIS_MNEMONIC_PSRLW: return shift<uint16_t, false>();
        case ZYDIS_MNEMONIC_PSRLD: return shift<uint32_t, false>();
        case ZYDIS_MNEMONIC_PSRLQ: return shift<uint64_t, false>();
        case ZYDIS_MNEMONIC_PSRAW: return shift<int16_t, false>();
        case ZYDIS_MNEMONIC_PSRAD: return shift<int32_t, false>();
        case ZYDIS_MNEMONIC_PSLLDQ: return applied<ShiftBytes<true>, Immediate>;
        case ZYDIS_MNEMONIC_PSRLDQ: return applied<ShiftBytes<false>, Immediate>;
        default: return nullptr;
    }
}

}  // namespace

Step sseStep(const Instruction& instruction) {
    const Chooser chooser(instruction);
    if (const Step step = chooser.moves()) return step;
    if (const Step step = chooser.reals()) return step;
    return chooser.integers();
}

}  // namespace fl::x86
