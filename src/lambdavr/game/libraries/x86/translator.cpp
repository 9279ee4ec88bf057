#include "lambdavr/game/libraries/x86/translator.h"

namespace fl::x86 {
namespace {

using enum Word;
using Source = DeferredFlags::Source;

constexpr Memory kEip = inCore(offsetof(Core, cpu.eip));
constexpr size_t kFlags = offsetof(Core, cpu.deferred);
constexpr size_t kReals = kFlags + offsetof(DeferredFlags, reals);
constexpr Memory kByOneResult = inCore(kFlags + offsetof(DeferredFlags, byOneResult));

constexpr Memory homeOf(size_t name) {
    return inCore(offsetof(Core, cpu.registers) + 4 * name);
}

// Those that translated code keeps in the host's registers.
void forEachKept(const auto& work) {
    for (int name = kEax; name <= kEdi; ++name) work(static_cast<Word>(name), homeOf(name));
    work(Left, inCore(kFlags + offsetof(DeferredFlags, left)));
    work(Right, inCore(kFlags + offsetof(DeferredFlags, right)));
    work(Top, inCore(offsetof(Core, cpu.fpu.top)));
}

void runStep(Core& core, uint32_t number) {
    const Op& op = core.steps[number];
    op.step(core.cpu, op);
}

void testFlags(Cpu& cpu, const Op& op) {
    cpu[kScratch] = cpu.flags().hold(static_cast<int>(op.immediate));
}

}  // namespace

Gates Translator::writeGates() {
    const auto storeAll = [&] { forEachKept([&](Word word, Memory home) { store(home, word); }); };
    const auto loadAll = [&] { forEachKept([&](Word word, Memory home) { load(word, home); }); };
    Gates gates;

    gates.leave = here();
    storeAll();
    endFunction();

    gates.enter = std::bit_cast<decltype(gates.enter)>(here());
    beginFunction();
    loadAll();
    jump(inCore(offsetof(Core, start)));

    gates.step = here();
    storeAll();
    callFunction(reinterpret_cast<const void*>(runStep));
    loadAll();
    endSubroutine();
    return gates;
}

void Translator::writeRun(Address start, std::span<const Decoded> instructions, bool countsJumps) {
    store(kEip, start);
    if (countsJumps) countJump();
    for (const Decoded& instruction : instructions) {
        current_ = &instruction;
        if (instruction.write) {
            instruction.write(*this, instruction);
        } else {
            callStep(instruction.op);
        }
    }
    for (const SideExit& exit : sideExits_) {
        bind(exit.label);
        jumpTo(exit.target);
    }
}

void Translator::countJump() {
    constexpr Memory kJumpsLeft = inCore(offsetof(Core, jumpsLeft));
    load(A, kJumpsLeft);
    calculate(Arithmetic::Subtract, A, A, 1U);
    store(kJumpsLeft, A);
    compare(A, 0U);
    const Label onward = newLabel();
    jumpIf(kLess + 1, onward);
    jump(gates_.leave);
    bind(onward);
}

Memory Translator::address() {
    const auto wordOf = [&](uint8_t name) {
        if (name == kSegment) load(C, homeOf(kSegment));
        return name == kSegment ? C : name == kZero ? None : static_cast<Word>(name);
    };
    const Op& op = current_->op;
    return {wordOf(op.base), op.displacement, wordOf(op.index), op.shift};
}

Word Translator::roomFor(const Place& place, Word spare) {
    const bool isWhole = place.kind == Place::Kind::Register && place.bytes == 4 && place.number <= kEdi;
    return isWhole ? static_cast<Word>(place.number) : spare;
}

Value Translator::get(const Place& from, Word spare, bool isSigned) {
    if (from.kind == Place::Kind::Immediate) {
        const int unused = 32 - 8 * current_->to.bytes;
        return static_cast<uint32_t>(asSigned(current_->op.immediate << unused) >> unused);
    }
    if (from.kind == Place::Kind::Memory) {
        load(spare, address(), from.bytes, isSigned);
        return spare;
    }
    if (from.number == kZero) return 0U;
    const auto whole = static_cast<Word>(from.number & 7);
    if (from.bytes == 4) return whole;
    const bool isHigh = from.number & kHighByte;
    if (isHigh) calculate(Arithmetic::Shr, spare, whole, 8U);
    extend(spare, isHigh ? spare : whole, from.bytes, isSigned);
    return spare;
}

Word Translator::getWord(const Place& from, Word spare) {
    const Value value = get(from, spare);
    if (!value.isConstant()) return value.word;
    move(spare, value);
    return spare;
}

void Translator::set(const Place& to, Value value) {
    if (to.kind == Place::Kind::Memory) return store(address(), value, to.bytes);
    if (to.number == kScratch) return;
    const auto whole = static_cast<Word>(to.number & 7);
    if (to.bytes == 4) return move(whole, value);
    const uint32_t shift = to.number & kHighByte ? 8 : 0, mask = (1U << 8 * to.bytes) - 1;
    if (value.isConstant()) {
        value = (value.constant & mask) << shift;
    } else {
        extend(C, value.word, to.bytes, false);
        if (shift != 0) calculate(Arithmetic::Shl, C, C, shift);
        value = C;
    }
    calculate(Arithmetic::And, whole, whole, ~(mask << shift));
    calculate(Arithmetic::Or, whole, whole, value);
}

void Translator::push(Value value, int bytes) {
    if (value.word == Esp) {
        move(C, Esp);
        value = C;
    }
    calculate(Arithmetic::Subtract, Esp, Esp, static_cast<uint32_t>(bytes));
    store({Esp}, value, bytes);
}

// One store clears `thenByOne` too.
void Translator::setFlagSource(Source source) {
    static_assert(offsetof(DeferredFlags, source) == 0 && offsetof(DeferredFlags, thenByOne) == 1);
    if (source != flagSource_ || isByOne_) store(inCore(kFlags), static_cast<uint32_t>(source), 2);
    flagSource_ = source;
    isByOne_ = false;
}

void Translator::deferFlags(Source source, Value left, Value right) {
    if (!current_->flagsAreRead) return;
    move(Left, left);
    move(Right, right);
    setFlagSource(source);
}

void Translator::deferFlagsOfReals() {
    if (!current_->flagsAreRead) return;
    store(inCore(kReals), Vector::A, 8);
    store(inCore(kReals + 8), Vector::B, 8);
    setFlagSource(Source::Reals);
}

void Translator::deferFlagsByOne(Source source, Word result) {
    if (!current_->flagsAreRead) return;
    store(kByOneResult, result);
    store(inCore(kFlags + offsetof(DeferredFlags, thenByOne)), static_cast<uint32_t>(source), 1);
    isByOne_ = true;
}

// Where this run has the operands at hand, the host compares them again.
int Translator::test(int condition) {
    const int kind = condition & ~1;
    const bool isOfResult = kind == kEqual || kind == kSign;
    // Extending narrow operands by their signs has kept their order, signed or not.
    const bool isOfOrder = kind != kOverflow && kind != kSign && kind != kParity;
    if (isByOne_) {
        if (isOfResult) {
            load(A, kByOneResult);
            compare(A, 0U);
            return condition;
        }
    } else if (flagSource_ == Source::Reals) {
        if (kind == kBelow || kind == kEqual || kind == kNotAbove || kind == kParity) {
            load(Vector::A, inCore(kReals), 8);
            load(Vector::B, inCore(kReals + 8), 8);
            return compare(Vector::A, Vector::B, condition);
        }
    } else if (flagSource_ == Source::Subtract32 && kind == kParity) {
        calculate(Arithmetic::Subtract, A, Left, Right);
        for (const uint32_t half : {4, 2, 1}) {
            calculate(Arithmetic::Shr, B, A, half);
            calculate(Arithmetic::Xor, A, A, B);
        }
        calculate(Arithmetic::And, A, A, 1U);
        compare(A, 0U);
        return kEqual + (condition & 1);
    } else if (flagSource_ == Source::Subtract32 || (flagSource_ >= Source::Subtract8 && isOfOrder)) {
        compare(Left, Right);
        return condition;
    } else if (flagSource_ == Source::Add32 && isOfResult) {
        calculate(Arithmetic::Add, A, Left, Right);
        compare(A, 0U);
        return condition;
    }
    return ask({.step = testFlags, .immediate = static_cast<uint32_t>(condition)});
}

int Translator::ask(const Op& op) {
    callStep(op);
    load(A, homeOf(kScratch));
    compare(A, 0U);
    return kEqual + 1;
}

void Translator::callStep(const Op& op) {
    move(A, static_cast<uint32_t>(steps_.size()));
    callSubroutine(gates_.step);
    steps_.push_back(op);
    flagSource_ = Source::None;
    isByOne_ = false;
}

// The CodeCache puts a jump over this, once it has been reached.
void Translator::jumpTo(Address target) {
    store(inCore(offsetof(Core, unlinked)), static_cast<uint32_t>(here() - gates_.leave));
    store(kEip, target);
    jump(gates_.leave);
}

void Translator::jumpToIf(int condition, Address target) {
    sideExits_.push_back({newLabel(), target});
    jumpIf(condition, sideExits_.back().label);
}

// As Core::targetFor().
void Translator::jumpToA() {
    using Target = Core::Target;
    static_assert(sizeof(Target) == 16);
    constexpr uint32_t kFirst = offsetof(Core, targets);
    calculate(Arithmetic::Shl, B, A, 4U);
    calculate(Arithmetic::Xor, B, B, A);
    calculate(Arithmetic::And, B, B, (Core::kTargets - 1) << 4);
    load(C, {Word::State, kFirst + offsetof(Target, address), B});
    compare(A, C);
    const Label unknown = newLabel();
    jumpIf(kEqual + 1, unknown);
    jump({Word::State, kFirst + offsetof(Target, code), B});
    bind(unknown);
    store(kEip, A);
    jump(gates_.leave);
}

}  // namespace fl::x86
