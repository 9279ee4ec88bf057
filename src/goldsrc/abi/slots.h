// For the engine's code that fills tables of functions for a library.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "goldsrc/abi/width.h"

namespace fl::abi::inline FL_WIDTH {

template <size_t Size>
struct SlotName {
    constexpr SlotName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
    char text[Size]{};
};

// The slot passes its name to `Report`, and returns zero.
template <auto Report, SlotName Name, typename Result, typename... Arguments>
void makeReporting(Function<Result(Arguments...)>& slot) {
    slot = [](Arguments...) {
        Report(Name.text);
        return Result();
    };
}

// For a function whose right answer, with one player and no network, is to do nothing and return zero.
template <typename Result, typename... Arguments>
void makeInert(Function<Result(Arguments...)>& slot) {
    slot = [](Arguments...) { return Result(); };
}

template <typename... Slots>
void makeAllInert(Slots&... slots) {
    (makeInert(slots), ...);
}

template <typename Table>
bool isFull(const Table& table) {
    const auto slots =
        std::bit_cast<std::array<std::array<char, kPointerBytes>, sizeof table / kPointerBytes>>(table);
    return std::ranges::count(slots, std::array<char, kPointerBytes>{}) == 0;
}

inline std::string_view textOf(const char* text) {
    return text ? text : "";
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

}  // namespace fl::abi::inline FL_WIDTH
