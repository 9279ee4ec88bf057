// The interface's pointers as an i386 library has them. A source that includes this first is compiled for
// such libraries. Each slot's signature gives its marshalling, in both directions.
#pragma once

#ifdef FL_WIDTH
#error "This must come before the interface's headers."
#endif
#define FL_WIDTH interpreted

#include <array>
#include <tuple>

#include "lambdavr/game/libraries/x86/machine.h"

namespace fl::abi::inline interpreted {

constexpr bool kInterpreted = true;

// These are in interpreted_library.cpp.
namespace crossing {

// A copy that a library can see. Each distinct text is copied once, and kept for good.
const char* lend(const char* text);

// Gives the library that was loaded last a way to call `function`, which `adapter` does for it.
x86::Address expose(void (*function)(), void (*adapter)(void (*function)(), x86::Call& call));

// In whichever library has that address. Throws a Crash.
x86::Machine::Returned call(x86::Address function, std::span<const uint32_t> words, x86::Address object = 0);

// Of the library that is calling.
bool calleePopsResultPointer();

// Room that a library can see, for arguments. It is taken and given back as on a stack.
std::byte*& scratch();

template <typename T>
x86::Address addressOf(T* pointer) {
    if constexpr (std::is_same_v<T, const char>) {
        if (!x86::isLow(pointer)) pointer = lend(pointer);
    }
    return x86::addressOf(pointer);
}

}  // namespace crossing

// It can hold only what a library can see, or text.
template <typename T>
class Pointer {
public:
    Pointer() = default;
    Pointer(T* pointer) : address_(crossing::addressOf(pointer)) {}

    operator T*() const { return x86::at<T>(address_); }
    T* operator->() const { return *this; }

private:
    x86::Address address_;
};

template <typename Signature>
class Function;

namespace crossing {

template <typename T>
T nextArgument(x86::Call& call) {
    if constexpr (std::is_reference_v<T>) {
        return *call.next<std::remove_reference_t<T>*>();
    } else {
        return call.next<T>();
    }
}

template <typename Result, typename... Parameters>
void answer(void (*erased)(), x86::Call& call) {
    const auto run = [&] {
        // Braces fix the order of evaluation.
        return std::apply(reinterpret_cast<Result (*)(Parameters...)>(erased),
                          std::tuple<Parameters...>{nextArgument<Parameters>(call)...});
    };
    if constexpr (std::is_void_v<Result>) {
        run();
    } else if constexpr (std::is_pointer_v<Result>) {
        call.setResult(addressOf(run()));
    } else if constexpr (std::is_class_v<Result>) {
        auto* place = call.next<Result*>();
        *place = run();
        call.setResult(place);
        if (calleePopsResultPointer()) call.pop(sizeof(x86::Address));
    } else {
        call.setResult(run());
    }
}

// An argument on its way to a library.
template <typename T>
struct Argument {
    T value;

    void put(uint32_t*& word) const {
        if constexpr (std::is_class_v<T> || std::is_floating_point_v<T>) {
            std::memcpy(word, &value, sizeof value);
        } else {
            *word = x86::toWord(value);
        }
        word += x86::kStackSize<T> / 4;
    }
};

// One object that the library cannot see is copied there and back. Bytes have no size to go by.
template <typename T>
struct Argument<T*> {
    static constexpr bool kIsBytes = std::is_void_v<T> || std::is_same_v<std::remove_const_t<T>, char> ||
                                     std::is_same_v<std::remove_const_t<T>, uint8_t>;
    T* value;
    std::byte* copy = nullptr;

    void put(uint32_t*& word) {
        if constexpr (!kIsBytes) {
            if (!x86::isLow(value)) {
                copy = std::exchange(scratch(), scratch() + (sizeof(T) + 15) / 16 * 16);
                *word++ = x86::addressOf(std::memcpy(copy, value, sizeof(T)));
                return;
            }
        }
        *word++ = addressOf(value);
    }

    ~Argument() {
        if constexpr (!kIsBytes) {
            if (!copy) return;
            if constexpr (!std::is_const_v<T>) std::memcpy(static_cast<void*>(value), copy, sizeof(T));
            scratch() = std::min(scratch(), copy);
        }
    }
};

template <typename T>
struct Argument<T&> : Argument<T*> {
    Argument(T& object) : Argument<T*>{&object} {}
};

template <typename Result, typename... Parameters>
Result callWith(x86::Address function, Argument<Parameters>&&... arguments) {
    std::array<uint32_t, (0 + ... + (std::is_reference_v<Parameters> ? 1 : x86::kStackSize<Parameters> / 4))>
        words;
    [[maybe_unused]] uint32_t* word = words.data();
    (arguments.put(word), ...);
    [[maybe_unused]] const uint64_t result = call(function, words).integer;
    if constexpr (std::is_pointer_v<Result>) {
        return static_cast<Result>(x86::at(static_cast<x86::Address>(result)));
    } else if constexpr (!std::is_void_v<Result>) {
        static_assert(std::is_integral_v<Result>);
        return static_cast<Result>(result);
    }
}

}  // namespace crossing

// One of the library's, or one of ours that it can call.
template <typename Result, typename... Parameters>
class Function<Result(Parameters...)> {
public:
    using Ours = Result (*)(Parameters...);

    Function() = default;
    Function(std::nullptr_t) : address_(0) {}
    explicit Function(x86::Address address) : address_(address) {}
    Function(Ours ours)
        : address_(crossing::expose(reinterpret_cast<void (*)()>(ours),
                                    crossing::answer<Result, Parameters...>)) {}
    template <std::convertible_to<Ours> Lambda>
        requires std::is_class_v<Lambda>
    Function(Lambda lambda) : Function(static_cast<Ours>(lambda)) {}

    explicit operator bool() const { return address_ != 0; }
    bool operator==(std::nullptr_t) const { return address_ == 0; }

    Result operator()(Parameters... arguments) const {
        return crossing::callWith<Result, Parameters...>(address_, {arguments}...);
    }

private:
    x86::Address address_;
};

// Like printf. See formatted.h.
template <typename... Parameters>
class Function<void(Parameters..., ...)> {
public:
    void answerWith(void (*adapter)(void (*)(), x86::Call& call)) {
        address_ = crossing::expose(nullptr, adapter);
    }

private:
    x86::Address address_;
};

}  // namespace fl::abi::inline interpreted
