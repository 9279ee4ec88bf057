#include "lambdavr/game/client/hud/subtitles.h"

#include <algorithm>
#include <ranges>

#include "goldsrc/files/encoding.h"
#include "lambdavr/game/client/hud/legibility.h"

namespace fl::hud {
namespace {

// Broken at line ends and spaces, and within a word that is wider than a line.
std::vector<std::u32string_view> wrapped(std::u32string_view text, const Font& font, int width) {
    std::vector<std::u32string_view> lines;
    while (!text.empty()) {
        size_t length = 0;
        for (int used = 0; length < text.size() && text[length] != '\n' && used < width; ++length)
            used += font[text[length]].advance;
        const size_t space = text.find_last_of(U" \n", length);
        if (length < text.size() && space != std::u32string_view::npos) length = space;
        if (length > 0) lines.push_back(text.substr(0, length));
        text.remove_prefix(std::min(text.find_first_not_of(U" \n", length), text.size()));
    }
    return lines;
}

}  // namespace

void drawSubtitles(Canvas& canvas, std::span<const scene::Subtitle> subtitles, int bottom, int width) {
    const size_t linesInPage = subtitles.size() == 1 ? 3 : 2;
    const Font& font = canvas.font();
    const int step = font.lineHeight() * 9 / 8;
    const int margin = font.lineHeight() / 2;
    for (const scene::Subtitle& subtitle : std::views::reverse(subtitles)) {
        const std::u32string letters = goldsrc::lettersOf(subtitle.text);
        const std::vector<std::u32string_view> lines = wrapped(letters, font, width);
        if (lines.empty()) continue;
        const auto spoken = static_cast<size_t>(subtitle.progress * static_cast<float>(lines.size()));
        const size_t first = std::min(spoken, lines.size() - 1) / linesInPage * linesInPage;
        const auto page = std::span(lines).subspan(first, std::min(linesInPage, lines.size() - first));

        int widest = 0;
        for (const std::u32string_view line : page) widest = std::max(widest, font.widthOf(line));
        const int top = bottom - step * static_cast<int>(page.size());
        canvas.drawPlate(Vec2(-widest / 2, top + margin / 4), Vec2(widest / 2, bottom - margin / 2),
                         static_cast<float>(margin), kPlate);
        for (int y = top; const std::u32string_view line : page) {
            canvas.drawCentred(line, {0, y}, {lightened(subtitle.colour), 1});
            y += step;
        }
        bottom = top - margin * 3 / 2;
    }
}

}  // namespace fl::hud
