#include "lambdavr/game/client/hud/sprite_list.h"

#include <algorithm>

#include "core/console/syntax.h"
#include "goldsrc/files/tokens.h"

namespace fl::hud {

std::vector<abi::SpriteRow> parseSpriteList(std::string_view text) {
    goldsrc::Tokens tokens(text);
    bool ended = false;
    const auto word = [&] {
        const std::optional<goldsrc::Token> token = tokens.next();
        ended |= !token;
        return token ? token->text : "";
    };
    constexpr float kLargest = INT16_MAX;
    const auto number = [&] {
        return static_cast<int>(std::clamp(console::parseNumber(word()), -kLargest, kLargest));
    };

    std::vector<abi::SpriteRow> rows;
    for (int left = number(); left > 0; --left) {
        abi::SpriteRow row{};
        word().copy(row.name, sizeof row.name - 1);
        row.resolution = number();
        word().copy(row.sprite, sizeof row.sprite - 1);
        row.rect.left = number();
        row.rect.top = number();
        row.rect.right = row.rect.left + number();
        row.rect.bottom = row.rect.top + number();
        if (ended) break;
        rows.push_back(row);
    }
    return rows;
}

}  // namespace fl::hud
