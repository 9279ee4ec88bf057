// From an instruction's bytes to its Op.
#pragma once

#include <optional>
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

    // What it does with the arithmetic flags. A call or a return hands them to code that we do not see.
    enum class FlagUse { None, Reads, Replaces, HandsOn } flagUse = FlagUse::None;
    // A cheaper way to the same result, but for the flags. It has no handler if there is no result.
    std::optional<Op> withoutFlags;
};

// Reads at most `size` bytes.
Decoded decode(Address address, uint32_t size);

// What an instruction that we cannot run does, as the end of "the game's code ..".
std::string describeRefusal(Address address, uint32_t size);

}  // namespace fl::x86
