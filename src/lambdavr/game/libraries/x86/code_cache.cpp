#include "lambdavr/game/libraries/x86/code_cache.h"

#include "lambdavr/game/libraries/x86/fusion.h"
#include "lambdavr/game/libraries/x86/idioms.h"
#include "lambdavr/game/libraries/x86/jumps.h"

namespace fl::x86 {
namespace {

// Some four times all the code of a large debug build. Only what is used takes memory.
constexpr size_t kMostOps = 3 << 20;
constexpr int kLongestRun = 96;

// C runtimes do pass flags to functions and back, but never those of arithmetic on esp.
void dropUnreadFlags(std::span<Decoded> instructions) {
    using enum Decoded::FlagUse;
    Decoded::FlagUse nextUse = Reads;
    for (size_t i = instructions.size(); i-- > 0;) {
        Decoded& each = instructions[i];
        const bool onEsp = each.op.first == kEsp || each.op.second == kEsp;
        if (each.withoutFlags && (nextUse == Replaces || (nextUse == HandsOn && onEsp)))
            each.op = *each.withoutFlags;
        if (each.flagUse != None) nextUse = each.flagUse;
    }
}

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
    fail("the game's code jumped to {:#x}, where there is no code, perhaps from {}", address,
         describe(load(core_[kEsp])));
}

const CodeCache::Range* CodeCache::rangeOf(Address address) const {
    for (const Range& range : ranges_) {
        if (address - range.start < range.size) return &range;
    }
    return nullptr;
}

uint32_t CodeCache::bytesFrom(Address address) const {
    const Range* range = rangeOf(address);
    return range ? range->start + range->size - address : 0;
}

Decoded CodeCache::decodeAt(Address address) const {
    const Decoded decoded = decode(address, bytesFrom(address));
    if (decoded.op.handler != call) return decoded;
    Address function = decoded.op.immediate;
    constexpr uint8_t kJump = 0xe9;  // Incremental linking puts one before each function.
    if (bytesFrom(function) >= 5 && load<uint8_t>(function) == kJump) function += 5 + load(function + 1);
    return replaceCall(function, bytesFrom(function), decoded.op.next).value_or(decoded);
}

uint32_t CodeCache::findSlowly(Address address) {
    auto known = starts_.find(address);
    if (known == starts_.end()) known = starts_.emplace(address, translate(address)).first;
    core_.targetFor(address) = {address, known->second};
    return known->second;
}

// A run goes on past calls and conditional jumps, and through direct jumps. It ends before an instruction
// that we cannot run, which is thus refused only if it is reached.
std::vector<Decoded> CodeCache::decodeRun(Address start) const {
    std::vector<Decoded> instructions;
    Address address = start;
    for (int count = 0; count < kLongestRun; ++count) {
        if (!contains(address) && count == 0) refuseJump(address);
        if (!contains(address)) break;
        const Decoded next = decodeAt(address);
        if (next.flow == Decoded::Flow::Nothing) {
            address = next.op.next;
        } else if (!next.op.handler) {
            if (count > 0) break;
            fail("the game's code {} at {}", describeRefusal(address, bytesFrom(address)), describe(address));
        } else if (next.flow == Decoded::Flow::Jump) {
            address = next.op.immediate;
            if (address == start || (!instructions.empty() && starts_.contains(address))) break;
        } else {
            instructions.push_back(next);
            if (next.flow == Decoded::Flow::Elsewhere) return instructions;
            address = next.op.next;
        }
    }
    instructions.push_back(
        {.op = {.handler = jump, .immediate = address}, .flagUse = Decoded::FlagUse::Reads});
    return instructions;
}

uint32_t CodeCache::translate(Address start) {
    if (ops_.size() + kLongestRun >= kMostOps) fail("the game's code is too large to run");
    std::vector<Decoded> instructions = decodeRun(start);
    dropUnreadFlags(instructions);
    const size_t first = ops_.size();
    for (const Decoded& instruction : instructions) {
        if (instruction.op.handler) ops_.push_back(instruction.op);
    }
    fuse(std::span(ops_).subspan(first));
    return static_cast<uint32_t>(first);
}

}  // namespace fl::x86
