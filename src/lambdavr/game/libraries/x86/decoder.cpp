#include "lambdavr/game/libraries/x86/decoder.h"

#include <Zydis/Decoder.h>

#include "lambdavr/game/libraries/x86/idioms.h"
#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/integer_steps.h"

namespace fl::x86 {
namespace {

bool read(Address address, uint32_t size, Instruction& instruction) {
    static const ZydisDecoder decoder = [] {
        ZydisDecoder made;
        ZydisDecoderInit(&made, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
        // A processor without these takes them for other instructions, as compilers know.
        for (const auto mode : {ZYDIS_DECODER_MODE_MPX, ZYDIS_DECODER_MODE_CET, ZYDIS_DECODER_MODE_LZCNT,
                                ZYDIS_DECODER_MODE_TZCNT, ZYDIS_DECODER_MODE_CLDEMOTE})
            ZydisDecoderEnableMode(&made, mode, false);
        return made;
    }();
    return ZYAN_SUCCESS(
        ZydisDecoderDecodeFull(&decoder, at(address), size, &instruction, instruction.operands.data()));
}

bool hasNoEffect(const Instruction& instruction) {
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_NOP:
        case ZYDIS_MNEMONIC_PAUSE:
        case ZYDIS_MNEMONIC_FWAIT:
        case ZYDIS_MNEMONIC_FNOP:
        case ZYDIS_MNEMONIC_FNCLEX:
        case ZYDIS_MNEMONIC_FFREE:
        case ZYDIS_MNEMONIC_EMMS:
        case ZYDIS_MNEMONIC_LFENCE:
        case ZYDIS_MNEMONIC_SFENCE:
        case ZYDIS_MNEMONIC_MFENCE: return true;
        default: return instruction.meta.category == ZYDIS_CATEGORY_PREFETCH;
    }
}

// A segment register reads as zero, and what is written to it is dropped. False for other special ones.
bool numberRegister(const Operand& operand, uint8_t& number) {
    const ZydisRegister name = operand.reg.value;
    const auto id = static_cast<uint8_t>(ZydisRegisterGetId(name));
    switch (ZydisRegisterGetClass(name)) {
        case ZYDIS_REGCLASS_GPR8:
            number = id < 4 ? id : static_cast<uint8_t>(id - 4 + kHighByte);
            return true;
        case ZYDIS_REGCLASS_GPR16:
        case ZYDIS_REGCLASS_GPR32:
        case ZYDIS_REGCLASS_XMM:
        case ZYDIS_REGCLASS_X87: number = id; return true;
        case ZYDIS_REGCLASS_SEGMENT:
            number = operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE ? kScratch : kZero;
            return true;
        default: return false;
    }
}

bool fillAddress(const ZydisDecodedOperandMem& memory, Op& op) {
    if (memory.base != ZYDIS_REGISTER_NONE) op.base = ZydisRegisterGetId(memory.base);
    if (memory.index != ZYDIS_REGISTER_NONE) {
        op.index = ZydisRegisterGetId(memory.index);
        op.shift = static_cast<uint8_t>(std::countr_zero(memory.scale));
    }
    op.displacement = static_cast<uint32_t>(memory.disp.value);
    if (memory.type != ZYDIS_MEMOP_TYPE_MEM) return true;
    if (memory.segment != ZYDIS_REGISTER_FS && memory.segment != ZYDIS_REGISTER_GS) return true;
    uint8_t& spare = op.base == kZero ? op.base : op.index;
    return std::exchange(spare, kSegment) == kZero;
}

bool fillOperands(const Instruction& instruction, Op& op) {
    for (int i = 0; i < instruction.operand_count_visible; ++i) {
        const Operand& operand = instruction.operands[i];
        if (isImmediate(operand)) {
            op.immediate =
                static_cast<uint32_t>(operand.imm.value.u) + (operand.imm.is_relative ? op.next : 0);
        } else if (isMemory(operand)) {
            if (!fillAddress(operand.mem, op)) return false;
        } else if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER) {
            return false;
        } else if (i < 2 && !numberRegister(operand, i == 0 ? op.first : op.second)) {
            return false;
        }
    }
    return true;
}

Handler handlerOf(const Instruction& instruction, Op& op) {
    if (instruction.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY || instruction.address_width != 32)
        return nullptr;
    if (!fillOperands(instruction, op)) return nullptr;
    if (const Handler handler = stringHandler(instruction)) return handler;
    if (const Handler handler = integerHandler(instruction, op)) return handler;
    if (const Handler handler = jumpHandler(instruction, op)) return handler;
    if (const Handler handler = x87Handler(instruction, op)) return handler;
    return sseHandler(instruction, op);
}

Decoded::FlagUse flagUseOf(const Instruction& instruction) {
    using enum Decoded::FlagUse;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_CALL:
        case ZYDIS_MNEMONIC_RET: return HandsOn;
        case ZYDIS_MNEMONIC_ADD:
        case ZYDIS_MNEMONIC_SUB:
        case ZYDIS_MNEMONIC_CMP:
        case ZYDIS_MNEMONIC_AND:
        case ZYDIS_MNEMONIC_TEST:
        case ZYDIS_MNEMONIC_OR:
        case ZYDIS_MNEMONIC_XOR:
        case ZYDIS_MNEMONIC_NEG:
        case ZYDIS_MNEMONIC_COMISS:
        case ZYDIS_MNEMONIC_UCOMISS:
        case ZYDIS_MNEMONIC_FCOMI:
        case ZYDIS_MNEMONIC_FCOMIP: return Replaces;
        default: return instruction.cpu_flags->tested || instruction.meta.branch_type ? Reads : None;
    }
}

std::optional<Op> withoutFlags(const Instruction& instruction, const Op& op) {
    const Operand& from = instruction.operands[1];
    if (instruction.operands[0].size != 32 || isMemory(instruction.operands[0]) || isMemory(from))
        return std::nullopt;
    const auto sum = [&](uint32_t number) {
        return Op{.handler = run<loadAddress<uint32_t, Based>>,
                  .displacement = number,
                  .first = op.first,
                  .base = op.first};
    };
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_CMP: return Op();
        case ZYDIS_MNEMONIC_INC: return sum(1);
        case ZYDIS_MNEMONIC_DEC: return sum(UINT32_MAX);
        case ZYDIS_MNEMONIC_ADD: return isImmediate(from) ? std::optional(sum(op.immediate)) : std::nullopt;
        case ZYDIS_MNEMONIC_SUB:
            return isImmediate(from) ? std::optional(sum(0 - op.immediate)) : std::nullopt;
        default: return std::nullopt;
    }
}

}  // namespace

Decoded decode(Address address, uint32_t size) {
    if (const std::optional<Decoded> idiom = decodeIdiom(address, size)) return *idiom;
    Instruction instruction;
    Decoded decoded;
    if (!read(address, size, instruction)) return decoded;
    decoded.op.next = address + instruction.length;
    if (hasNoEffect(instruction)) {
        decoded.flow = Decoded::Flow::Nothing;
        return decoded;
    }

    decoded.op.handler = handlerOf(instruction, decoded.op);
    const ZydisMnemonic name = instruction.mnemonic;
    if (!decoded.op.handler) return decoded;
    decoded.flagUse = flagUseOf(instruction);
    decoded.withoutFlags = withoutFlags(instruction, decoded.op);
    if (name == ZYDIS_MNEMONIC_JMP && isImmediate(instruction.operands[0])) {
        decoded.flow = Decoded::Flow::Jump;
    } else if (name == ZYDIS_MNEMONIC_JMP || name == ZYDIS_MNEMONIC_RET) {
        decoded.flow = Decoded::Flow::Elsewhere;
    }
    return decoded;
}

std::string describeRefusal(Address address, uint32_t size) {
    Instruction instruction;
    if (!read(address, size, instruction)) return "ran into bytes that are no instruction";
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_INT:
        case ZYDIS_MNEMONIC_INT3:
        case ZYDIS_MNEMONIC_UD2:
        case ZYDIS_MNEMONIC_HLT: return "found a fault in itself and stopped";
        default:
            return format("needs an instruction that lambdavr lacks ({}, of {})",
                          ZydisMnemonicGetString(instruction.mnemonic),
                          ZydisISASetGetString(instruction.meta.isa_set));
    }
}

}  // namespace fl::x86
