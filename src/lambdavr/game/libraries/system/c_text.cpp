// string.h and ctype.h, and numbers in text.
#include <algorithm>
#include <cctype>
#include <cstdlib>

#include <strings.h>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/x86/address_space.h"

namespace fl::x86 {
namespace {

void checkRange(const char* start, uint32_t size) {
    if (!endsInMemory(addressOf(start), size))
        fail("the game's code used {} bytes at the bad address {:#x}", size, addressOf(start));
}

char* fillBytes(char* to, int value, uint32_t size) {
    if (size == 0) return to;
    checkRange(to, size);
    return static_cast<char*>(std::memset(to, value, size));
}

// Games copy between ranges that overlap, and got away with it.
char* moveBytes(char* to, const char* from, uint32_t size) {
    if (size == 0) return to;
    checkRange(std::max<const char*>(to, from), size);
    return static_cast<char*>(std::memmove(to, from, size));
}

uint32_t lengthOf(const char* text) {
    return static_cast<uint32_t>(std::strlen(text));
}

uint32_t lengthWithin(const char* text, uint32_t most) {
    return static_cast<uint32_t>(strnlen(text, most));
}

// Gives the end.
char* copyWhole(char* to, const char* from) {
    const uint32_t length = lengthOf(from);
    return moveBytes(to, from, length + 1) + length;
}

char* nextToken(char* text, const char* separators, Address state) {
    char* rest = at<char>(load(state));
    if (!text && !rest) return nullptr;
    char* const token = strtok_r(text, separators, &rest);
    store(state, addressOf(rest));
    return token;
}

template <typename T, auto Read>
T readNumber(const char* text, Address end, int base) {
    char* stop = nullptr;
    const auto value = Read(text, &stop, base);
    if (end) store(end, addressOf(stop));
    if constexpr (std::is_same_v<T, int32_t>) {
        return static_cast<T>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
    } else {
        return static_cast<T>(value);
    }
}

template <typename T>
T readReal(const char* text, Address end) {
    char* stop = nullptr;
    const double value = std::strtod(text, &stop);
    if (end) store(end, addressOf(stop));
    return static_cast<T>(value);
}

void defineCopies(Process& process) {
    process.define("memcpy memmove __memcpy_chk __memmove_chk", moveBytes);
    process.define("memset __memset_chk", [](char* to, int value, uint32_t size) {
        return size ? std::memset(to, value, size) : to;
    });
    process.define("stpcpy __stpcpy_chk", copyWhole);
    process.define("strcpy __strcpy_chk",
                   [](char* to, const char* from) { return moveBytes(to, from, lengthOf(from) + 1); });
    process.define("strncpy __strncpy_chk", [](char* to, const char* from, uint32_t size) {
        const uint32_t length = lengthWithin(from, size);
        fillBytes(moveBytes(to, from, length) + length, 0, size - length);
        return to;
    });
    process.define("strcat __strcat_chk", [](char* to, const char* from) {
        copyWhole(to + lengthOf(to), from);
        return to;
    });
    process.define("strncat __strncat_chk", [](char* to, const char* from, uint32_t most) {
        copyText(to + lengthOf(to), UINT32_MAX, {from, lengthWithin(from, most)});
        return to;
    });
    process.define("strdup __strdup _strdup",
                   [&process](const char* text) { return process.heap.copy(text); });
}

void defineSearches(Process& process) {
    process.define("strlen", lengthOf);
    process.define("strnlen", lengthWithin);
    process.define("memcmp bcmp", [](const char* a, const char* b, uint32_t size) {
        return size ? std::memcmp(a, b, size) : 0;
    });
    process.define("strcmp strcoll", [](const char* a, const char* b) { return std::strcmp(a, b); });
    process.define("strncmp",
                   [](const char* a, const char* b, uint32_t size) { return std::strncmp(a, b, size); });
    process.define("strcasecmp _stricmp _strcmpi",
                   [](const char* a, const char* b) { return strcasecmp(a, b); });
    process.define("strncasecmp _strnicmp",
                   [](const char* a, const char* b, uint32_t size) { return strncasecmp(a, b, size); });
    process.define("memchr", [](const char* text, int letter, uint32_t size) {
        return std::memchr(text, letter, size);
    });
    process.define("strchr", [](const char* text, int letter) { return std::strchr(text, letter); });
    process.define("strrchr", [](const char* text, int letter) { return std::strrchr(text, letter); });
    process.define("strstr", [](const char* text, const char* part) { return std::strstr(text, part); });
    process.define("strcasestr", [](const char* text, const char* part) { return strcasestr(text, part); });
    process.define("strpbrk", [](const char* text, const char* set) { return std::strpbrk(text, set); });
    process.define("strspn", [](const char* text, const char* set) {
        return static_cast<uint32_t>(std::strspn(text, set));
    });
    process.define("strcspn", [](const char* text, const char* set) {
        return static_cast<uint32_t>(std::strcspn(text, set));
    });
    process.define("strtok_r strtok_s", nextToken);
    process.define("strtok", [state = process.heap.allocate(4)](char* text, const char* set) {
        return nextToken(text, set, state);
    });
}

void defineLetters(Process& process) {
    const std::initializer_list<std::pair<const char*, int (*)(int)>> classes{
        {"isalnum", isalnum}, {"isalpha", isalpha}, {"iscntrl", iscntrl}, {"isdigit", isdigit},
        {"isgraph", isgraph}, {"islower", islower}, {"isprint", isprint}, {"ispunct", ispunct},
        {"isspace", isspace}, {"isupper", isupper}, {"isblank", isblank}, {"isxdigit", isxdigit}};
    for (const auto& [name, test] : classes)
        process.define(name, [holds = test](uint32_t letter) {
            return letter < 128 ? holds(static_cast<int>(letter)) : 0;
        });
    process.define("tolower",
                   [](int letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; });
    process.define("toupper",
                   [](int letter) { return letter >= 'a' && letter <= 'z' ? letter - 32 : letter; });
}

}  // namespace

void defineCText(Process& process) {
    defineCopies(process);
    defineSearches(process);
    defineLetters(process);
    process.define("strtol __strtol_internal __isoc23_strtol", readNumber<int32_t, std::strtoll>);
    process.define("strtoul __strtoul_internal __isoc23_strtoul", readNumber<uint32_t, std::strtoull>);
    process.define("strtoll _strtoi64 __isoc23_strtoll", readNumber<int64_t, std::strtoll>);
    process.define("strtoull _strtoui64 __isoc23_strtoull", readNumber<uint64_t, std::strtoull>);
    process.define("strtod __strtod_internal", readReal<double>);
    process.define("strtof", readReal<float>);
    process.define("atoi atol",
                   [](const char* text) { return readNumber<int32_t, std::strtoll>(text, 0, 10); });
    process.define("atoll _atoi64",
                   [](const char* text) { return readNumber<int64_t, std::strtoll>(text, 0, 10); });
    process.define("atof", [](const char* text) { return readReal<double>(text, 0); });
}

}  // namespace fl::x86
