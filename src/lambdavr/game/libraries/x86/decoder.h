// From an instruction's bytes to what is needed to translate it.
#pragma once

#include <string>

#include "lambdavr/game/libraries/x86/op.h"

namespace fl::x86 {

class Translator;
struct Decoded;

// Writes one of the common instructions as the host's code. The others are steps, which that code calls.
using Writer = void (*)(Translator& out, const Decoded& in);

// An operand. Its address or value is in the Op.
struct Place {
    enum class Kind : uint8_t { Register, XmmRegister, Memory, Immediate } kind = Kind::Immediate;
    uint8_t bytes = 4;
    uint8_t number = 0;  // As in the Op.
    bool isInteger = false;
};

struct Decoded {
    enum class Flow {
        Onward,     // The next instruction may follow.
        Nothing,    // It has no effect.
        Jump,       // Always to op.immediate.
        Call,       // Of op.immediate.
        Elsewhere,  // A return, or an indirect jump or call.
    };

    bool canRun() const { return write || op.step; }

    Op op;
    Writer write = nullptr;
    Writer writeWithoutFlags = nullptr;  // For a common step, where nothing reads its flags.
    Place to, from;                      // The first two operands. For x87, `to` is any in memory.
    int condition = 0;
    Address next = 0;  // Of the instruction after this one.
    Flow flow = Flow::Onward;

    // What it does with the arithmetic flags. A call or a return hands them to code that we do not see.
    enum class FlagUse { None, Reads, Replaces, HandsOn } flagUse = FlagUse::None;
    bool flagsAreRead = true;  // Those that it leaves.
};

// Reads at most `size` bytes.
Decoded decode(Address address, uint32_t size);

// What an instruction that we cannot run does, as the end of "the game's code ..".
std::string describeRefusal(Address address, uint32_t size);

}  // namespace fl::x86
