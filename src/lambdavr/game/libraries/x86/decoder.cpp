#include "lambdavr/game/libraries/x86/decoder.h"

#include <utility>

#include <Zydis/Decoder.h>

#include "lambdavr/game/libraries/x86/instruction.h"
#include "lambdavr/game/libraries/x86/writers.h"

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

bool fillOperands(const Instruction& instruction, Address next, Op& op) {
    for (int i = 0; i < instruction.operand_count_visible; ++i) {
        const Operand& operand = instruction.operands[i];
        if (isImmediate(operand)) {
            op.immediate = static_cast<uint32_t>(operand.imm.value.u) + (operand.imm.is_relative ? next : 0);
        } else if (isMemory(operand)) {
            if (!fillAddress(operand.mem, op)) return false;
        } else if (operand.type != ZYDIS_OPERAND_TYPE_REGISTER ||
                   (i < 2 && !numberRegister(operand, i == 0 ? op.first : op.second))) {
            return false;
        }
    }
    return true;
}

Place placeOf(const Operand& operand, uint8_t number) {
    using enum Place::Kind;
    return {isMemory(operand)      ? Memory
            : isImmediate(operand) ? Immediate
            : isXmm(operand)       ? XmmRegister
                                   : Register,
            static_cast<uint8_t>(operand.size / 8), number, operand.element_type == ZYDIS_ELEMENT_TYPE_INT};
}

void chooseTranslation(const Instruction& instruction, Decoded& decoded) {
    for (const auto writerOf : {integerWriter, jumpWriter, x87Writer, sseWriter})
        if ((decoded.write = writerOf(instruction))) return;
    decoded.writeWithoutFlags = writerWithoutFlags(instruction);
    for (const auto stepOf : {stringStep, integerStep, x87Step, sseStep})
        if ((decoded.op.step = stepOf(instruction))) return;
}

Decoded::Flow flowOf(const Instruction& instruction) {
    using enum Decoded::Flow;
    switch (instruction.mnemonic) {
        case ZYDIS_MNEMONIC_JMP: return isImmediate(instruction.operands[0]) ? Jump : Elsewhere;
        case ZYDIS_MNEMONIC_CALL: return isImmediate(instruction.operands[0]) ? Call : Elsewhere;
        case ZYDIS_MNEMONIC_RET: return Elsewhere;
        default: return Onward;
    }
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

}  // namespace

Decoded decode(Address address, uint32_t size) {
    Instruction instruction;
    Decoded decoded;
    if (!read(address, size, instruction)) return decoded;
    decoded.next = address + instruction.length;
    if (hasNoEffect(instruction)) {
        decoded.flow = Decoded::Flow::Nothing;
        return decoded;
    }
    if (instruction.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY || instruction.address_width != 32 ||
        !fillOperands(instruction, decoded.next, decoded.op))
        return decoded;

    if (isX87(instruction)) {
        decoded.op.second = instruction.raw.modrm.rm;
        if (const Operand* memory = memoryOf(instruction)) decoded.to = placeOf(*memory, 0);
    } else {
        decoded.to = placeOf(instruction.operands[0], decoded.op.first);
        decoded.from = placeOf(instruction.operands[1], decoded.op.second);
    }
    decoded.condition = instruction.opcode & 15;
    chooseTranslation(instruction, decoded);
    if (!decoded.canRun()) return decoded;
    decoded.flow = flowOf(instruction);
    decoded.flagUse = flagUseOf(instruction);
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
