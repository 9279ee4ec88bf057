#include "lambdavr/game/client/hud/subtitles.h"

#include <algorithm>

#include "core/base/parse.h"
#include "goldsrc/files/encoding.h"

namespace fl::hud {

void drawSubtitles(Canvas& canvas, std::span<const std::string> speeches, IVec2 size) {
    constexpr size_t kMostLines = 6;
    const Font& font = canvas.font();
    std::vector<std::string> lines;
    for (const std::string& speech : speeches) {
        lines.emplace_back();
        for (const std::string_view word : split(speech, ' ')) {
            if (!lines.back().empty() &&
                font.widthOf(goldsrc::lettersOf(lines.back() + std::string(word))) > size.y)
                lines.emplace_back();
            lines.back().append(lines.back().empty() ? "" : " ").append(word);
        }
    }

    const int margin = font.lineHeight() / 6;
    const int step = font.lineHeight() + 2 * margin;
    const auto shown = std::span(lines).last(std::min(lines.size(), kMostLines));
    int top = size.y * 3 / 4 - step * static_cast<int>(shown.size());
    for (const std::string& line : shown) {
        const int width = font.widthOf(goldsrc::lettersOf(line));
        const int left = (size.x - width) / 2;
        canvas.fill({left - 3 * margin, top}, {width + 6 * margin, step}, {0, 0, 0, 0.7f});
        canvas.drawText(goldsrc::lettersOf(line), {left, top + margin}, Vec4(1));
        top += step;
    }
}

}  // namespace fl::hud
