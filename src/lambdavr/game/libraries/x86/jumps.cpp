#include "lambdavr/game/libraries/x86/jumps.h"

#include "lambdavr/game/libraries/x86/instruction.h"

namespace fl::x86 {
namespace {

int jumpIfEcxIsZero(Core& cpu, const Op* op, int jumpsLeft) {
    return cpu[kEcx] == 0 ? jump(cpu, op, jumpsLeft) : op[1].handler(cpu, op + 1, jumpsLeft);
}

template <bool IfEqual, bool IfUnequal>
int loop(Core& cpu, const Op* op, int jumpsLeft) {
    const bool again = --cpu[kEcx] != 0 && (cpu.flags.zero() ? IfEqual : IfUnequal);
    return again ? jump(cpu, op, jumpsLeft) : op[1].handler(cpu, op + 1, jumpsLeft);
}

template <bool IsCall>
Handler unconditional(const Operand& target, const Op& op) {
    if (isImmediate(target)) return IsCall ? call : jump;
    return byPlace<First>(target, op,
                          []<typename From>(From) -> Handler { return jumpIndirectly<From, IsCall>; });
}

}  // namespace

Handler jumpHandler(const Instruction& instruction, const Op& op) {
    if (instruction.operand_width != 32 || instruction.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        return nullptr;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_JMP: return unconditional<false>(instruction.operands[0], op);
        case ZYDIS_MNEMONIC_CALL: return unconditional<true>(instruction.operands[0], op);
        case ZYDIS_MNEMONIC_RET: return returnToCaller;
        case ZYDIS_MNEMONIC_JECXZ: return jumpIfEcxIsZero;
        case ZYDIS_MNEMONIC_LOOP: return loop<true, true>;
        case ZYDIS_MNEMONIC_LOOPE: return loop<true, false>;
        case ZYDIS_MNEMONIC_LOOPNE: return loop<false, true>;
        case ZYDIS_MNEMONIC_XBEGIN:
        case ZYDIS_MNEMONIC_XEND: return nullptr;
        default:
            if (instruction.meta.category != ZYDIS_CATEGORY_COND_BR) return nullptr;
            return byCondition(instruction, []<int Code>(std::integral_constant<int, Code>) -> Handler {
                return jumpIf<Code>;
            });
    }
}

}  // namespace fl::x86
