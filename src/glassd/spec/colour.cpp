#include "glassd/spec/colour.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/text.h"

namespace fl::glassd {
namespace {

using glass::Colour;

std::optional<Colour> parseHex(std::string_view digits) {
    const size_t width = digits.size() <= 4 ? 1 : 2;
    const size_t channels = digits.size() / width;
    if (channels < 3 || channels > 4 || channels * width != digits.size()) return std::nullopt;

    Colour colour(1);
    for (size_t channel = 0; channel < channels; ++channel) {
        const char* first = digits.data() + channel * width;
        unsigned value = 0;
        if (std::from_chars(first, first + width, value, 16).ptr != first + width) return std::nullopt;
        colour[static_cast<int>(channel)] = static_cast<float>(value) / (width == 1 ? 15.0f : 255.0f);
    }
    return colour;
}

std::optional<Colour> parseChannels(std::string_view list) {
    Colour colour(1);
    int channel = 0;
    while (true) {
        list.remove_prefix(std::min(list.find_first_not_of(" \t,/"), list.size()));
        if (list.empty()) break;
        float value = 0;
        const auto [end, error] = std::from_chars(list.data(), list.data() + list.size(), value);
        if (error != std::errc() || !std::isfinite(value) || channel == 4) return std::nullopt;
        list.remove_prefix(end - list.data());

        float full = channel < 3 ? 255 : 1;
        if (list.starts_with('%')) {
            full = 100;
            list.remove_prefix(1);
        }
        colour[channel++] = std::clamp(value / full, 0.0f, 1.0f);
    }
    return channel >= 3 ? std::optional(colour) : std::nullopt;
}

}  // namespace

std::optional<Colour> parseColour(std::string_view text) {
    const std::string lower = toLower(trim(text));
    const std::string_view name = lower;
    if (name == "green") return parseHex("30d158");
    if (name == "blue") return parseHex("0091ff");
    if (name == "red") return parseHex("ff4245");
    if (name == "scrim") return Colour(0, 0, 0, 0.35f);
    if (name.starts_with('#')) return parseHex(name.substr(1));
    if ((name.starts_with("rgb(") || name.starts_with("rgba(")) && name.ends_with(')')) {
        const size_t first = name.find('(') + 1;
        return parseChannels(name.substr(first, name.size() - 1 - first));
    }
    return std::nullopt;
}

}  // namespace fl::glassd
