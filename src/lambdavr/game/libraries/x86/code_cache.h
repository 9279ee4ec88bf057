// The code that a machine may run, translated when it is first reached.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "lambdavr/game/libraries/x86/core.h"
#include "lambdavr/game/libraries/x86/decoder.h"

namespace fl::x86 {

class CodeCache {
public:
    explicit CodeCache(Core& core);
    CodeCache(const CodeCache&) = delete;
    ~CodeCache();

    void add(std::string name, Address base, Address start, uint32_t size);
    bool contains(Address address) const { return rangeOf(address) != nullptr; }
    std::string describe(Address address) const;
    [[noreturn]] void refuseJump(Address address) const;

    // Makes each run spend one of Core::jumpsLeft, and leave when there are none. It must come first.
    void countJumps();

    // Runs from eip until a jump to code that is not linked yet, or not ours. Throws an Error if there is no
    // instruction that we can run at eip. `unlinked` is the jump that led there, as in the Core.
    void run(uint32_t unlinked);

private:
    struct Range {
        std::string name;
        Address base;
        Address start;
        uint32_t size;
    };

    const Range* rangeOf(Address address) const;
    uint32_t bytesFrom(Address address) const;
    Decoded decodeAt(Address address) const;
    std::vector<Decoded> decodeRun(Address start) const;
    const uint8_t* find(Address address);
    const uint8_t* translate(Address start);

    Core& core_;
    std::vector<Range> ranges_;
    uint8_t* const code_;
    uint8_t* end_;
    Gates gates_;
    std::vector<Op> steps_;
    std::unordered_map<Address, const uint8_t*> starts_;
    bool countsJumps_ = false;
};

}  // namespace fl::x86
