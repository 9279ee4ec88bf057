#include "goldsrc/formats/titles.h"

#include <algorithm>
#include <optional>
#include <span>

#include "core/base/text.h"
#include "core/console/syntax.h"
#include "goldsrc/files/tokens.h"

namespace fl::goldsrc {
namespace {

// A line such as "$color 255 128 0" holds for all the titles after it.
void applyDirective(std::string_view line, Title& style) {
    Tokens tokens(line);
    const std::string name = toLower(tokens.next()->text);
    const auto number = [&] { return console::parseNumber(tokens.next().value_or(Token{}).text); };
    const auto readColour = [&](std::span<uint8_t> colour) {
        for (uint8_t& level : colour.first(3))
            level = static_cast<uint8_t>(glm::clamp(number(), 0.0f, 255.0f));
    };
    if (name == "$position") style.position = Vec2{number(), number()};
    if (name == "$effect") style.effect = static_cast<int>(glm::clamp(number(), 0.0f, 255.0f));
    if (name == "$color") readColour(style.colour);
    if (name == "$color2") readColour(style.effectColour);
    if (name == "$fadein") style.fadeInSeconds = number();
    if (name == "$fadeout") style.fadeOutSeconds = number();
    if (name == "$holdtime") style.holdSeconds = number();
    if (name == "$fxtime") style.effectSeconds = number();
}

}  // namespace

std::vector<Title> parseTitles(std::string_view text) {
    std::vector<Title> titles;
    Title style;
    std::string_view name;
    std::optional<std::string> body;
    for (text = withoutBom(text); !text.empty();) {
        const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(whole.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
        const std::string_view line = trim(whole.substr(0, whole.find("//")));

        if (body && line == "}") {
            if (!body->empty()) body->pop_back();
            if (!name.empty()) {
                titles.push_back(style);
                titles.back().name = name;
                titles.back().text = *body;
            }
            name = {};
            body.reset();
        } else if (body) {
            body->append(whole).push_back('\n');
        } else if (line == "{") {
            body.emplace();
        } else if (line.starts_with('$')) {
            applyDirective(line, style);
        } else if (!line.empty()) {
            name = line;
        }
    }
    return titles;
}

}  // namespace fl::goldsrc
