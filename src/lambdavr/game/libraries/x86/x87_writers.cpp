// The x87 instructions that most code is made of.
#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/translator.h"
#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

using enum Arithmetic;
using enum Vector;

constexpr uint64_t kSignBit = uint64_t{1} << 63;

// st(depth), until C is used again.
Memory inStack(Translator& out, uint32_t depth) {
    if (depth != 0) out.loadAddress(Word::C, {Word::Top, depth});
    out.calculate(And, Word::C, depth != 0 ? Word::C : Word::Top, 7U);
    return {Word::State, offsetof(Core, cpu.fpu.registers), Word::C, 3};
}

void pop(Translator& out, uint32_t count) {
    if (count != 0) out.calculate(Add, Word::Top, Word::Top, count);
}

void pushA(Translator& out) {
    out.calculate(Subtract, Word::Top, Word::Top, 1U);
    out.store(inStack(out, 0), A, 8);
}

// The operand beside st(0), as a double.
void get(Translator& out, const Decoded& in, Vector to) {
    if (in.to.kind != Place::Kind::Memory) {
        out.load(to, inStack(out, in.op.second), 8);
    } else if (in.to.isInteger) {
        out.move(to, out.getWord(in.to, Word::A));
        out.convert(to, Lane::Integer, Lane::Double);
    } else {
        out.load(to, out.address(), in.to.bytes);
        if (in.to.bytes == 4) out.convert(to, Lane::Float, Lane::Double);
    }
}

void push(Translator& out, const Decoded& in) {
    get(out, in, A);
    pushA(out);
}

template <int Number>
void pushConstant(Translator& out, const Decoded&) {
    out.move(A, std::bit_cast<uint64_t>(double{Number}));
    pushA(out);
}

template <int Pops>
void store(Translator& out, const Decoded& in) {
    out.load(A, inStack(out, 0), 8);
    if (in.to.kind == Place::Kind::Memory) {
        if (in.to.bytes == 4) out.convert(A, Lane::Double, Lane::Float);
        out.store(out.address(), A, in.to.bytes);
    } else {
        out.store(inStack(out, in.op.second), A, 8);
    }
    pop(out, Pops);
}

// The result goes into st(0), or else into the other operand.
template <Arithmetic Kind, bool Reversed, bool IntoTop, int Pops>
void calculate(Translator& out, const Decoded& in) {
    constexpr bool kTopIsLeft = IntoTop != Reversed;
    out.load(kTopIsLeft ? A : B, inStack(out, 0), 8);
    get(out, in, kTopIsLeft ? B : A);
    out.calculate(Kind, A, B, Lane::Double, 8);
    out.store(inStack(out, IntoTop ? 0 : in.op.second), A, 8);
    pop(out, Pops);
}

template <Arithmetic Kind, bool Reversed = false>
Writer arithmetic(const Instruction& instruction) {
    const bool ofRegisters = instruction.raw.modrm.mod == 3;
    if (ofRegisters && instruction.opcode == 0xdc) return calculate<Kind, Reversed, false, 0>;
    if (ofRegisters && instruction.opcode == 0xde) return calculate<Kind, Reversed, false, 1>;
    return calculate<Kind, Reversed, true, 0>;
}

template <Arithmetic Kind, uint64_t Bits>
void changeSign(Translator& out, const Decoded&) {
    const Memory top = inStack(out, 0);
    out.load(A, top, 8);
    out.move(B, Bits);
    out.calculate(Kind, A, B, Lane::Integer, 8);
    out.store(top, A, 8);
}

template <int Pops>
void compareToFlags(Translator& out, const Decoded& in) {
    out.load(A, inStack(out, 0), 8);
    get(out, in, B);
    out.deferFlagsOfReals();
    pop(out, Pops);
}

void exchange(Translator& out, const Decoded& in) {
    out.load(A, inStack(out, 0), 8);
    const Memory other = inStack(out, in.op.second);
    out.load(B, other, 8);
    out.store(other, A, 8);
    out.store(inStack(out, 0), B, 8);
}

}  // namespace

Writer x87Writer(const Instruction& instruction) {
    if (!isX87(instruction)) return nullptr;
    const Operand* const memory = memoryOf(instruction);
    if (memory && memory->size > (memory->element_type == ZYDIS_ELEMENT_TYPE_INT ? 32 : 64)) return nullptr;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_FLD:
        case ZYDIS_MNEMONIC_FILD: return push;
        case ZYDIS_MNEMONIC_FLDZ: return pushConstant<0>;
        case ZYDIS_MNEMONIC_FLD1: return pushConstant<1>;
        case ZYDIS_MNEMONIC_FST: return store<0>;
        case ZYDIS_MNEMONIC_FSTP: return store<1>;
        case ZYDIS_MNEMONIC_FADD:
        case ZYDIS_MNEMONIC_FADDP:
        case ZYDIS_MNEMONIC_FIADD: return arithmetic<Add>(instruction);
        case ZYDIS_MNEMONIC_FSUB:
        case ZYDIS_MNEMONIC_FSUBP:
        case ZYDIS_MNEMONIC_FISUB: return arithmetic<Subtract>(instruction);
        case ZYDIS_MNEMONIC_FSUBR:
        case ZYDIS_MNEMONIC_FSUBRP:
        case ZYDIS_MNEMONIC_FISUBR: return arithmetic<Subtract, true>(instruction);
        case ZYDIS_MNEMONIC_FMUL:
        case ZYDIS_MNEMONIC_FMULP:
        case ZYDIS_MNEMONIC_FIMUL: return arithmetic<Multiply>(instruction);
        case ZYDIS_MNEMONIC_FDIV:
        case ZYDIS_MNEMONIC_FDIVP:
        case ZYDIS_MNEMONIC_FIDIV: return arithmetic<Divide>(instruction);
        case ZYDIS_MNEMONIC_FDIVR:
        case ZYDIS_MNEMONIC_FDIVRP:
        case ZYDIS_MNEMONIC_FIDIVR: return arithmetic<Divide, true>(instruction);
        case ZYDIS_MNEMONIC_FCHS: return changeSign<Xor, kSignBit>;
        case ZYDIS_MNEMONIC_FABS: return changeSign<And, ~kSignBit>;
        case ZYDIS_MNEMONIC_FCOMI:
        case ZYDIS_MNEMONIC_FUCOMI: return compareToFlags<0>;
        case ZYDIS_MNEMONIC_FCOMIP:
        case ZYDIS_MNEMONIC_FUCOMIP: return compareToFlags<1>;
        case ZYDIS_MNEMONIC_FXCH: return exchange;
        default: return nullptr;
    }
}

}  // namespace fl::x86
