#include "lambdavr/game/libraries/x86/code_cache.h"

#include <utility>

#include <sys/mman.h>

#include "lambdavr/game/libraries/x86/idioms.h"
#include "lambdavr/game/libraries/x86/translator.h"
#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

// Several times all the code of a large debug build, and within an arm64 jump's reach. Only what is used
// takes memory.
constexpr size_t kCodeBytes = 96 << 20;
constexpr int kLongestRun = 96;
constexpr size_t kMostBytesOfARun = 64 << 10;

uint8_t* mapCode() {
    void* const room =
        mmap(nullptr, kCodeBytes, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) fail("there is no memory for the game's code: {}", systemErrorText());
    return static_cast<uint8_t*>(room);
}

// C runtimes do pass flags to functions and back, but never those of a change of esp.
void dropUnreadFlags(std::span<Decoded> instructions) {
    using enum Decoded::FlagUse;
    Decoded::FlagUse nextUse = Reads;
    for (size_t i = instructions.size(); i-- > 0;) {
        Decoded& each = instructions[i];
        const bool movesEsp =
            Translator::roomFor(each.to, Word::None) == Word::Esp && each.from.kind == Place::Kind::Immediate;
        each.flagsAreRead = nextUse != Replaces && !(nextUse == HandsOn && movesEsp);
        if (!each.flagsAreRead && each.writeWithoutFlags) each.write = each.writeWithoutFlags;
        if (each.flagUse != None) nextUse = each.flagUse;
    }
}

}  // namespace

CodeCache::CodeCache(Core& core) : core_(core), code_(mapCode()) {
    Translator out(code_, gates_, steps_);
    gates_ = out.writeGates();
    end_ = out.finish();
    // An empty slot holds an address that belongs in another.
    core.targetFor(0).address = 1;
}

CodeCache::~CodeCache() {
    munmap(code_, kCodeBytes);
}

void CodeCache::countJumps() {
    FL_ASSERT(starts_.empty() || countsJumps_);
    countsJumps_ = true;
}

void CodeCache::run(uint32_t unlinked) {
    core_.start = find(core_.cpu.eip);
    if (unlinked != 0) {
        Assembler link(code_ + unlinked);
        link.jump(core_.start);
        link.finish();
    }
    gates_.enter(core_);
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
         describe(load(core_.cpu[kEsp])));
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
    if (decoded.flow != Decoded::Flow::Call) return decoded;
    Address function = decoded.op.immediate;
    constexpr uint8_t kJump = 0xe9;  // Incremental linking puts one before each function.
    if (bytesFrom(function) >= 5 && load<uint8_t>(function) == kJump) function += 5 + load(function + 1);
    return replaceCall(function, bytesFrom(function), decoded.next).value_or(decoded);
}

const uint8_t* CodeCache::find(Address address) {
    Core::Target& target = core_.targetFor(address);
    if (target.address == address) return target.code;
    auto known = starts_.find(address);
    if (known == starts_.end()) known = starts_.emplace(address, translate(address)).first;
    target = {address, known->second};
    return target.code;
}

// A run goes on past conditional jumps, and through direct jumps. It ends before an instruction that we
// cannot run, which is thus refused only if it is reached.
std::vector<Decoded> CodeCache::decodeRun(Address start) const {
    std::vector<Decoded> instructions;
    Address address = start;
    for (int count = 0; count < kLongestRun; ++count) {
        if (!contains(address) && count == 0) refuseJump(address);
        if (!contains(address)) break;
        const Decoded next = decodeAt(address);
        if (next.flow == Decoded::Flow::Nothing) {
            address = next.next;
        } else if (!next.canRun()) {
            if (count > 0) break;
            fail("the game's code {} at {}", describeRefusal(address, bytesFrom(address)), describe(address));
        } else if (next.flow == Decoded::Flow::Jump) {
            address = next.op.immediate;
            if (address == start || (!instructions.empty() && starts_.contains(address))) break;
        } else {
            instructions.push_back(next);
            if (next.flow != Decoded::Flow::Onward) return instructions;
            address = next.next;
        }
    }
    instructions.push_back(
        {.op = {.immediate = address}, .write = writeJump, .flagUse = Decoded::FlagUse::Reads});
    return instructions;
}

const uint8_t* CodeCache::translate(Address start) {
    if (end_ + kMostBytesOfARun > code_ + kCodeBytes) fail("the game's code is too large to run");
    std::vector<Decoded> instructions = decodeRun(start);
    dropUnreadFlags(instructions);
    Translator out(end_, gates_, steps_);
    out.writeRun(start, instructions, countsJumps_);
    core_.steps = steps_.data();
    return std::exchange(end_, out.finish());
}

}  // namespace fl::x86
