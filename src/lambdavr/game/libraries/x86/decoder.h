// From an instruction's bytes to its Op.
#pragma once

#include <string>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

struct Decoded {
    enum class Flow {
        Onward,     // The next instruction may follow.
        Nothing,    // It has no effect, and needs no Op.
        Jump,       // Always to op.immediate.
        Elsewhere,  // A return, or an indirect jump.
    };

    Op op;  // Without a handler if we cannot run the instruction.
    Flow flow = Flow::Onward;
};

// Reads at most `size` bytes.
Decoded decode(Address address, uint32_t size);

// What an instruction that we cannot run does, as the end of "The game's code ...".
std::string describeRefusal(Address address, uint32_t size);

}  // namespace fl::x86
