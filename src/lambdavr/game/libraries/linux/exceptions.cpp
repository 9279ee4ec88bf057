// C++ exceptions by the Itanium ABI, and the standard's classes of them. An exception's handle is its object.
#include <algorithm>

#include "lambdavr/game/libraries/linux/types.h"
#include "lambdavr/game/libraries/linux/unwinding.h"

namespace fl::x86 {
namespace {

class Exceptions {
public:
    Exceptions(Process& process, const Types& types) : process_(process), types_(types) {}

    void raise(Address object, Address type, Address destructor) {
        thrown_[object] = {type, destructor};
        resume(object);
    }

    // Goes on at the next function with something to do. That calls this again, unless it catches.
    void resume(Address object) {
        Thrown& thrown = find(object);
        Cpu& cpu = process_.machine.cpu();
        Frame caller;
        std::copy_n(cpu.registers.begin(), 8, caller.begin());
        caller.back() = cpu.eip;
        while (true) {
            const Frame frame = caller;
            const std::optional<Landing> landing = unwindFrame(process_.images.front(), caller);
            if (!landing)
                fail("the game's code threw an exception that it did not catch ({})",
                     std::string_view(at<char>(load(thrown.type + 4))));
            const int32_t selector = select(*landing, thrown, object);
            if (selector == 0 && !landing->cleansUp) continue;
            std::copy_n(frame.begin(), 8, cpu.registers.begin());
            cpu[kEsp] += landing->argumentBytes;
            cpu[kEax] = object;
            cpu[kEdx] = selector;
            cpu.eip = landing->pad;
            return;
        }
    }

    Address caughtPart(Address object) { return find(object).part; }

    Address beginCatch(Address object) {
        find(object).flying = false;
        caught_.push_back(object);
        return caughtPart(object);
    }

    void endCatch() {
        const Address object = current();
        caught_.pop_back();
        const Thrown thrown = find(object);
        if (thrown.flying || std::ranges::count(caught_, object) > 0) return;
        thrown_.erase(object);
        if (thrown.destructor) process_.machine.call(thrown.destructor, object);
        process_.heap.release(object);
    }

    void throwAgain() {
        find(current()).flying = true;
        resume(current());
    }

private:
    struct Thrown {
        Address type = 0, destructor = 0;
        Address part = 0;  // What the clause that takes it gets.
        bool flying = true;
    };

    Thrown& find(Address object) {
        const auto found = thrown_.find(object);
        if (found == thrown_.end()) fail("the game's code handles an exception that it did not throw");
        return found->second;
    }

    Address current() const {
        if (caught_.empty()) fail("the game's code handles an exception that it did not catch");
        return caught_.back();
    }

    int32_t select(const Landing& landing, Thrown& thrown, Address object) const {
        const bool isPointer = load<char>(load(thrown.type + 4)) == 'P';
        for (const auto& [selector, type] : landing.clauses) {
            const std::optional<Address> part = type ? types_.findBase(thrown.type, type, object) : object;
            if (!part) continue;
            thrown.part = isPointer ? load(object) : *part;
            return selector;
        }
        return 0;
    }

    Process& process_;
    const Types& types_;
    std::map<Address, Thrown> thrown_;
    std::vector<Address> caught_;
};

// Each holds a table of virtual functions, and perhaps a message.
void defineStandardClasses(Process& process, Types& types, Exceptions& exceptions) {
    process.defineConstant(process.heap.copy("std::exception"), "_ZNKSt9exception4whatEv");
    process.define("_ZNKSt11logic_error4whatEv _ZNKSt13runtime_error4whatEv",
                   [](Address object) { return load(object + 4); });
    const std::initializer_list<std::array<std::string_view, 3>> classes{
        {"exception"},
        {"bad_alloc", "exception",
         "_ZSt17__throw_bad_allocv _ZSt28__throw_bad_array_new_lengthv __cxa_throw_bad_array_new_length"},
        {"bad_cast", "exception", "_ZSt16__throw_bad_castv __cxa_bad_cast"},
        {"bad_function_call", "exception", "_ZSt25__throw_bad_function_callv"},
        {"runtime_error", "exception", "_ZSt21__throw_runtime_errorPKc"},
        {"logic_error", "exception", "_ZSt19__throw_logic_errorPKc"},
        {"length_error", "logic_error", "_ZSt20__throw_length_errorPKc"},
        {"invalid_argument", "logic_error", "_ZSt24__throw_invalid_argumentPKc"},
        {"out_of_range", "logic_error", "_ZSt20__throw_out_of_rangePKc _ZSt24__throw_out_of_range_fmtPKcz"}};
    const auto mangled = [](std::string_view name) { return format("St{}{}", name.size(), name); };
    for (const auto& [plainName, base, throwers] : classes) {
        const std::string name = mangled(plainName);
        const bool hasMessage = throwers.find("PKc") != std::string_view::npos;
        const Address type = types.define(name, process.find(format("_ZTI{}", mangled(base))));
        process.defineConstant(0, format("_ZN{0}D0Ev _ZN{0}D1Ev _ZN{0}D2Ev", name));
        const Address table = process.heap.allocate(20), destructor = process.find(format("_ZN{}D1Ev", name));
        store(table, std::array{0U, type, destructor, destructor,
                                process.find(hasMessage ? "_ZNKSt11logic_error4whatEv"
                                                        : "_ZNKSt9exception4whatEv")});
        process.defineData("_ZTV" + name, table);

        const auto construct = [&process, table](Address object, const char* message) {
            store(object, std::array{table + 8, process.heap.copy(message)});
        };
        process.define(format("_ZN{0}C1EPKc _ZN{0}C2EPKc", name), construct);
        process.define(
            format("_ZN{0}C1E{1} _ZN{0}C2E{1} _ZN{0}C1ERKSs _ZN{0}C2ERKSs", name,
                   "RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"),
            [construct](Address object, Address text) { construct(object, at<char>(load(text))); });
        process.define(
            format("_ZN{0}C1ERKS_ _ZN{0}C2ERKS_", name),
            [construct](Address object, Address other) { construct(object, at<char>(load(other + 4))); });
        process.define(throwers, [=, &process, &exceptions](const char* message) {
            const Address object = process.heap.allocate(8);
            construct(object, hasMessage ? message : "");
            exceptions.raise(object, type, 0);
        });
    }
}

}  // namespace

void defineCppExceptions(Process& process, Types& types) {
    auto& exceptions = process.keep<Exceptions>(process, types);
    process.define("__cxa_allocate_exception",
                   [&process](uint32_t size) { return process.heap.allocate(size); });
    process.define("__cxa_free_exception", [&process](Address object) { process.heap.release(object); });
    process.define("__cxa_throw", [&exceptions](Address object, Address type, Address destructor) {
        exceptions.raise(object, type, destructor);
    });
    process.define("_Unwind_Resume", [&exceptions](Address object) { exceptions.resume(object); });
    process.define("__cxa_rethrow", [&exceptions] { exceptions.throwAgain(); });
    process.define("__cxa_get_exception_ptr",
                   [&exceptions](Address object) { return exceptions.caughtPart(object); });
    process.define("__cxa_begin_catch",
                   [&exceptions](Address object) { return exceptions.beginCatch(object); });
    process.define("__cxa_end_catch", [&exceptions] { exceptions.endCatch(); });
    process.defineConstant(0, "__gxx_personality_v0");
    defineStandardClasses(process, types, exceptions);
}

}  // namespace fl::x86
