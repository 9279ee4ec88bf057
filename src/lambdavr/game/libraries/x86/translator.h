// Writes a run of decoded instructions as the host's code.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lambdavr/game/libraries/x86/assembler.h"
#include "lambdavr/game/libraries/x86/core.h"
#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

// A member of the Core.
constexpr Memory inCore(size_t offset) {
    return {Word::State, static_cast<uint32_t>(offset)};
}

class Translator : public Assembler {
public:
    // The steps that the code calls are added to `steps`.
    Translator(uint8_t* place, const Gates& gates, std::vector<Op>& steps)
        : Assembler(place), gates_(gates), steps_(steps) {}

    Gates writeGates();
    void writeRun(Address start, std::span<const Decoded> instructions, bool countsJumps);

    // The rest is for Writers, and is about the instruction being written. Any of it may use C.

    Memory address();
    // The library's register itself, if that is the whole operand, else `spare`.
    static Word roomFor(const Place& place, Word spare);
    // Extended to 32 bits, in `spare` if it needs a register.
    Value get(const Place& from, Word spare, bool isSigned = true);
    Word getWord(const Place& from, Word spare);
    void set(const Place& to, Value value);
    void push(Value value, int bytes = 4);

    // These do nothing if the flags go unread.
    void deferFlags(DeferredFlags::Source source, Value left, Value right);
    void deferFlagsOfReals();  // Of Vector::A against Vector::B.
    void deferFlagsByOne(DeferredFlags::Source source, Word result);
    // Gives the Condition that the host must test for it. It uses A and B too.
    int test(int condition);
    // The same for a step that leaves whether something holds in kScratch.
    int ask(const Op& op);

    void jumpTo(Address target);
    void jumpToIf(int condition, Address target);
    void jumpToA();

private:
    struct SideExit {
        Label label;
        Address target;
    };

    void countJump();
    void callStep(const Op& op);
    void setFlagSource(DeferredFlags::Source source);

    const Gates& gates_;
    std::vector<Op>& steps_;
    const Decoded* current_ = nullptr;
    std::vector<SideExit> sideExits_;
    // What this run has put into the deferred flags, since its last step.
    DeferredFlags::Source flagSource_{};
    bool isByOne_ = false;
};

}  // namespace fl::x86
