// The work of the idioms in idioms.h.
#pragma once

#include "lambdavr/game/libraries/x86/integer_steps.h"

namespace fl::x86 {

// push ebp; mov ebp, esp; sub esp, immediate; push ebx; push esi; push edi. Nothing reads its flags.
inline void enterDebugFrame(Cpu& cpu, const Op& op) {
    const Address frame = cpu[kEsp] - 4, top = frame - op.immediate - 12;
    store(frame, cpu[kEbp]);
    store(top, cpu[kEdi]);
    store(top + 4, cpu[kEsi]);
    store(top + 8, cpu[kEbx]);
    cpu[kEbp] = frame;
    cpu[kEsp] = top;
}

// lea edi, [ebp + displacement]; mov ecx, immediate; mov eax, 0xcccccccc; rep stosd
inline void fillLocals(Cpu& cpu, const Op& op) {
    constexpr uint32_t kFiller = 0xcccccccc;
    Address next = cpu[kEbp] + op.displacement;
    uint32_t left = op.immediate;
    for (; left >= 4; left -= 4, next += 16) store(next, std::array{kFiller, kFiller, kFiller, kFiller});
    for (; left > 0; --left, next += 4) store(next, kFiller);
    cpu[kEax] = kFiller;
    cpu[kEcx] = 0;
    cpu[kEdi] = next;
}

// pop edi; pop esi; pop ebx; a check of esp; mov esp, ebp; pop ebp
inline void leaveDebugFrame(Cpu& cpu, const Op& op) {
    const Address top = cpu[kEsp];
    cpu[kEdi] = load(top);
    cpu[kEsi] = load(top + 4);
    cpu[kEbx] = load(top + 8);
    leave(cpu, op);
}

}  // namespace fl::x86
