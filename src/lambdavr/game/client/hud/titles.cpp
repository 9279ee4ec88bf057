#include "lambdavr/game/client/hud/titles.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/console/syntax.h"
#include "goldsrc/files/tokens.h"
#include "lambdavr/game/client/effects/message_reader.h"

namespace fl::hud::inline FL_WIDTH {
namespace {

// A line such as "$color 255 128 0" holds for all the titles after it.
void applyDirective(std::string_view line, abi::Title& style) {
    goldsrc::Tokens tokens(line);
    const std::string name = toLower(tokens.next()->text);
    const auto number = [&] { return console::parseNumber(tokens.next().value_or(goldsrc::Token{}).text); };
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

Titles::Titles(std::string_view text, std::string_view language) : alphabet(language) {
    abi::Title style{};
    std::string_view name;
    std::optional<std::string> body;
    for (text = withoutBom(text); !text.empty();) {
        const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(whole.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
        const std::string_view line = trim(whole.substr(0, whole.find("//")));

        if (body && line == "}") {
            if (!body->empty()) body->pop_back();
            if (!name.empty() && find(name) == nullptr) store(name, *body, style);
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
}

const abi::Title& Titles::store(std::string_view name, std::string_view text, const abi::Title& style) {
    Entry& entry = entries_[toLower(name)];
    entry.name = name;
    entry.text = libraries::sharedCopy(alphabet.encode(text));
    entry.title = style;
    entry.title.name = entry.name.c_str();
    entry.title.text = entry.text.get();
    return entry.title;
}

abi::Title* Titles::find(std::string_view name) {
    const auto found = entries_.find(toLower(name));
    return found != entries_.end() ? &found->second.title : nullptr;
}

const abi::Title* Titles::receive(std::span<const uint8_t> message) {
    constexpr int kWrittenOut = 2;
    effects::MessageReader in(message);
    const auto seconds = [&] { return static_cast<float>(in.word()) / 256; };
    const int channel = in.byte();
    const Vec2 position = Vec2{in.signedWord(), in.signedWord()} / 8192.0f;
    abi::Title style{.effect = in.byte(),
                     .colour = {in.byte(), in.byte(), in.byte(), in.byte()},
                     .effectColour = {in.byte(), in.byte(), in.byte(), in.byte()},
                     .position = position,
                     .fadeInSeconds = seconds(),
                     .fadeOutSeconds = seconds(),
                     .holdSeconds = seconds()};
    if (style.effect == kWrittenOut) style.effectSeconds = seconds();
    const std::string text = in.text();
    return in.cutShort() ? nullptr : &store(fl::format("__NETMESSAGE__{}", channel), text, style);
}

}  // namespace fl::hud::inline FL_WIDTH
