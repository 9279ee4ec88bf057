#define FMT_HEADER_ONLY
#include "core/base/text.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

std::string toLower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = toLower(c);
    return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return toLower(x) == toLower(y); });
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string_view withoutBom(std::string_view text) {
    constexpr std::string_view kBom = "\xEF\xBB\xBF";
    return text.starts_with(kBom) ? text.substr(kBom.size()) : text;
}

bool isText(std::string_view file) {
    return file.substr(0, 4).find('\0') == std::string_view::npos && !file.starts_with("\xFF\xFE") &&
           !file.starts_with("\xFE\xFF");
}

void requireText(std::string_view file, std::string_view name) {
    if (!isText(file)) fail("{} is UTF-16 or not text: save it as UTF-8", name);
}

}  // namespace fl
