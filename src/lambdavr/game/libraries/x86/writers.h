// The Writers of the common instructions.
#pragma once

#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

struct Instruction;

// Each gives null for an instruction that is not of its kind.
Writer integerWriter(const Instruction& instruction);
Writer writerWithoutFlags(const Instruction& instruction);
Writer jumpWriter(const Instruction& instruction);
Writer x87Writer(const Instruction& instruction);
Writer sseWriter(const Instruction& instruction);

void writeMove(Translator& out, const Decoded& in);
void writeJump(Translator& out, const Decoded& in);

}  // namespace fl::x86
