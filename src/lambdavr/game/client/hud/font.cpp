#include "lambdavr/game/client/hud/font.h"

#include <cmath>

#include <stb_truetype.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/formats/wad_font.h"

asm(".pushsection .rodata\n"
    "flHudFontFile: .incbin \"" FL_HUD_FONT
    "\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char flHudFontFile[];

namespace fl::hud {
namespace {

scene::Picture pictureOf(const SpriteKeeper& keep, goldsrc::IndexedImage image, goldsrc::SpriteBlend blend) {
    return keep({.blend = blend, .frames = {{{}, std::move(image)}}});
}

bool isBuiltIn(char32_t letter) {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo info{};
        FL_ASSERT(stbtt_InitFont(&info, flHudFontFile, 0) != 0);
        return info;
    }();
    return letter <= 0xffff && stbtt_FindGlyphIndex(&font, static_cast<int>(letter)) != 0;
}

}  // namespace

Font::Font(SpriteKeeper keep, int scale)
    : keep_(std::move(keep)), lineHeight_(16 * scale), latin_(makePage(0)) {}

// Translations have put their own letters in place of Latin-1's, so a game's font keeps all that it has.
Font::Font(SpriteKeeper keep, int scale, const goldsrc::WadFont& own)
    : keep_(std::move(keep)), lineHeight_(own.lineHeight * scale), latin_(makePage(0)) {
    const scene::Picture picture = pictureOf(keep_, own.image, goldsrc::SpriteBlend::AlphaTest);
    const Vec2 imageSize(own.image.width, own.image.height);
    for (size_t letter = 0; letter < latin_.size(); ++letter) {
        const auto& [corner, width] = own.letters[letter];
        const IVec2 size(width, own.lineHeight);
        if (width == 0) continue;
        latin_[letter] = {picture, Vec2(corner) / imageSize, Vec2(corner + size) / imageSize,
                          {},      Vec2(size * scale),       width * scale};
    }
}

// A headset has about two pixels for each of the HUD's, whose lines are 16 high.
Font::Page Font::makePage(char32_t first) const {
    constexpr float kBakedHeight = 32;
    constexpr float kBaseline = 0.8f * kBakedHeight;
    constexpr int kSide = 512;
    const int skipped = first == 0 ? ' ' : 0;
    goldsrc::IndexedImage image{kSide, kSide, std::vector<uint8_t>(size_t{kSide} * kSide)};
    image.palette.back() = {255, 255, 255};
    std::array<stbtt_bakedchar, kPageSize> baked{};
    stbtt_BakeFontBitmap(flHudFontFile, 0, kBakedHeight, image.indices.data(), kSide, kSide,
                         static_cast<int>(first) + skipped, int{kPageSize} - skipped, &baked[skipped]);

    const scene::Picture picture = pictureOf(keep_, std::move(image), goldsrc::SpriteBlend::IndexAlpha);
    const float shrink = static_cast<float>(lineHeight_) / kBakedHeight;
    Page page;
    for (size_t index = 0; const stbtt_bakedchar& source : baked) {
        const Vec2 min(source.x0, source.y0);
        const Vec2 max(source.x1, source.y1);
        page[index++] = {picture,
                         min / float{kSide},
                         max / float{kSide},
                         Vec2(source.xoff, source.yoff + kBaseline) * shrink,
                         (max - min) * shrink,
                         static_cast<int>(std::lround(source.xadvance * shrink))};
    }
    return page;
}

const Glyph& Font::operator[](char32_t letter) const {
    if (letter < kPageSize) return latin_[letter];
    if (!isBuiltIn(letter)) return latin_['?'];
    const char32_t first = letter / kPageSize * kPageSize;
    if (!pages_.contains(first)) pages_[first] = makePage(first);
    return pages_[first][letter - first];
}

int Font::widthOf(std::u32string_view text) const {
    int width = 0;
    for (const char32_t letter : text) width += (*this)[letter].advance;
    return width;
}

Font loadFont(const goldsrc::FileSystem& files, const SpriteKeeper& keep, int scale) {
    for (const auto& [wad, name] : {std::pair("gfx.wad", "creditsfont"), std::pair("fonts.wad", "font1")}) {
        try {
            const std::optional<Bytes> file = files.readIfPresent(wad);
            if (const auto source = file ? goldsrc::readWadFont(*file, wad, name) : std::nullopt)
                return {keep, scale, *source};
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
    return {keep, scale};
}

}  // namespace fl::hud
