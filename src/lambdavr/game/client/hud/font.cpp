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

Font fontOf(const goldsrc::WadFont& source, const SpriteKeeper& keep, int scale) {
    Font font{pictureOf(keep, source.image, goldsrc::SpriteBlend::AlphaTest), source.lineHeight * scale};
    const Vec2 imageSize(source.image.width, source.image.height);
    for (size_t letter = 0; letter < font.glyphs.size(); ++letter) {
        const auto& [corner, width] = source.letters[letter];
        const IVec2 size(width, source.lineHeight);
        font.glyphs[letter] = {
            Vec2(corner) / imageSize, Vec2(corner + size) / imageSize, {}, Vec2(size * scale), width * scale};
    }
    return font;
}

}  // namespace

// Drawn at twice its size, because a headset has about two pixels for each of the HUD's.
Font builtInFont(const SpriteKeeper& keep, int scale) {
    constexpr int kLineHeight = 16;
    constexpr int kOversampling = 2;
    constexpr int kSide = 512;
    constexpr int kFirst = ' ';
    constexpr int kCount = 256 - kFirst;
    goldsrc::IndexedImage image{kSide, kSide, std::vector<uint8_t>(size_t{kSide} * kSide)};
    image.palette.back() = {255, 255, 255};
    std::array<stbtt_bakedchar, kCount> baked{};
    const int rowsUsed =
        stbtt_BakeFontBitmap(flHudFontFile, 0, kLineHeight * kOversampling, image.indices.data(), kSide,
                             kSide, kFirst, kCount, baked.data());
    FL_ASSERT(rowsUsed > 0);

    Font font{pictureOf(keep, std::move(image), goldsrc::SpriteBlend::IndexAlpha), kLineHeight * scale};
    const float shrink = static_cast<float>(scale) / kOversampling;
    const float baseline = 0.8f * kLineHeight * kOversampling;
    for (int letter = kFirst; const stbtt_bakedchar& source : baked) {
        const Vec2 min(source.x0, source.y0);
        const Vec2 max(source.x1, source.y1);
        font.glyphs[letter++] = {min / float{kSide}, max / float{kSide},
                                 Vec2(source.xoff, source.yoff + baseline) * shrink, (max - min) * shrink,
                                 static_cast<int>(std::lround(source.xadvance * shrink))};
    }
    return font;
}

int Font::widthOf(std::string_view text) const {
    int width = 0;
    for (const char letter : text) width += (*this)[letter].advance;
    return width;
}

Font loadFont(const goldsrc::FileSystem& files, const SpriteKeeper& keep, int scale) {
    for (const auto& [wad, name] : {std::pair("gfx.wad", "creditsfont"), std::pair("fonts.wad", "font1")}) {
        try {
            const std::optional<Bytes> file = files.readIfPresent(wad);
            if (const auto source = file ? goldsrc::readWadFont(*file, wad, name) : std::nullopt)
                return fontOf(*source, keep, scale);
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
    return builtInFont(keep, scale);
}

}  // namespace fl::hud
