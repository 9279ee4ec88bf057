// The handlers of jumps, calls and returns.
#pragma once

#include "lambdavr/game/libraries/x86/integer_steps.h"

namespace fl::x86 {

inline int jump(Core& cpu, const Op* op, int jumpsLeft) {
    cpu.eip = op->immediate;
    if (op->link == 0 || --jumpsLeft == 0) [[unlikely]] {
        cpu.unlinked = op;
        return jumpsLeft;
    }
    op = reinterpret_cast<const Op*>(reinterpret_cast<const char*>(op) + op->link);
    return op->handler(cpu, op, jumpsLeft);
}

inline int jumpTo(Core& cpu, Address address, int jumpsLeft) {
    cpu.eip = address;
    const Core::Target target = cpu.targetFor(address);
    if (target.address != address || --jumpsLeft == 0) return jumpsLeft;
    const Op* op = cpu.ops + target.op;
    return op->handler(cpu, op, jumpsLeft);
}

template <int Code>
[[gnu::flatten]] int jumpIf(Core& cpu, const Op* op, int jumpsLeft) {
    if (holds<Code>(cpu.flags)) return jump(cpu, op, jumpsLeft);
    return op[1].handler(cpu, op + 1, jumpsLeft);
}

inline void pushReturn(Core& cpu, const Op* op) {
    cpu.callAt(cpu[kEsp] - 4) = op;
    cpu.push(op->next);
}

[[gnu::flatten]] inline int call(Core& cpu, const Op* op, int jumpsLeft) {
    pushReturn(cpu, op);
    return jump(cpu, op, jumpsLeft);
}

template <typename From, bool IsCall>
[[gnu::flatten]] int jumpIndirectly(Core& cpu, const Op* op, int jumpsLeft) {
    const auto target = From::template get<Address>(cpu, *op);
    if (IsCall) pushReturn(cpu, op);
    return jumpTo(cpu, target, jumpsLeft);
}

[[gnu::flatten]] inline int returnToCaller(Core& cpu, const Op* op, int jumpsLeft) {
    const Address top = cpu[kEsp];
    cpu[kEsp] = top + 4 + op->immediate;
    const Address address = cpu.eip = load(top);
    op = cpu.callAt(top);
    if (op->next != address || jumpsLeft == 1) [[unlikely]]
        return jumpTo(cpu, address, jumpsLeft);
    return op[1].handler(cpu, op + 1, jumpsLeft - 1);
}

}  // namespace fl::x86
