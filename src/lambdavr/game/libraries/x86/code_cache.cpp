#include "lambdavr/game/libraries/x86/code_cache.h"

#include "lambdavr/game/libraries/x86/decoder.h"
#include "lambdavr/game/libraries/x86/fusion.h"
#include "lambdavr/game/libraries/x86/jumps.h"

namespace fl::x86 {
namespace {

// Some four times all the code of a large debug build. Only what is used takes memory.
constexpr size_t kMostOps = 3 << 20;
constexpr int kLongestRun = 96;

}  // namespace

CodeCache::CodeCache(Core& core) : core_(core) {
    ops_.reserve(kMostOps);
    core.ops = ops_.data();
    // An empty slot holds an address that belongs in another.
    core.targetFor(0).address = 1;
    // And no call has been made but one that returns to 0.
    ops_.assign(2, {.handler = jump});
    core.calls.fill(ops_.data());
}

void CodeCache::add(std::string name, Address base, Address start, uint32_t size) {
    ranges_.push_back({std::move(name), base, start, size});
}

std::string CodeCache::describe(Address address) const {
    const Range* range = rangeOf(address);
    if (!range) return format("{:#x}", address);
    return format("{}+{:#x}", range->name, address - range->base);
}

void CodeCache::refuseJump(Address address) const {
    fail("The game's code jumped to {:#x}, where there is no code, perhaps from {}.", address, describe(load(core_[kEsp])));
}

const CodeCache::Range* CodeCache::rangeOf(Address address) const {
    for (const Range& range : ranges_) {
        if (address - range.start < range.size) return &range;
    }
    return nullptr;
}

uint32_t CodeCache::findSlowly(Address address) {
    auto known = starts_.find(address);
    if (known == starts_.end()) known = starts_.emplace(address, translate(address)).first;
    core_.targetFor(address) = {address, known->second};
    return known->second;
}

// A run goes on past calls and conditional jumps, and through direct ones. It ends before an instruction that we cannot
// run, which is thus refused only if it is reached.
uint32_t CodeCache::translate(Address start) {
    if (ops_.size() + kLongestRun >= kMostOps) fail("The game's code is too large to run.");
    const size_t first = ops_.size();
    Address address = start;
    bool ended = false;
    for (int count = 0; count < kLongestRun && !ended; ++count) {
        const Range* range = rangeOf(address);
        if (!range && count == 0) refuseJump(address);
        if (!range) break;
        const uint32_t size = range->start + range->size - address;
        const auto [op, flow] = decode(address, size);
        if (flow == Decoded::Flow::Nothing) {
            address = op.next;
        } else if (!op.handler) {
            if (count == 0)
                fail("The game's code {} at {}.", describeRefusal(address, size), describe(address));
            break;
        } else if (flow == Decoded::Flow::Jump) {
            address = op.immediate;
            if (address == start || (ops_.size() > first && starts_.contains(address))) break;
        } else {
            ops_.push_back(op);
            address = op.next;
            ended = flow == Decoded::Flow::Elsewhere;
        }
    }
    if (!ended) ops_.push_back({.handler = jump, .immediate = address});
    fuse(std::span(ops_).subspan(first));
    return static_cast<uint32_t>(first);
}

}  // namespace fl::x86
