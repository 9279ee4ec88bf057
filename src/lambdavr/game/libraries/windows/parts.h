// What the files of this module share.
#pragma once

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {

void defineWindowsFiles(Process& process);
void defineWindowsText(Process& process);
void defineWindowsMemory(Process& process);
void defineWindowsThreads(Process& process);
void defineWindowsExceptions(Process& process);
void defineMicrosoftRuntime(Process& process);

// Offsets in the thread's block, at fs.
constexpr uint32_t kLastError = 0x34, kThreadSlots = 0xe10;
constexpr uint32_t kInvalidHandle = UINT32_MAX;

inline Address threadBlock(Process& process) {
    return process.machine.cpu()[kSegment];
}

// Sets the last error, and gives `result`.
inline uint32_t failWith(Process& process, uint32_t error, uint32_t result = 0) {
    store(threadBlock(process) + kLastError, error);
    return result;
}

// Each byte is one wide letter, whatever the code page: so any path survives the round trip.
template <typename Letter>
std::string readText(Address text) {
    std::string narrow;
    for (; load<Letter>(text) != 0; text += sizeof(Letter)) narrow += static_cast<char>(load<Letter>(text));
    return narrow;
}

// Gives the length, or the room that is needed if `room` is too little.
template <typename Letter>
uint32_t writeText(Address to, uint32_t room, std::string_view text) {
    const auto length = static_cast<uint32_t>(text.size());
    if (length >= room) return length + 1;
    for (uint32_t i = 0; i <= length; ++i)
        store(to + i * uint32_t{sizeof(Letter)}, static_cast<Letter>(i < length ? text[i] & 0xff : 0));
    return length;
}

// The bits of GetStringType, which the C runtime shares.
uint16_t letterClasses(int letter);

// In tenths of microseconds since 1601.
inline uint64_t fileTime(int64_t unixSeconds) {
    return (static_cast<uint64_t>(unixSeconds) + 11'644'473'600) * 10'000'000;
}

// Calls `define` for the functions that end in A, and for those that end in W.
template <typename Define>
void forBothWidths(Define define) {
    define(char{}, [](std::string_view name) { return format("{}A", name); });
    define(char16_t{}, [](std::string_view name) { return format("{}W", name); });
}

}  // namespace fl::x86
