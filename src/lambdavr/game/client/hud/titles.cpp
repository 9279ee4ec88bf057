#include "lambdavr/game/client/hud/titles.h"

#include <algorithm>

#include "core/base/text.h"
#include "goldsrc/formats/titles.h"
#include "lambdavr/game/client/effects/message_reader.h"

namespace fl::hud::inline FL_WIDTH {

Titles::Titles(std::string_view text, std::string_view language) : alphabet(language) {
    for (const goldsrc::Title& title : goldsrc::parseTitles(text)) {
        if (find(title.name) != nullptr) continue;
        abi::Title style{.effect = title.effect,
                         .position = title.position,
                         .fadeInSeconds = title.fadeInSeconds,
                         .fadeOutSeconds = title.fadeOutSeconds,
                         .holdSeconds = title.holdSeconds,
                         .effectSeconds = title.effectSeconds};
        std::ranges::copy(title.colour, std::begin(style.colour));
        std::ranges::copy(title.effectColour, std::begin(style.effectColour));
        store(title.name, title.text, style);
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
