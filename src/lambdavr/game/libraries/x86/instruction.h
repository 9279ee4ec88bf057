// An instruction as Zydis decodes it, and the choice of its handler.
#pragma once

#include <utility>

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

// Each gives null for an instruction that is not of its kind. `op` has its operands filled in.
Handler integerHandler(const Instruction& instruction, const Op& op);
Handler stringHandler(const Instruction& instruction);
Handler jumpHandler(const Instruction& instruction, const Op& op);
Handler x87Handler(const Instruction& instruction, Op& op);
Handler sseHandler(const Instruction& instruction, const Op& op);

// The helpers below turn what is known at run time into a type, with which they call `choose`.

template <typename Choose>
Handler bySize(int bits, Choose choose) {
    if (bits == 32) return choose(uint32_t{});
    if (bits == 16) return choose(uint16_t{});
    return bits == 8 ? choose(uint8_t{}) : nullptr;
}

// Only what is `Common` gets a handler of its own for addresses without an index.
template <bool Common = true, typename Choose>
Handler byAddress(const Op& op, Choose choose) {
    if constexpr (Common) {
        if (op.index == kZero) return choose(Based{});
    }
    return choose(Indexed{});
}

template <typename Register, bool Common = true, typename Choose>
Handler byPlace(const Operand& operand, const Op& op, Choose choose) {
    return isMemory(operand) ? byAddress<Common>(op, choose) : choose(Register{});
}

// The condition is in the opcode's low four bits.
template <typename Choose>
Handler byCondition(const Instruction& instruction, Choose choose) {
    return [&]<int... Codes>(std::integer_sequence<int, Codes...>) {
        return std::array<Handler, 16>{
            choose(std::integral_constant<int, Codes>())...}[instruction.opcode & 15];
    }(std::make_integer_sequence<int, 16>());
}

}  // namespace fl::x86
