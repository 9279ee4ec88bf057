// The engine functions that take a pattern and its arguments, as printf does.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <functional>
#include <string>

#include "goldsrc/abi/slots.h"
#include "lambdavr/game/libraries/x86/format.h"

namespace fl::libraries::inline FL_WIDTH {

// Most of what a library prints is never shown, so the text is made on demand, and once only.
struct Formatted {
    std::string_view pattern;
    std::function<std::string()> text;
};

template <auto Handler, typename... Leading>
void takeNativeArguments(Leading... leading, const char* pattern, ...) {
    va_list rest;
    va_start(rest, pattern);
    Handler(leading...,
            Formatted{abi::textOf(pattern), [&]() -> std::string {
                          char text[4096];
                          return pattern && std::vsnprintf(text, sizeof text, pattern, rest) >= 0 ? text : "";
                      }});
    va_end(rest);
}

template <auto Handler, typename... Leading>
void takeInterpretedArguments(void (*)(), x86::Call& call) {
    const std::tuple<Leading...> leading{call.next<Leading>()...};
    const auto* pattern = call.next<const char*>();
    const Formatted formatted{abi::textOf(pattern),
                              [&] { return pattern ? x86::formatText(pattern, call) : ""; }};
    std::apply([&](Leading... values) { Handler(values..., formatted); }, leading);
}

// `Handler` gets the arguments before the pattern, whose types are `Leading`, and then a Formatted.
template <auto Handler, typename... Leading, typename Slot>
void fillFormatting(Slot& slot) {
    if constexpr (std::is_pointer_v<Slot>) {
        slot = takeNativeArguments<Handler, Leading...>;
    } else {
        slot.answerWith(takeInterpretedArguments<Handler, Leading...>);
    }
}

}  // namespace fl::libraries::inline FL_WIDTH
