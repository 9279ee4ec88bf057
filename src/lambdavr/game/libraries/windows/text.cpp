// Code pages and locales: Latin-1, with the letter classes and cases of ASCII.
#include <cctype>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/windows/parts.h"

namespace fl::x86 {
namespace {

constexpr uint32_t kTooLittleRoom = 122, kLowerCase = 0x100, kUpperCase = 0x200, kIgnoreCase = 1;

// A negative count means all of it, with its zero.
template <typename Letter>
std::string readCounted(Address text, int count) {
    if (count < 0) return readText<Letter>(text) + '\0';
    std::string narrow;
    for (uint32_t i = 0; i < static_cast<uint32_t>(count); ++i) {
        const auto letter =
            static_cast<std::make_unsigned_t<Letter>>(load<Letter>(text + i * uint32_t{sizeof(Letter)}));
        narrow += letter >> 8 ? '?' : static_cast<char>(letter);
    }
    return narrow;
}

// With no room, it only counts.
template <typename Letter>
uint32_t writeCounted(Process& process, Address to, uint32_t room, std::string_view text) {
    const auto length = static_cast<uint32_t>(text.size());
    if (room == 0) return length;
    if (room < length) return failWith(process, kTooLittleRoom);
    for (uint32_t i = 0; i < length; ++i)
        store(to + i * uint32_t{sizeof(Letter)}, static_cast<Letter>(text[i] & 0xff));
    return length;
}

template <typename Letter>
int classify(Address text, int count, Address to) {
    for (const char letter : readCounted<Letter>(text, count)) {
        store(to, letterClasses(letter & 0xff));
        to += 2;
    }
    return 1;
}

template <typename Letter>
uint32_t mapCase(Process& process, uint32_t flags, Address from, int count, Address to, uint32_t room) {
    std::string text = readCounted<Letter>(from, count);
    for (char& letter : text) {
        if (flags & kLowerCase) letter = toLower(letter);
        if (flags & kUpperCase) letter = static_cast<char>(std::toupper(letter & 0xff));
    }
    return writeCounted<Letter>(process, to, room, text);
}

}  // namespace

uint16_t letterClasses(int letter) {
    if (letter < 0 || letter > 127) return 0;
    uint16_t classes = 0, bit = 1;
    for (const auto test :
         {isupper, islower, isdigit, isspace, ispunct, iscntrl, isblank, isxdigit, isalpha}) {
        if (test(letter)) classes |= bit;
        bit <<= 1;
    }
    return classes;
}

void defineWindowsText(Process& process) {
    process.defineStdcall("MultiByteToWideChar", [&process](uint32_t, uint32_t, Address from, int count,
                                                            Address to, uint32_t room) {
        return writeCounted<char16_t>(process, to, room, readCounted<char>(from, count));
    });
    process.defineStdcall(
        "WideCharToMultiByte", [&process](uint32_t, uint32_t, Address from, int count, Address to,
                                          uint32_t room, Address, Address lossy) {
            if (lossy) store(lossy, 0);
            return writeCounted<char>(process, to, room, readCounted<char16_t>(from, count));
        });
    process.defineStdcall("GetStringTypeW", [](uint32_t, Address text, int count, Address to) {
        return classify<char16_t>(text, count, to);
    });
    process.defineStdcall("GetStringTypeA", [](uint32_t, uint32_t, Address text, int count, Address to) {
        return classify<char>(text, count, to);
    });
    process.defineStdcall("GetCPInfo", [](uint32_t, Address to) {
        store(to, std::array<uint32_t, 5>{1, '?'});
        return 1;
    });
    forBothWidths([&]<typename Letter>(Letter, auto named) {
        process.defineStdcall(named("LCMapString"), [&process](uint32_t, uint32_t flags, Address from,
                                                               int count, Address to, uint32_t room) {
            return mapCase<Letter>(process, flags, from, count, to, room);
        });
        process.defineStdcall(named("CompareString"),
                              [](uint32_t, uint32_t flags, Address a, int countA, Address b, int countB) {
                                  const auto key = [flags](const std::string& text) {
                                      return flags & kIgnoreCase ? toLower(text) : text;
                                  };
                                  const int order = std::strcmp(key(readCounted<Letter>(a, countA)).c_str(),
                                                                key(readCounted<Letter>(b, countB)).c_str());
                                  return order < 0 ? 1 : order == 0 ? 2 : 3;
                              });
        process.defineStdcall(named("lstrlen"), [](Address text) {
            return text ? static_cast<uint32_t>(readText<Letter>(text).size()) : 0;
        });
    });
    process.defineStdcall("lstrcpyA", [](char* to, const char* from) {
        copyText(to, UINT32_MAX, from);
        return to;
    });
    process.define("wsprintfA", [](char* to, const char* pattern, Call& rest) {
        return printInto(to, 1024, pattern, rest);
    });
    process.defineConstant(1252, "GetACP GetOEMCP GetConsoleCP GetConsoleOutputCP");
    process.defineConstant(0x409, "GetUserDefaultLCID GetUserDefaultLangID GetThreadLocale");
    process.defineConstant(1, "IsValidCodePage/1 IsValidLocale/2 AreFileApisANSI");
    process.defineConstant(
        0,
        "GetLocaleInfoA/4 GetLocaleInfoW/4 GetLocaleInfoEx/4 EnumSystemLocalesA/2 EnumSystemLocalesW/2 "
        "GetDateFormatW/6 GetTimeFormatW/6 IsDBCSLeadByte/1 IsDBCSLeadByteEx/2");
}

}  // namespace fl::x86
