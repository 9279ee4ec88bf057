#include "lambdavr/game/libraries/x86/format.h"

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace fl::x86 {
namespace {

constexpr int kWidest = 1 << 16;

enum class Length { Byte, Short, Plain, Long, LongLong, LongDouble };

bool skip(const char*& pattern, std::string_view start) {
    if (std::strncmp(pattern, start.data(), start.size()) != 0) return false;
    pattern += start.size();
    return true;
}

int readNumber(const char*& pattern) {
    int number = 0;
    while (*pattern >= '0' && *pattern <= '9') number = std::min(number * 10 + (*pattern++ - '0'), kWidest);
    return number;
}

Length readLength(const char*& pattern) {
    if (skip(pattern, "hh")) return Length::Byte;
    if (skip(pattern, "h")) return Length::Short;
    if (skip(pattern, "ll") || skip(pattern, "I64") || skip(pattern, "j")) return Length::LongLong;
    if (skip(pattern, "l") || skip(pattern, "w")) return Length::Long;
    if (skip(pattern, "L")) return Length::LongDouble;
    for (const std::string_view plain : {"I32", "I", "z", "t"}) skip(pattern, plain);
    return Length::Plain;
}

bool isOneOf(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

template <typename T>
void append(std::string& text, const std::string& conversion, int width, int precision, T value) {
    const size_t start = text.size();
    const size_t room = 400 + std::abs(width) + std::max(precision, 0);
    text.resize(start + room);
    text.resize(start +
                std::max(0, std::snprintf(&text[start], room, conversion.c_str(), width, precision, value)));
}

int64_t nextInteger(Arguments& arguments, Length length, bool isSigned) {
    if (length == Length::LongLong) return arguments.next<int64_t>();
    const int spare = length == Length::Byte ? 56 : length == Length::Short ? 48 : 32;
    const uint64_t high = uint64_t{arguments.next()} << spare;
    return isSigned ? static_cast<int64_t>(high) >> spare : static_cast<int64_t>(high >> spare);
}

// Wide text is taken to be Latin-1, in units of two bytes.
std::string nextText(Arguments& arguments, bool wide, int precision) {
    const Address address = arguments.next();
    if (address == 0) return "(null)";
    std::string text;
    for (uint32_t i = 0; i < static_cast<uint32_t>(precision); ++i) {
        const char letter = load<char>(address + (wide ? 2 * i : i));
        if (letter == 0) break;
        text += letter;
    }
    return text;
}

void appendPadded(std::string& text, std::string_view part, int width, bool left) {
    const size_t padding = std::max<size_t>(std::abs(width), part.size()) - part.size();
    text.append(left ? 0 : padding, ' ').append(part).append(left ? padding : 0, ' ');
}

void convert(std::string& text, const char*& pattern, Arguments& arguments) {
    std::string start = "%";
    while (isOneOf(*pattern, "-+ #0")) start += *pattern++;
    const auto number = [&] {
        return skip(pattern, "*") ? std::clamp(arguments.next<int>(), -kWidest, kWidest)
                                  : readNumber(pattern);
    };
    const int width = number();
    const int precision = skip(pattern, ".") ? std::max(number(), -1) : -1;
    const bool left = width < 0 || isOneOf('-', start);
    const Length length = readLength(pattern);
    if (*pattern == 0) return;
    const char kind = *pattern++;
    if (isOneOf(kind, "diuxXo")) {
        append(text, start + "*.*ll" + kind, width, precision,
               static_cast<long long>(nextInteger(arguments, length, isOneOf(kind, "di"))));
    } else if (isOneOf(kind, "fFeEgGaA")) {
        append(text, start + "*.*" + kind, width, precision, arguments.next<double>());
    } else if (kind == 'p') {
        append(text, start + "*.*X", width, 8, arguments.next());
    } else if (kind == 's' || kind == 'S') {
        appendPadded(text, nextText(arguments, kind == 'S' || length == Length::Long, precision), width,
                     left);
    } else if (kind == 'c' || kind == 'C') {
        appendPadded(text, std::string(1, arguments.next<char>()), width, left);
    } else if (kind == 'n') {
        arguments.next();
    } else {
        text += kind;
    }
}

// The host's sscanf reads each field, as a conversion of its own.
class Scanner {
public:
    Scanner(const char* text, Arguments& arguments, bool sized)
        : text_(text), arguments_(arguments), sized_(sized) {}

    bool literal(char letter) {
        if (std::isspace(static_cast<unsigned char>(letter))) return read(" ");
        if (text_[done.length] != letter) return false;
        ++done.length;
        return true;
    }

    bool field(const char*& pattern) {
        const bool kept = !skip(pattern, "*");
        int width = readNumber(pattern);
        const Length length = readLength(pattern);
        std::string kind = readKind(pattern);
        if (kind == "%") return read(" %%");
        if (kind == "n") {
            if (kept) store(arguments_.next(), static_cast<uint32_t>(done.length));
            return true;
        }
        if (kind.empty()) return false;
        if (kind == "p") kind = "x";
        const Address to = kept ? arguments_.next() : 0;
        const bool isText = isOneOf(kind[0], "sc[");
        if (width == 0) width = kind == "c" ? 1 : kWidest;
        if (isText && kept && sized_) width = std::clamp(arguments_.next<int>() - (kind != "c"), 1, width);
        width = std::min(width, static_cast<int>(strnlen(text_ + done.length, width)) + 1);
        const std::string start = format("%{}", width);
        const bool found = isText ? word(start + kind, width, to) : number(start, kind[0], length, to);
        done.fields += found && kept;
        return found;
    }

    Scanned done;

private:
    static std::string readKind(const char*& pattern) {
        const char* start = pattern;
        if (skip(pattern, "[")) {
            skip(pattern, "^");
            skip(pattern, "]");
            pattern += std::strcspn(pattern, "]");
        }
        if (*pattern == 0) return {};
        return {start, ++pattern};
    }

    template <typename... Targets>
    bool read(const std::string& conversion, Targets*... targets) {
        int length = -1;
        std::sscanf(text_ + done.length, (conversion + "%n").c_str(), targets..., &length);
        done.length += std::max(length, 0);
        return length >= 0;
    }

    bool word(const std::string& conversion, int width, Address to) {
        std::string letters(width + 1, 0);
        if (!read(conversion, letters.data())) return false;
        if (to)
            std::memcpy(at(to), letters.data(), std::strlen(letters.c_str()) + !conversion.ends_with('c'));
        return true;
    }

    bool number(const std::string& start, char kind, Length length, Address to) {
        if (isOneOf(kind, "diuxXo")) {
            long long value = 0;
            if (!read(start + "ll" + kind, &value)) return false;
            const size_t size = length == Length::Byte       ? 1
                                : length == Length::Short    ? 2
                                : length == Length::LongLong ? 8
                                                             : 4;
            if (to) std::memcpy(at(to), &value, size);
            return true;
        }
        double value = 0;
        if (!isOneOf(kind, "fFeEgGaA") || !read(start + "lf", &value)) return false;
        if (to) length == Length::Plain ? store(to, static_cast<float>(value)) : store(to, value);
        return true;
    }

    const char* text_;
    Arguments& arguments_;
    bool sized_;
};

}  // namespace

std::string formatText(const char* pattern, Arguments& arguments) {
    std::string text;
    while (*pattern != 0) {
        if (skip(pattern, "%")) {
            convert(text, pattern, arguments);
        } else {
            text += *pattern++;
        }
    }
    return text;
}

Scanned scanText(const char* text, const char* pattern, Arguments& arguments, bool sized) {
    Scanner scanner(text, arguments, sized);
    bool matched = true;
    while (*pattern != 0 && matched)
        matched = skip(pattern, "%") ? scanner.field(pattern) : scanner.literal(*pattern++);
    const char* rest = text + scanner.done.length;
    if (!matched && scanner.done.fields == 0 && rest[std::strspn(rest, " \t\r\n\v\f")] == 0)
        scanner.done.fields = EOF;
    return scanner.done;
}

}  // namespace fl::x86
