#include "lambdavr/game/libraries/x86/machine.h"

#include "lambdavr/game/libraries/x86/code_cache.h"
#include "lambdavr/game/libraries/x86/faults.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kStackBytes = 8 << 20;
constexpr uint32_t kMostHostFunctions = 0x4000;
constexpr uint32_t kEntrySize = 4;
constexpr int kDeepestNesting = 200;

// The library has unwound its stack past our call of it, by an exception or longjmp.
struct Abandoned {};

}  // namespace

struct Machine::State {
    struct Exposed {
        std::string name;
        HostFunction function;
    };

    // Runs until the return to the first of `entries`. `top` is esp before the arguments were pushed.
    void run(Address top);
    void runHostFunction(const Exposed& exposed);
    [[noreturn]] void failAt(const FaultScope& fault) const;

    Core core;
    Cpu& cpu = core.cpu;
    CodeCache code{core};
    Pages stack{kStackBytes};
    Pages entries{size_t{kMostHostFunctions} * kEntrySize};  // Only their addresses matter.
    std::vector<std::unique_ptr<Exposed>> functions{1};
    const Exposed* running = nullptr;
    bool isLimited = false;
    int depth = 0;
};

void Machine::State::run(Address top) {
    while (true) {
        const uint32_t unlinked = std::exchange(core.unlinked, 0);
        if (isLimited && --core.jumpsLeft < 0)
            fail("the game's code runs on and on near {}", code.describe(cpu.eip));
        if (!entries.contains(cpu.eip)) {
            code.run(unlinked);
            continue;
        }
        if (cpu[kEsp] > top && depth > 1) throw Abandoned();
        const uint32_t index = (cpu.eip - entries.address()) / kEntrySize;
        if (index == 0) return;
        if (index >= functions.size()) code.refuseJump(cpu.eip);
        runHostFunction(*functions[index]);
    }
}

void Machine::State::runHostFunction(const Exposed& exposed) {
    cpu.eip = cpu.pop();
    Call call(cpu);
    running = &exposed;
    try {
        exposed.function(call);
    } catch (const std::bad_alloc&) {
        fail("the game's code has run out of memory in {}", exposed.name);
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the library goes on from its new place.
    }
    running = nullptr;
}

void Machine::State::failAt(const FaultScope& fault) const {
    const uintptr_t address = fault.address;
    const std::string place = code.describe(cpu.eip);
    if (const char* what = fault.trapped) fail("the game's code {} near {}", what, place);
    if (running) fail("the game's code gave {} the bad address {:#x} at {}", running->name, address, place);
    if (stack.address() - address <= Pages::kAlignment)
        fail("the game's code ran out of stack near {}", place);
    fail("the game's code used the bad address {:#x} near {}", address, place);
}

Machine::Machine() : state_(std::make_unique<State>()) {
    FaultScope::installHandler();
    state_->cpu[kEsp] = state_->stack.address() + kStackBytes - 256;
}

Machine::~Machine() = default;

Machine::Returned Machine::callWith(Address function, std::span<const uint32_t> words, uint32_t ecx) {
    State& state = *state_;
    Cpu& cpu = state.cpu;
    if (state.depth == kDeepestNesting) fail("the game's code and the engine call each other without end");

    // What the caller may count on, whether or not the function keeps the rules.
    const auto registers = cpu.registers;
    const Address eip = cpu.eip;
    const uint32_t fpuTop = cpu.fpu.top;
    const State::Exposed* const running = std::exchange(state.running, nullptr);
    const auto restore = [&] {
        cpu.registers = registers;
        cpu.eip = eip;
        cpu.fpu.top = fpuTop;
        cpu.backwards = false;
        state.running = running;
        --state.depth;
    };

    ++state.depth;
    try {
        FaultScope faults;
        if (sigsetjmp(faults.landing, 0) != 0) state.failAt(faults);
        // GCC's code takes the arguments to be aligned.
        cpu[kEsp] = (registers[kEsp] - static_cast<uint32_t>(words.size_bytes())) & ~15U;
        for (uint32_t i = 0; i < words.size(); ++i) store(cpu[kEsp] + 4 * i, words[i]);
        cpu.push(state.entries.address());
        cpu[kEcx] = ecx;
        cpu.eip = function;
        state.run(registers[kEsp]);
    } catch (const Abandoned&) {
        --state.depth;
        throw;
    } catch (...) {
        restore();
        throw;
    }
    const Returned returned{uint64_t{cpu[kEdx]} << 32 | cpu[kEax], cpu.fpu[0]};
    restore();
    return returned;
}

Address Machine::expose(std::string name, HostFunction function) {
    auto& functions = state_->functions;
    if (functions.size() == kMostHostFunctions) fail("the game's code asks for too many functions");
    functions.push_back(
        std::make_unique<State::Exposed>(State::Exposed{std::move(name), std::move(function)}));
    return state_->entries.address() + static_cast<uint32_t>(functions.size() - 1) * kEntrySize;
}

void Machine::guard(const std::function<void()>& work) {
    FaultScope faults;
    if (sigsetjmp(faults.landing, 0) != 0)
        fail("the game's code gave us the bad address {:#x}", uintptr_t{faults.address});
    work();
}

void Machine::addCode(std::string name, Address base, Address start, uint32_t size) {
    state_->code.add(std::move(name), base, start, size);
}

bool Machine::isCode(Address address) const {
    return state_->code.contains(address);
}

std::string Machine::describe(Address address) const {
    return state_->code.describe(address);
}

void Machine::limitJumps(int count) {
    state_->code.countJumps();
    state_->isLimited = true;
    state_->core.jumpsLeft = count;
}

Cpu& Machine::cpu() {
    return state_->cpu;
}

const Pages& Machine::stack() const {
    return state_->stack;
}

}  // namespace fl::x86
