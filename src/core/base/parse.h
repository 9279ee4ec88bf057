// Pieces of text that people typed. Every piece comes without the white space around it.
#pragma once

#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace fl {

// What is before the first `separator`, and what is after it, which is nothing if there is none.
inline std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator) {
    const size_t at = text.find(separator);
    return {trim(text.substr(0, at)), at == std::string_view::npos ? "" : trim(text.substr(at + 1))};
}

inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

// Empty unless all of `text` is one number of that type.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace fl
