// How C++ values travel as an i386 function's arguments and result.
#pragma once

#include <functional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "lambdavr/game/libraries/x86/cpu.h"

namespace fl::x86 {

// Who pops the arguments: the caller for Cdecl, else the function. Thiscall has its first one in ecx.
enum class Convention { Cdecl, Stdcall, Thiscall };

template <typename T>
constexpr uint32_t kStackSize = std::is_pointer_v<T> ? 4 : (sizeof(T) + 3) / 4 * 4;

// Arguments on the stack, to be read in turn. It is also what a va_list is.
class Arguments {
public:
    explicit Arguments(Address first) : next_(first) {}

    // Numbers, pointers and plain structures. A variadic function gets its floats as doubles.
    template <typename T = uint32_t>
    T next() {
        const Address address = next_;
        next_ += kStackSize<T>;
        if constexpr (std::is_pointer_v<T>) {
            return static_cast<T>(at(load(address)));
        } else if constexpr (std::is_same_v<T, bool>) {
            return load<uint8_t>(address) != 0;
        } else {
            return load<T>(address);
        }
    }

    Address address() const { return next_; }

private:
    Address next_;
};

template <typename T>
uint32_t toWord(T value) {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
        return addressOf(value);
    } else if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<uint32_t>(value);
    } else {
        static_assert(sizeof(T) <= 4);
        return static_cast<uint32_t>(value);
    }
}

// A library's call of one of our functions.
class Call : public Arguments {
public:
    explicit Call(Cpu& cpu) : Arguments(cpu[kEsp]), cpu_(cpu) {}

    // Its return address has been popped into eip, and it goes on from whatever the registers then hold.
    Cpu& cpu() const { return cpu_; }

    // Floating-point numbers go into st(0), 64-bit integers into edx:eax, and all else into eax.
    template <typename T>
    void setResult(T value) {
        if constexpr (std::is_floating_point_v<T>) {
            cpu_.fpu.push(value);
        } else if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
            cpu_[kEax] = static_cast<uint32_t>(value);
            cpu_[kEdx] = static_cast<uint32_t>(static_cast<uint64_t>(value) >> 32);
        } else {
            cpu_[kEax] = toWord(value);
        }
    }

    // Takes bytes off the caller's stack: a stdcall's arguments, or System V's pointer to a result.
    void pop(uint32_t bytes) { cpu_[kEsp] += bytes; }

private:
    Cpu& cpu_;
};

using HostFunction = std::function<void(Call&)>;

namespace detail {

template <Convention Kind, typename Function, typename Result, typename... Parameters>
HostFunction adapt(Function function, std::type_identity<std::function<Result(Parameters...)>>) {
    return [function](Call& call) mutable {
        [[maybe_unused]] bool inEcx = Kind == Convention::Thiscall;
        [[maybe_unused]] const auto next = [&]<typename T>(std::type_identity<T>) -> T {
            if constexpr (std::is_same_v<T, Call&>) {
                return call;
            } else {
                if constexpr (std::is_pointer_v<T>) {
                    if (std::exchange(inEcx, false)) return static_cast<T>(at(call.cpu()[kEcx]));
                } else if constexpr (std::is_same_v<T, Address>) {
                    if (std::exchange(inEcx, false)) return call.cpu()[kEcx];
                }
                return call.next<T>();
            }
        };
        const Address first = call.address();
        // Braces fix the order of evaluation.
        std::tuple<Parameters...> arguments{next(std::type_identity<Parameters>())...};
        const uint32_t size = call.address() - first;
        if constexpr (std::is_void_v<Result>) {
            std::apply(function, arguments);
        } else {
            call.setResult(std::apply(function, arguments));
        }
        if (Kind != Convention::Cdecl) call.pop(size);
    };
}

}  // namespace detail

// Derives the marshalling from a function's signature, in which integers must have their i386 sizes.
// A last parameter of type Call& gives the arguments after the named ones.
template <Convention Kind = Convention::Cdecl, typename Function>
HostFunction adapt(Function function) {
    return detail::adapt<Kind>(function, std::type_identity<decltype(std::function(function))>());
}

}  // namespace fl::x86
