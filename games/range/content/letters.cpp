// The letters of the signs, in the menu's typeface.
#include <stb_truetype.h>

#include "../shared.h"
#include "content.h"
#include "core/base/error.h"

namespace fl::range {

void writeLetters(const Path& stem) {
    using namespace letters;
    constexpr float kHeight = 52;
    constexpr int kBaseline = 47;
    const Bytes file = readFile(FL_SIGN_FONT, SIZE_MAX);
    stbtt_fontinfo font;
    if (!stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(file.data()), 0))
        fail("{} is not a font", FL_SIGN_FONT);
    const float scale = stbtt_ScaleForPixelHeight(&font, kHeight);

    const IVec2 size = IVec2(kColumns, kRows) * kCell;
    goldsrc::IndexedImage image{size.x, size.y, std::vector<uint8_t>(static_cast<size_t>(size.x) * size.y)};
    image.palette.back() = {255, 255, 255};
    Bytes widths;
    for (int cell = 0; cell < kCount; ++cell) {
        const int letter = ' ' + cell;
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        widths.push_back(static_cast<std::byte>(std::lround(static_cast<float>(advance) * scale)));

        IVec2 min;
        IVec2 max;
        stbtt_GetCodepointBitmapBox(&font, letter, scale, scale, &min.x, &min.y, &max.x, &max.y);
        const IVec2 at = IVec2(cell % kColumns, cell / kColumns) * kCell + IVec2(kMargin, kBaseline) + min;
        stbtt_MakeCodepointBitmap(&font, &image.indices.at(at.y * size.x + at.x), max.x - min.x,
                                  max.y - min.y, size.x, scale, scale, letter);
    }
    writeFile(stem.string() + ".spr",
              goldsrc::writeSprite(
                  {.blend = goldsrc::SpriteBlend::IndexAlpha, .size = size, .frames = {{{}, image}}}));
    writeFile(stem.string() + ".dat", widths);
}

}  // namespace fl::range
