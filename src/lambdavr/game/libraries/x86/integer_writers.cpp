// The integer instructions that most code is made of.
#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/translator.h"
#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

using enum Arithmetic;
using enum Word;

template <bool IsSigned>
void extend(Translator& out, const Decoded& in) {
    out.set(in.to, out.get(in.from, Translator::roomFor(in.to, A), IsSigned));
}

void loadAddress(Translator& out, const Decoded& in) {
    const Word result = Translator::roomFor(in.to, A);
    out.loadAddress(result, out.address());
    out.set(in.to, result);
}

// cmp and test keep no result.
template <Arithmetic Kind, bool Keeps = true>
void binary(Translator& out, const Decoded& in) {
    constexpr bool kCarries = Kind == Add || Kind == Subtract;
    const Value right = out.get(in.from, B);
    const Word left = out.getWord(in.to, A), result = Keeps ? left : A;
    if (kCarries) out.deferFlags(DeferredFlags::sourceOf(Kind == Add, in.to.bytes), left, right);
    if (kCarries && !Keeps) return;
    out.calculate(Kind, result, left, right);
    if (!kCarries) out.deferFlags(DeferredFlags::Source::Subtract32, result, 0U);
    if (Keeps) out.set(in.to, result);
}

// inc and dec
template <Arithmetic Kind>
void byOne(Translator& out, const Decoded& in) {
    const Word value = out.getWord(in.to, A);
    out.calculate(Kind, value, value, 1U);
    if (in.to.bytes < 4) out.extend(value, value, in.to.bytes, true);
    out.deferFlagsByOne(DeferredFlags::sourceOf(Kind == Add, in.to.bytes), value);
    out.set(in.to, value);
}

void invert(Translator& out, const Decoded& in) {
    const Word value = out.getWord(in.to, A);
    out.calculate(Xor, value, value, UINT32_MAX);
    out.set(in.to, value);
}

void signToEdx(Translator& out, const Decoded&) {
    out.calculate(Sar, Edx, Eax, 31U);
}

template <int Bytes>
void push(Translator& out, const Decoded& in) {
    out.push(in.to.kind == Place::Kind::Immediate ? in.op.immediate : out.get(in.to, A), Bytes);
}

template <uint32_t Bytes>
void pop(Translator& out, const Decoded& in) {
    const Word value = in.to.number == kEsp ? A : Translator::roomFor(in.to, A);
    out.load(value, {Esp}, Bytes);
    out.calculate(Add, Esp, Esp, Bytes);
    out.set(in.to, value);
}

void leave(Translator& out, const Decoded&) {
    out.loadAddress(Esp, {Ebp, 4});
    out.load(Ebp, {Ebp});
}

void setIf(Translator& out, const Decoded& in) {
    const int condition = out.test(in.condition);
    out.move(A, 0U);
    out.move(B, 1U);
    out.moveIf(condition, A, B);
    out.set(in.to, A);
}

void moveIf(Translator& out, const Decoded& in) {
    const int condition = out.test(in.condition);
    const Word from = out.getWord(in.from, B), to = out.getWord(in.to, A);
    out.moveIf(condition, to, from);
    out.set(in.to, to);
}

template <Arithmetic Kind>
void shift(Translator& out, const Decoded& in) {
    const Word value = out.getWord(in.to, A);
    out.calculate(Kind, value, value, in.op.immediate & 31);
    out.set(in.to, value);
}

void multiplyByConstant(Translator& out, const Decoded& in) {
    out.calculate(Multiply, Translator::roomFor(in.to, A), out.getWord(in.from, B), in.op.immediate);
}

}  // namespace

void writeMove(Translator& out, const Decoded& in) {
    extend<false>(out, in);
}

Writer integerWriter(const Instruction& instruction) {
    if (instruction.meta.category == ZYDIS_CATEGORY_SETCC) return setIf;
    if (instruction.meta.category == ZYDIS_CATEGORY_CMOV) return moveIf;
    const bool wide = instruction.operand_width == 32;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_MOV:
        case ZYDIS_MNEMONIC_MOVNTI:
        case ZYDIS_MNEMONIC_MOVZX: return writeMove;
        case ZYDIS_MNEMONIC_MOVSX: return extend<true>;
        case ZYDIS_MNEMONIC_LEA: return loadAddress;
        case ZYDIS_MNEMONIC_ADD: return binary<Add>;
        case ZYDIS_MNEMONIC_SUB: return binary<Subtract>;
        case ZYDIS_MNEMONIC_CMP: return binary<Subtract, false>;
        case ZYDIS_MNEMONIC_AND: return binary<And>;
        case ZYDIS_MNEMONIC_TEST: return binary<And, false>;
        case ZYDIS_MNEMONIC_OR: return binary<Or>;
        case ZYDIS_MNEMONIC_XOR: return binary<Xor>;
        case ZYDIS_MNEMONIC_INC: return byOne<Add>;
        case ZYDIS_MNEMONIC_DEC: return byOne<Subtract>;
        case ZYDIS_MNEMONIC_NOT: return invert;
        case ZYDIS_MNEMONIC_CDQ: return signToEdx;
        case ZYDIS_MNEMONIC_PUSH: return wide ? push<4> : push<2>;
        case ZYDIS_MNEMONIC_POP: return wide ? pop<4> : pop<2>;
        case ZYDIS_MNEMONIC_LEAVE: return wide ? leave : nullptr;
        default: return nullptr;
    }
}

Writer writerWithoutFlags(const Instruction& instruction) {
    if (instruction.operand_width != 32) return nullptr;
    const bool byConstant = isImmediate(instruction.operands[1]);
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_SHL: return byConstant ? shift<Shl> : nullptr;
        case ZYDIS_MNEMONIC_SHR: return byConstant ? shift<Shr> : nullptr;
        case ZYDIS_MNEMONIC_SAR: return byConstant ? shift<Sar> : nullptr;
        case ZYDIS_MNEMONIC_IMUL:
            if (instruction.operand_count_visible == 2) return binary<Multiply>;
            return instruction.operand_count_visible == 3 ? multiplyByConstant : nullptr;
        default: return nullptr;
    }
}

}  // namespace fl::x86
