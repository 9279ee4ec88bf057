// For the engine's code that fills tables of functions for a library.
#pragma once

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <string>

namespace fl::abi {

template <size_t Size>
struct SlotName {
    constexpr SlotName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
    char text[Size]{};
};

// The slot passes its name to `Report`, and returns zero.
template <auto Report, SlotName Name, typename Result, typename... Arguments>
void makeReporting(Result (*&slot)(Arguments...)) {
    slot = [](Arguments...) {
        Report(Name.text);
        return Result();
    };
}

// For a function whose right answer, with one player and no network, is to do nothing and return zero.
template <typename Result, typename... Arguments>
void makeInert(Result (*&slot)(Arguments...)) {
    slot = [](Arguments...) { return Result(); };
}

template <typename... Slots>
void makeAllInert(Slots&... slots) {
    (makeInert(slots), ...);
}

inline std::string_view textOf(const char* text) {
    return text ? text : "";
}

inline std::string formatForLibrary(const char* pattern, va_list arguments) {
    char text[4096];
    return pattern && std::vsnprintf(text, sizeof text, pattern, arguments) >= 0 ? text : "";
}

// For PlayerMove::readLine.
inline char* readLine(const uint8_t* contents, int size, int* position, char* line, int capacity) {
    if (!contents || *position >= size || capacity < 2) return nullptr;
    std::string_view rest(reinterpret_cast<const char*>(contents) + *position,
                          std::min(size - *position, capacity - 1));
    if (const size_t end = rest.find('\n'); end != std::string_view::npos) rest = rest.substr(0, end + 1);
    line[rest.copy(line, rest.size())] = '\0';
    *position += static_cast<int>(rest.size());
    return line;
}

}  // namespace fl::abi
