// An instruction as Zydis decodes it, and the choice of its step.
#pragma once

#include <Zydis/DecoderTypes.h>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

using Operand = ZydisDecodedOperand;

struct Instruction : ZydisDecodedInstruction {
    std::array<Operand, ZYDIS_MAX_OPERAND_COUNT> operands;
};

inline bool isMemory(const Operand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_MEMORY;
}

inline bool isImmediate(const Operand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
}

inline bool isXmm(const Operand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && operand.reg.value >= ZYDIS_REGISTER_XMM0 &&
           operand.reg.value <= ZYDIS_REGISTER_XMM7;
}

inline bool isX87(const Instruction& instruction) {
    return instruction.opcode_map == ZYDIS_OPCODE_MAP_DEFAULT && (instruction.opcode & 0xf8) == 0xd8;
}

// Null if there is none.
inline const Operand* memoryOf(const Instruction& instruction) {
    for (int i = 0; i < instruction.operand_count; ++i)
        if (isMemory(instruction.operands[i])) return &instruction.operands[i];
    return nullptr;
}

// Each gives null for an instruction that is not of its kind, or that has a Writer.
Step integerStep(const Instruction& instruction);
Step stringStep(const Instruction& instruction);
Step x87Step(const Instruction& instruction);
Step sseStep(const Instruction& instruction);

// Calls `choose` with a value of the unsigned type of that size.
template <typename Choose>
Step bySize(int bits, Choose choose) {
    if (bits == 32) return choose(uint32_t{});
    if (bits == 16) return choose(uint16_t{});
    return bits == 8 ? choose(uint8_t{}) : nullptr;
}

}  // namespace fl::x86
