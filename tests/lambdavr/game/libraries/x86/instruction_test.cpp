// Seeded random instructions, each from a random state.
#include "lambdavr/game/libraries/x86/instruction.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <random>
#include <set>

#include <Zydis/Decoder.h>
#include <gtest/gtest.h>

#include "harness.h"
#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {
namespace {

constexpr Address kMiddle = Harness::kState + 256;

double toDouble(const Extended& value) {
    uint64_t fraction = 0;
    std::memcpy(&fraction, value.data(), 8);
    const int exponent = (value[9] << 8 | value[8]) & 0x7fff;
    if (exponent == 0x7fff && fraction << 1 != 0) return NAN;
    return std::ldexp(static_cast<double>(fraction), exponent - 16446) * (value[9] & 0x80 ? -1 : 1);
}

Extended toExtended(double value) {
    int exponent = 0x7fff - 16382;
    uint64_t fraction = std::isnan(value) ? 3ULL << 62 : 1ULL << 63;
    if (std::isfinite(value))
        fraction = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), 64));
    const int high = (value == 0 ? 0 : exponent + 16382) | std::signbit(value) << 15;
    Extended result{0, 0, 0, 0, 0, 0, 0, 0, static_cast<uint8_t>(high), static_cast<uint8_t>(high >> 8)};
    std::memcpy(result.data(), &fraction, 8);
    return result;
}

struct Case {
    bool is(std::string_view names) const {
        return format(" {} ", names).find(format(" {} ", name)) != std::string::npos;
    }
    // These differ in their last bits between processors, and between C libraries.
    bool isTranscendental() const { return is("fsin fcos fsincos fptan fpatan fyl2x fyl2xp1 f2xm1"); }

    Instruction instruction;
    std::string name;
    std::vector<uint8_t> code;
    State start;
};

class Cases {
public:
    Case next() {
        while (true) {
            Case made{};
            if (!chooseInstruction(made)) continue;
            chooseState(made);
            if (!aim(made)) continue;
            // A jump skips this lea edi, [edi + 1].
            made.code.insert(made.code.end(), {0x8d, 0x7f, 1});
            addSequel(made);
            return made;
        }
    }

private:
    uint32_t below(uint32_t end) { return word() % end; }
    uint32_t word() { return static_cast<uint32_t>(random_()); }

    uint32_t integer() {
        constexpr std::array kEdges{0U, 0x80U, 0x100U, 0x8000U, 0x10000U, 0x80000000U};
        if (below(2) == 0) return word();
        const uint32_t edge = kEdges[below(kEdges.size())];
        return edge + below(5) - 2;
    }

    double real(bool plain) {
        constexpr std::array<double, 8> kEdges{0.0,      -0.0,     1,         2147483648.0,
                                               -32768.5, INFINITY, -INFINITY, NAN};
        const uint32_t kind = plain ? 3 : below(8);
        if (kind == 0) return kEdges[below(kEdges.size())];
        if (kind < 3) return (below(17) - 8.0) / 2;
        const double fraction = word() / 2147483648.1 - 1;
        return std::ldexp(fraction, static_cast<int>(below(12)) - 4);
    }

    void fill(Xmm& bytes) {
        const uint32_t kind = below(3);
        for (int i = 0; i < 16; i += kind == 0 ? 8 : 4) {
            const uint64_t bits = kind == 0   ? std::bit_cast<uint64_t>(real(false))
                                  : kind == 1 ? std::bit_cast<uint32_t>(static_cast<float>(real(false)))
                                              : integer();
            std::memcpy(&bytes[i], &bits, kind == 0 ? 8 : 4);
        }
    }

    bool chooseInstruction(Case& made) {
        static const std::vector<std::vector<uint8_t>> starts{{},
                                                              {},
                                                              {},
                                                              {0x66},
                                                              {0xf3},
                                                              {0xf2},
                                                              {0x0f},
                                                              {0x0f},
                                                              {0x66, 0x0f},
                                                              {0x66, 0x0f},
                                                              {0xf3, 0x0f},
                                                              {0xf2, 0x0f},
                                                              {0x66, 0x0f, 0x38},
                                                              {0x66, 0x0f, 0x3a}};
        made.code = starts[below(static_cast<uint32_t>(starts.size()))];
        if (below(8) == 0)
            made.code = {static_cast<uint8_t>(0xd8 + below(8)),
                         static_cast<uint8_t>(word() | below(2) * 0xc0)};
        while (made.code.size() < 15)
            made.code.push_back(static_cast<uint8_t>(below(4) ? word() : below(34)));

        ZydisDecoder decoder;
        ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
        Instruction& instruction = made.instruction;
        if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, made.code.data(), 15, &instruction,
                                                 instruction.operands.data())))
            return false;
        made.code.resize(instruction.length);
        made.name = ZydisMnemonicGetString(instruction.mnemonic);
        std::ranges::copy(made.code, at<uint8_t>(scratch_.address()));
        return decode(scratch_.address(), instruction.length).canRun() && isComparable(made);
    }

    static bool isComparable(const Case& made) {
        const Instruction& instruction = made.instruction;
        // Estimates, what tells processors apart, and what loads state that the harness loads anyway.
        if (made.is("rcpss rcpps rsqrtss rsqrtps cpuid rdtsc tzcnt lzcnt ret popfd ldmxcsr fldcw fldenv "
                    "frstor fnstenv fnsave fninit"))
            return false;
        if (made.is("jmp call") && !isImmediate(instruction.operands[0])) return false;
        if (made.is("loope loopne") && instruction.raw.prefix_count > 0) return false;  // AMD's heed a rep.
        if (made.is("shld shrd") && instruction.operand_width == 16) return false;
        if (instruction.attributes & ZYDIS_ATTRIB_HAS_SEGMENT) return false;
        // repne is defined only for comparisons.
        if (instruction.attributes & ZYDIS_ATTRIB_HAS_REPNE && !instruction.cpu_flags->modified) return false;
        return std::ranges::none_of(
            std::span(instruction.operands).first(instruction.operand_count), [](const Operand& operand) {
                return operand.type == ZYDIS_OPERAND_TYPE_REGISTER &&
                       (operand.reg.value == ZYDIS_REGISTER_ST7 ||
                        ZydisRegisterGetClass(operand.reg.value) == ZYDIS_REGCLASS_SEGMENT);
            });
    }

    void chooseState(Case& made) {
        State& state = made.start;
        for (uint32_t& value : state.registers) value = integer();
        for (Xmm& bytes : state.xmm) fill(bytes);
        for (size_t i = 0; i < state.data.size(); ++i) state.data[i] = static_cast<uint8_t>(i % 7 % 3);
        Xmm operand;
        fill(operand);
        std::ranges::copy(operand, &state.data[256]);
        for (Extended& value : state.stack)
            value = toExtended(real(made.isTranscendental() || made.is("fprem fprem1 fscale")));
        if (made.is("f2xm1 fyl2xp1")) state.stack[0] = toExtended(real(true) / 512);
        if (made.is("fld") && made.code[0] == 0xdb) std::ranges::copy(state.stack[7], &state.data[256]);

        // Arithmetic always rounds to the nearest.
        const uint32_t rounding =
            made.is("fist fistp frndint cvtss2si cvtsd2si cvtps2dq cvtpd2dq roundss roundsd") ? below(4) : 0;
        const uint32_t top = below(8);
        state.flags = word() & 0xcd5;
        state.mxcsr = 0x1f80 | rounding << 13;
        state.control = 0x27f | rounding << 10;
        state.status = top << 11 | (word() & 0x4700);
        state.tags = 3 << 2 * ((top + 7) % 8);  // st(7) is free for a push.
    }

    // An instruction is translated in other ways where the next one tests its flags, or replaces them.
    void addSequel(Case& made) {
        const uint32_t kind = below(4);
        if (kind == 0) made.code.insert(made.code.end(), {0x39, 0xc8});  // cmp eax, ecx
        if (kind < 2 || (made.instruction.cpu_flags->undefined & ~Flags::kAdjust) != 0) return;
        for (int i = 0; i < 2; ++i) {
            const auto setIf = static_cast<uint8_t>(0x90 + below(16));
            made.code.insert(made.code.end(), {0x0f, setIf, static_cast<uint8_t>(0xc0 + below(8))});
        }
    }

    // Makes the instruction's addresses lead into the data.
    bool aim(Case& made) {
        const Instruction& instruction = made.instruction;
        auto& registers = made.start.registers;
        const auto valueOf = [&](ZydisRegister name) -> uint32_t& {
            return registers[ZydisRegisterGetId(name)];
        };
        if (instruction.attributes & ZYDIS_ATTRIB_IS_RELATIVE && isImmediate(instruction.operands[0])) {
            const auto& distance = instruction.raw.imm[0];
            constexpr uint32_t kSkipped = 3;
            std::memcpy(&made.code[distance.offset], &kSkipped, distance.size / 8);
        }
        if (instruction.meta.category == ZYDIS_CATEGORY_STRINGOP ||
            instruction.meta.category == ZYDIS_CATEGORY_COND_BR)
            registers[kEcx] = below(12);
        if (made.is("bt bts btr btc") && !isImmediate(instruction.operands[1]))
            valueOf(instruction.operands[1].reg.value) = below(1024) - 512;

        const auto before = registers;
        for (int i = instruction.operand_count; i-- > 0;) {
            const Operand& operand = instruction.operands[i];
            if (!isMemory(operand) || operand.mem.type != ZYDIS_MEMOP_TYPE_MEM) continue;
            const auto& memory = operand.mem;
            if (i >= instruction.operand_count_visible || made.is("xlat")) {
                valueOf(memory.base) = kMiddle - below(9);
                continue;
            }
            const uint32_t index = memory.index ? valueOf(memory.index) * memory.scale : 0;
            if (instruction.raw.disp.size == 32) {
                const uint32_t displacement = kMiddle - index - (memory.base ? valueOf(memory.base) : 0);
                std::memcpy(&made.code[instruction.raw.disp.offset], &displacement, 4);
            } else {
                valueOf(memory.base) = kMiddle - index - static_cast<uint32_t>(memory.disp.value);
            }
            if (memory.base && memory.base == memory.index) return false;
            if (memory.base == ZYDIS_REGISTER_ESP && made.is("push pop")) return false;
        }
        const int bitNumber = instruction.raw.modrm.reg;
        return !made.is("bt bts btr btc") || registers[bitNumber] == before[bitNumber];
    }

    std::mt19937 random_{1};
    Pages scratch_{1};
};

template <typename T>
void unifyNans(uint8_t* bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(T)) {
        T value = 0;
        std::memcpy(&value, bytes + i, sizeof value);
        if (std::isnan(value)) std::memset(bytes + i, 0xff, sizeof value);
    }
}

// Without what is undefined, what we do not keep, and the bits of NaNs.
State essentials(const Case& made, State state) {
    const Instruction& instruction = made.instruction;
    state.flags &= 0xcd5 & ~instruction.cpu_flags->undefined;
    const bool compares = made.name.find("com") != std::string::npos || made.is("ftst");
    state.status &= 0x3800 | (made.is("fxam fprem fprem1") ? 0x4700 : compares ? 0x4500 : 0);
    state.control &= 0xfff;
    state.tags = 0;
    state.unused = {};
    // A push fills the free register, and a pop or a turn of the stack moves it.
    const uint32_t free = ((made.start.status >> 11) + 7 - (state.status >> 11)) % 8;
    for (uint32_t i = 0; i < 8; ++i)
        state.stack[i] =
            i == free && (i != 0 || made.is("fdecstp")) ? Extended{} : toExtended(toDouble(state.stack[i]));
    const ZydisElementType type = instruction.operands[0].element_type;
    if (isXmm(instruction.operands[0]) && !made.name.starts_with("mov")) {
        uint8_t* const result = state.xmm[ZydisRegisterGetId(instruction.operands[0].reg.value)].data();
        if (type == ZYDIS_ELEMENT_TYPE_FLOAT32) unifyNans<float>(result, 16);
        if (type == ZYDIS_ELEMENT_TYPE_FLOAT64) unifyNans<double>(result, 16);
    }
    return state;
}

std::string hex(const auto& bytes) {
    std::string text;
    for (const std::byte byte : std::as_bytes(std::span(bytes)))
        text += format("{:02x}", static_cast<int>(byte));
    return text;
}

// Empty if there is none.
std::string difference(const Case& made, State ours, const State& real) {
    for (int i = 0; i < 8; ++i) {
        const double wanted = toDouble(real.stack[i]);
        // A result too small for a normal double has been rounded twice on its way from the real register.
        const double tolerance = std::fpclassify(wanted) == FP_SUBNORMAL ? DBL_TRUE_MIN
                                 : made.isTranscendental()               ? 1e-15 * std::abs(wanted)
                                                                         : 0;
        if (tolerance > 0 && std::abs(toDouble(ours.stack[i]) - wanted) <= tolerance)
            ours.stack[i] = real.stack[i];
    }
    using Words = std::array<uint32_t, sizeof(State) / 4>;
    const auto start = std::bit_cast<Words>(made.start), a = std::bit_cast<Words>(ours),
               b = std::bit_cast<Words>(real);
    std::string text;
    for (size_t i = 0; i < a.size(); ++i) {
        if (a[i] != b[i]) text += format(" at {}: {:x} became {:x}, not {:x};", 4 * i, start[i], a[i], b[i]);
    }
    return text;
}

void compareWithRealCpu(Cases& cases, int count) {
    Harness harness;
    if (!harness.hasRealCpu()) GTEST_SKIP() << "needs an x86-64 that runs 32-bit code";
    std::set<std::string> names, wrong;
    for (int i = 0; i < count; ++i) {
        const Case made = cases.next();
        harness.setCode(made.code);
        State ours{};
        try {
            ours = harness.onMachine(made.start);
        } catch (const Error& error) {
            ASSERT_TRUE(made.is("div idiv")) << hex(made.code) << ": " << error.what();
            continue;
        }
        names.insert(made.name);
        const std::string text =
            difference(made, essentials(made, ours), essentials(made, Harness::onRealCpu(made.start)));
        if (!text.empty() && wrong.insert(made.name).second)
            ADD_FAILURE() << made.name << " " << hex(made.code) << text;
    }
    EXPECT_GT(names.size(), 360U);
    testing::Test::RecordProperty("mnemonics", static_cast<int>(names.size()));
}

constexpr int kQuickCount = 40'000;

TEST(Instructions, DoWhatTheRealCpuDoes) {
    Cases cases;
    compareWithRealCpu(cases, kQuickCount);
}

TEST(FullInstructions, DoWhatTheRealCpuDoes) {
    Cases cases;
    for (int round = 0; round < 10; ++round) compareWithRealCpu(cases, 100'000);
}

// The sum is that of an x86-64 build in which the test above passes. It changes with the set of instructions.
TEST(Instructions, GiveTheSameStatesOnEveryCpu) {
    Harness harness;
    Cases cases;
    Checksum sum;
    for (int i = 0; i < kQuickCount; ++i) {
        const Case made = cases.next();
        if (made.isTranscendental()) continue;
        harness.setCode(made.code);
        try {
            sum.add(essentials(made, harness.onMachine(made.start)));
        } catch (const Error&) {
            ++sum.value;
        }
    }
    EXPECT_EQ(sum.value, 13758436849951145607U);
}

}  // namespace
}  // namespace fl::x86
