// Structured exceptions, and the C++ ones that Microsoft's runtime DLLs build on them. A handler that takes
// an exception never returns: the machine notices, and drops our frames.
#include <algorithm>

#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kCppException = 0xe06d7363, kCppMagic = 0x19930520, kUnwinding = 2;
constexpr uint32_t kEndOfChain = UINT32_MAX, kContextSize = 716;
constexpr int kContinueExecution = 0, kContinueSearch = 1;

struct Record {
    uint32_t code = 0, flags = 0;
    Address nested = 0, place = 0;
    uint32_t count = 0;
    std::array<uint32_t, 15> parameters{};  // For C++: a magic number, the object, and its ThrowInfo.
};

// The compiler's tables.
struct FunctionInfo {
    uint32_t magic;
    int32_t stateCount;
    Address cleanups;
    uint32_t tryCount;
    Address tries;
};

struct Cleanup {
    int32_t nextState;
    Address action;
};

struct Try {
    int32_t firstState, lastState, lastCatchState;
    uint32_t catchCount;
    Address catches;
};

struct Catch {
    uint32_t adjectives;
    Address type;
    uint32_t objectOffset;
    Address code;
};

struct ThrowInfo {
    uint32_t attributes;
    Address destructor, unused, types;
};

struct BaseOffset {
    Address apply(Address object) const {
        if (table < 0) return object + member;
        return object + table + load(load(object + table) + entry) + member;
    }

    uint32_t member;
    int32_t table;  // Negative unless the base is virtual.
    uint32_t entry;
};

struct ThrownType {
    uint32_t properties;
    Address type;
    BaseOffset offset;
    uint32_t size;
    Address copy;
};

bool sameType(Address a, Address b) {
    return a == b || std::strcmp(at<char>(a + 8), at<char>(b + 8)) == 0;
}

class Exceptions {
public:
    explicit Exceptions(Process& process)
        : machine_(process.machine),
          cpu_(machine_.cpu()),
          passOn_(machine_.expose("a handler", adapt([] { return kContinueSearch; }))) {}

    void raise(const Record& given) {
        const Address top = cpu_[kEsp], chain = load(cpu_[kSegment]);
        const Address record = place(given);
        // Windows puts a link of its own on the chain, which static runtimes take off again as they catch.
        cpu_.push(std::array{chain, passOn_});
        store(cpu_[kSegment], cpu_[kEsp]);
        Address frame = chain;
        while (frame != kEndOfChain && callHandler(frame, record) != kContinueExecution) frame = load(frame);
        store(cpu_[kSegment], chain);
        cpu_[kEsp] = top;

        constexpr uint32_t kNameThread = 0x406d1388;
        if (frame != kEndOfChain || given.code == kNameThread) return;
        if (given.code != kCppException)
            fail("the game's code raised exception {:#x} at {}", given.code, machine_.describe(given.place));
        const auto type = load<ThrownType>(load(load<ThrowInfo>(given.parameters[2]).types + 4)).type;
        fail("the game's code threw an exception that it did not catch ({})", readText<char>(type + 8));
    }

    void unwind(Address target, Address given) {
        const Address top = cpu_[kEsp];
        Record copy = given ? load<Record>(given) : Record{0xc0000027};
        copy.flags |= kUnwinding;
        const Address record = place(copy);
        for (Address frame = 0; (frame = load(cpu_[kSegment])) != target && frame != kEndOfChain;) {
            callHandler(frame, record);
            store(cpu_[kSegment], load(frame));
        }
        cpu_[kEsp] = top;
    }

    void throwObject(Address object, Address info) {
        if (info == 0 && !caught_.empty())
            std::tie(object, info) = std::pair(caught_.back().object, caught_.back().info);
        if (info == 0) fail("the game's code threw again what it had not caught");
        raise({kCppException, 1, 0, cpu_.eip, 3, {kCppMagic, object, info}});
    }

    // A frame is the chain's link, the handler and the function's state. Before it is its esp, after it its
    // ebp.
    int handleFrame(Address record, Address frame) {
        const auto function = load<FunctionInfo>(cpu_[kEax]);
        const auto exception = load<Record>(record);
        if (exception.flags & kUnwinding) cleanUp(function, frame, -1);
        if (exception.flags & kUnwinding || exception.code != kCppException) return kContinueSearch;

        const Address object = exception.parameters[1], info = exception.parameters[2];
        const auto state = load<int32_t>(frame + 8);
        for (uint32_t i = 0; i < function.tryCount; ++i) {
            const auto block = load<Try>(function.tries + i * uint32_t{sizeof(Try)});
            if (state < block.firstState || state > block.lastState) continue;
            for (uint32_t j = 0; j < block.catchCount; ++j) {
                const auto clause = load<Catch>(block.catches + j * uint32_t{sizeof(Catch)});
                if (!bind(clause, object, info, frame + 12 + clause.objectOffset)) continue;
                unwind(frame, record);
                cleanUp(function, frame, block.firstState);
                store(frame + 8, block.lastState + 1);
                runCatch(clause, {object, info, cpu_[kEsp], frame, block, espAfter(frame, block)});
                return 0;
            }
        }
        return kContinueSearch;
    }

private:
    struct Caught {
        Address object, info, esp, frame;
        Try block;
        Address espAfter;
    };

    // Onto the stack, with room for a context after it.
    Address place(const Record& record) {
        cpu_[kEsp] -= kContextSize;
        std::memset(at(cpu_[kEsp]), 0, kContextSize);
        cpu_.push(record);
        return cpu_[kEsp];
    }

    int callHandler(Address frame, Address record) {
        const Address context = record + sizeof(Record);
        return machine_.call<int>(load(frame + 4), record, frame, context, context + kContextSize - 4);
    }

    Address callInFrame(Address code, Address frame) {
        const uint32_t ebp = std::exchange(cpu_[kEbp], frame + 12);
        const auto result = machine_.call<Address>(code);
        cpu_[kEbp] = ebp;
        return result;
    }

    void cleanUp(const FunctionInfo& function, Address frame, int32_t targetState) {
        for (int32_t state = 0;
             (state = load<int32_t>(frame + 8)) > targetState && state < function.stateCount;) {
            const auto cleanup = load<Cleanup>(function.cleanups + 8 * static_cast<uint32_t>(state));
            store(frame + 8, std::min(cleanup.nextState, state - 1));
            if (cleanup.action) callInFrame(cleanup.action, frame);
        }
    }

    // Fills the clause's variable, if it takes the object.
    bool bind(const Catch& clause, Address object, Address info, Address variable) {
        if (clause.type == 0 || load<char>(clause.type + 8) == 0) return true;
        const Address types = load<ThrowInfo>(info).types;
        for (uint32_t i = 0; i < load(types); ++i) {
            const auto thrown = load<ThrownType>(load(types + 4 + 4 * i));
            if (!sameType(thrown.type, clause.type)) continue;
            const bool byReference = clause.adjectives & 8, simple = thrown.properties & 1;
            if (clause.objectOffset == 0) return true;
            if (byReference) {
                store(variable, simple ? object : thrown.offset.apply(object));
            } else if (thrown.copy) {
                machine_.callMethod(thrown.copy, variable, thrown.offset.apply(object), 1);
            } else {
                std::memmove(at(variable), at(simple ? object : thrown.offset.apply(object)), thrown.size);
                if (simple && thrown.size == 4 && load(variable))
                    store(variable, thrown.offset.apply(load(variable)));
            }
            return true;
        }
        return false;
    }

    // A running catch has put its own esp in the frame, which holds only for the try blocks within it.
    Address espAfter(Address frame, const Try& block) const {
        for (const Caught& running : caught_) {
            const bool within =
                block.firstState > running.block.lastState && block.lastState <= running.block.lastCatchState;
            if (running.frame == frame && !within) return running.espAfter;
        }
        return load(frame - 4);
    }

    void runCatch(const Catch& clause, const Caught& caught) {
        const Address frame = caught.frame, esp = caught.espAfter;
        caught_.push_back(caught);
        const Address continuation = callInFrame(clause.code, frame);
        store(frame - 4, esp);
        // This catch is over, and so are those that it was thrown out of.
        while (!caught_.empty() && caught_.back().esp < esp) {
            const Caught over = caught_.back();
            caught_.pop_back();
            const Address destructor = load<ThrowInfo>(over.info).destructor;
            if (destructor && std::ranges::count(caught_, over.object, &Caught::object) == 0)
                machine_.callMethod(destructor, over.object);
        }
        cpu_[kEsp] = esp;
        cpu_[kEbp] = frame + 12;
        cpu_.eip = continuation;
    }

    Machine& machine_;
    Cpu& cpu_;
    Address passOn_;
    std::vector<Caught> caught_;
};

// dynamic_cast, by the list of all bases that the whole object's table leads to.
Address castObject(Address object, uint32_t tableOffset, Address, Address wanted, int) {
    if (object == 0) return 0;
    const Address locator = load(load(object + tableOffset) - 4), hierarchy = load(locator + 16);
    const Address whole = object + tableOffset - load(locator + 4);
    for (uint32_t i = 0; i < load(hierarchy + 8); ++i) {
        const Address base = load(load(hierarchy + 12) + 4 * i);
        if (sameType(load(base), wanted)) return load<BaseOffset>(base + 8).apply(whole);
    }
    return 0;
}

}  // namespace

void defineWindowsExceptions(Process& process) {
    auto& exceptions = process.keep<Exceptions>(process);
    process.defineStdcall("RaiseException", [&exceptions](uint32_t code, uint32_t flags, uint32_t count,
                                                          Address parameters, Call& call) {
        Record record{code, flags & 1, 0, call.cpu().eip, parameters ? std::min(count, 15U) : 0};
        for (uint32_t i = 0; i < record.count; ++i) record.parameters[i] = load(parameters + 4 * i);
        exceptions.raise(record);
    });
    process.defineStdcall("RtlUnwind",
                          [&exceptions](Address frame, Address, Address record, uint32_t result) {
                              exceptions.unwind(frame, record);
                              return result;
                          });
    process.defineStdcall("_CxxThrowException", [&exceptions](Address object, Address info) {
        exceptions.throwObject(object, info);
    });
    process.define(
        "__CxxFrameHandler __CxxFrameHandler2 __CxxFrameHandler3",
        [&exceptions](Address record, Address frame) { return exceptions.handleFrame(record, frame); });
    process.defineConstant(kContinueSearch, "_except_handler3 _except_handler4_common");
    process.define("__RTDynamicCast", castObject);
    process.define("__RTtypeid", [](Address object) { return load(load(load(object) - 4) + 12); });
    process.defineConstant(0, "AddVectoredExceptionHandler/2 RemoveVectoredExceptionHandler/1");
}

}  // namespace fl::x86
