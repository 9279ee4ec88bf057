// An i386 processor with a stack, which runs a library's functions and lets them call ours.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "lambdavr/game/libraries/x86/call.h"

namespace fl::x86 {

class Machine {
public:
    Machine();
    ~Machine();

    // Calls a cdecl or stdcall function with integers, floats and pointers to low memory. Calls may nest.
    //
    // A fault in the code, or a wild pointer that it hands us, throws an Error that says where. What our
    // own functions throw passes through. Either way the machine can be called again.
    template <typename Result = void, typename... Values>
    Result call(Address function, Values... values) {
        return callMethod<Result>(function, 0, values...);
    }

    // MSVC's thiscall. With GCC's conventions on Linux, the object is just the first argument of call().
    template <typename Result = void, typename... Values>
    Result callMethod(Address function, Address object, Values... values) {
        const std::array<uint32_t, sizeof...(Values)> words{toWord(values)...};
        [[maybe_unused]] const Returned returned = callWith(function, words, object);
        if constexpr (std::is_floating_point_v<Result>) {
            return static_cast<Result>(returned.real);
        } else if constexpr (std::is_pointer_v<Result>) {
            return static_cast<Result>(at(static_cast<Address>(returned.integer)));
        } else if constexpr (std::is_same_v<Result, bool>) {
            return static_cast<uint8_t>(returned.integer) != 0;
        } else if constexpr (!std::is_void_v<Result>) {
            return static_cast<Result>(returned.integer);
        }
    }

    struct Returned {
        uint64_t integer;  // edx:eax
        double real;       // st(0)
    };

    Returned callWith(Address function, std::span<const uint32_t> words, uint32_t ecx = 0);

    // The address at which this machine's code can call the function. The name is for messages.
    Address expose(std::string name, HostFunction function);

    // Runs our own code that follows a library's pointers, and throws an Error if one is wild.
    // No destructor runs for what `work` had on its stack then.
    void guard(const std::function<void()>& work);

    // Only such memory can be run. It is translated once, so later changes to it may go unseen.
    // Messages count from `base`.
    void addCode(std::string name, Address base, Address start, uint32_t size);
    bool isCode(Address address) const;
    // Such as "hl.dll+0x1a2b".
    std::string describe(Address address) const;

    // About this many jumps may be taken before calls end with an Error. It must come before any call.
    void limitJumps(int count);

    Cpu& cpu();
    const Pages& stack() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace fl::x86
