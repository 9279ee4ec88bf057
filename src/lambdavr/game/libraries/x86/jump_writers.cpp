// Jumps, calls and returns.
#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/translator.h"
#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

using enum Word;

void call(Translator& out, const Decoded& in) {
    out.push(in.next);
    writeJump(out, in);
}

template <bool IsCall>
void jumpIndirectly(Translator& out, const Decoded& in) {
    out.move(A, out.get(in.to, A));
    if (IsCall) out.push(in.next);
    out.jumpToA();
}

void returnToCaller(Translator& out, const Decoded& in) {
    out.load(A, {Esp});
    out.calculate(Arithmetic::Add, Esp, Esp, 4 + in.op.immediate);
    out.jumpToA();
}

void jumpIf(Translator& out, const Decoded& in) {
    out.jumpToIf(out.test(in.condition), in.op.immediate);
}

void jumpIfEcxIsZero(Translator& out, const Decoded& in) {
    out.compare(Ecx, 0U);
    out.jumpToIf(kEqual, in.op.immediate);
}

template <bool IfEqual, bool IfUnequal>
void loop(Translator& out, const Decoded& in) {
    const Step goesOn = [](Cpu& cpu, const Op&) {
        cpu[kScratch] = --cpu[kEcx] != 0 && (cpu.flags().zero() ? IfEqual : IfUnequal);
    };
    out.jumpToIf(out.ask({goesOn}), in.op.immediate);
}

}  // namespace

void writeJump(Translator& out, const Decoded& in) {
    out.jumpTo(in.op.immediate);
}

Writer jumpWriter(const Instruction& instruction) {
    if (instruction.operand_width != 32 || instruction.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        return nullptr;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_JMP:
            return isImmediate(instruction.operands[0]) ? writeJump : jumpIndirectly<false>;
        case ZYDIS_MNEMONIC_CALL: return isImmediate(instruction.operands[0]) ? call : jumpIndirectly<true>;
        case ZYDIS_MNEMONIC_RET: return returnToCaller;
        case ZYDIS_MNEMONIC_JECXZ: return jumpIfEcxIsZero;
        case ZYDIS_MNEMONIC_LOOP: return loop<true, true>;
        case ZYDIS_MNEMONIC_LOOPE: return loop<true, false>;
        case ZYDIS_MNEMONIC_LOOPNE: return loop<false, true>;
        case ZYDIS_MNEMONIC_XBEGIN:
        case ZYDIS_MNEMONIC_XEND: return nullptr;
        default: return instruction.meta.category == ZYDIS_CATEGORY_COND_BR ? jumpIf : nullptr;
    }
}

}  // namespace fl::x86
