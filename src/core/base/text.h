// Formatting, and the ASCII case rules of game files.
#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

namespace fl {

// The only place where fmt's formatter is compiled. Nothing links libfmt: use fl::format, not fmt::format.
std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

template <typename... Args>
std::string format(fmt::format_string<Args...> pattern, Args&&... args) {
    return formatArguments(pattern, fmt::make_format_args(args...));
}

constexpr char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string toLower(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

// Without leading and trailing white space.
std::string_view trim(std::string_view text);

// Without the UTF-8 byte order mark that Windows editors put first.
std::string_view withoutBom(std::string_view text);

// False for UTF-16 and for binary files. Only the start counts, because some tools end plain text with a
// zero.
bool isText(std::string_view file);

// Throws, naming the file and the cure, unless it is.
void requireText(std::string_view file, std::string_view name);

}  // namespace fl
