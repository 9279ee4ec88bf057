// The SSE instructions that most code is made of.
#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/translator.h"
#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

using enum Arithmetic;
using enum Lane;
using enum Vector;

Memory memoryOf(Translator& out, const Place& place) {
    if (place.kind == Place::Kind::Memory) return out.address();
    return inCore(offsetof(Core, cpu.xmm) + sizeof(Xmm) * place.number);
}

void get(Translator& out, const Place& from, Vector to, int bytes) {
    if (from.kind == Place::Kind::Register) {
        out.move(to, out.getWord(from, Word::A));
    } else {
        out.load(to, memoryOf(out, from), bytes);
    }
}

// Always the whole of a register: a narrow store would stall the next wide load.
void setFromA(Translator& out, const Place& to, int bytes) {
    const Memory place = memoryOf(out, to);
    if (to.kind == Place::Kind::Memory || bytes == 16) return out.store(place, A, bytes);
    out.load(B, place, 16);
    out.replaceLow(B, A, bytes);
    out.store(place, B, 16);
}

template <int Bytes, bool ClearsTheRest = false>
void move(Translator& out, const Decoded& in) {
    if (in.to.kind == Place::Kind::Register)
        return out.load(Translator::roomFor(in.to, Word::A), memoryOf(out, in.from));
    get(out, in.from, A, Bytes);
    setFromA(out, in.to, ClearsTheRest && in.to.kind == Place::Kind::XmmRegister ? 16 : Bytes);
}

template <Arithmetic Kind, Lane Type, int Bytes = 16>
void calculate(Translator& out, const Decoded& in) {
    get(out, in.to, A, Bytes);
    get(out, in.from, B, Bytes);
    out.calculate(Kind, A, B, Type, Bytes);
    setFromA(out, in.to, Bytes);
}

template <int Bytes>
void compare(Translator& out, const Decoded& in) {
    get(out, in.to, A, Bytes);
    get(out, in.from, B, Bytes);
    if (Bytes == 4) {
        out.convert(A, Float, Double);
        out.convert(B, Float, Double);
    }
    out.deferFlagsOfReals();
}

template <Lane From, int BytesRead, Lane To, int BytesWritten>
void convert(Translator& out, const Decoded& in) {
    get(out, in.from, A, BytesRead);
    out.convert(A, From, To);
    setFromA(out, in.to, BytesWritten);
}

}  // namespace

Writer sseWriter(const Instruction& instruction) {
    const Operand &to = instruction.operands[0], &from = instruction.operands[1];
    if (!isXmm(to) && !isXmm(from)) return nullptr;  // A string instruction is called movsd too.
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_MOVAPS:
        case ZYDIS_MNEMONIC_MOVAPD:
        case ZYDIS_MNEMONIC_MOVUPS:
        case ZYDIS_MNEMONIC_MOVUPD:
        case ZYDIS_MNEMONIC_MOVDQA:
        case ZYDIS_MNEMONIC_MOVDQU:
        case ZYDIS_MNEMONIC_LDDQU:
        case ZYDIS_MNEMONIC_MOVNTPS:
        case ZYDIS_MNEMONIC_MOVNTPD:
        case ZYDIS_MNEMONIC_MOVNTDQ: return move<16>;
        case ZYDIS_MNEMONIC_MOVSS: return isMemory(from) ? move<4, true> : move<4>;
        case ZYDIS_MNEMONIC_MOVSD: return isMemory(from) ? move<8, true> : move<8>;
        case ZYDIS_MNEMONIC_MOVD: return move<4, true>;
        case ZYDIS_MNEMONIC_MOVQ: return move<8, true>;
        case ZYDIS_MNEMONIC_MOVLPS:
        case ZYDIS_MNEMONIC_MOVLPD: return move<8>;
        case ZYDIS_MNEMONIC_ADDSS: return calculate<Add, Float, 4>;
        case ZYDIS_MNEMONIC_ADDSD: return calculate<Add, Double, 8>;
        case ZYDIS_MNEMONIC_ADDPS: return calculate<Add, Float>;
        case ZYDIS_MNEMONIC_ADDPD: return calculate<Add, Double>;
        case ZYDIS_MNEMONIC_SUBSS: return calculate<Subtract, Float, 4>;
        case ZYDIS_MNEMONIC_SUBSD: return calculate<Subtract, Double, 8>;
        case ZYDIS_MNEMONIC_SUBPS: return calculate<Subtract, Float>;
        case ZYDIS_MNEMONIC_SUBPD: return calculate<Subtract, Double>;
        case ZYDIS_MNEMONIC_MULSS: return calculate<Multiply, Float, 4>;
        case ZYDIS_MNEMONIC_MULSD: return calculate<Multiply, Double, 8>;
        case ZYDIS_MNEMONIC_MULPS: return calculate<Multiply, Float>;
        case ZYDIS_MNEMONIC_MULPD: return calculate<Multiply, Double>;
        case ZYDIS_MNEMONIC_DIVSS: return calculate<Divide, Float, 4>;
        case ZYDIS_MNEMONIC_DIVSD: return calculate<Divide, Double, 8>;
        case ZYDIS_MNEMONIC_DIVPS: return calculate<Divide, Float>;
        case ZYDIS_MNEMONIC_DIVPD: return calculate<Divide, Double>;
        case ZYDIS_MNEMONIC_ANDPS:
        case ZYDIS_MNEMONIC_ANDPD:
        case ZYDIS_MNEMONIC_PAND: return calculate<And, Integer>;
        case ZYDIS_MNEMONIC_ORPS:
        case ZYDIS_MNEMONIC_ORPD:
        case ZYDIS_MNEMONIC_POR: return calculate<Or, Integer>;
        case ZYDIS_MNEMONIC_XORPS:
        case ZYDIS_MNEMONIC_XORPD:
        case ZYDIS_MNEMONIC_PXOR: return calculate<Xor, Integer>;
        case ZYDIS_MNEMONIC_COMISS:
        case ZYDIS_MNEMONIC_UCOMISS: return compare<4>;
        case ZYDIS_MNEMONIC_COMISD:
        case ZYDIS_MNEMONIC_UCOMISD: return compare<8>;
        case ZYDIS_MNEMONIC_CVTSS2SD: return convert<Float, 4, Double, 8>;
        case ZYDIS_MNEMONIC_CVTSD2SS: return convert<Double, 8, Float, 4>;
        case ZYDIS_MNEMONIC_CVTSI2SS: return convert<Integer, 4, Float, 4>;
        case ZYDIS_MNEMONIC_CVTSI2SD: return convert<Integer, 4, Double, 8>;
        case ZYDIS_MNEMONIC_CVTPS2PD: return convert<Float, 8, Double, 16>;
        case ZYDIS_MNEMONIC_CVTPD2PS: return convert<Double, 16, Float, 16>;
        case ZYDIS_MNEMONIC_CVTDQ2PS: return convert<Integer, 16, Float, 16>;
        case ZYDIS_MNEMONIC_CVTDQ2PD: return convert<Integer, 8, Double, 16>;
        default: return nullptr;
    }
}

}  // namespace fl::x86
