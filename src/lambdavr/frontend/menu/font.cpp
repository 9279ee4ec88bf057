#include "lambdavr/frontend/menu/font.h"

#include <algorithm>
#include <array>
#include <bit>

#include <stb_truetype.h>

#include "core/base/error.h"
#include "core/base/parse.h"

asm(".pushsection .rodata\n"
    "flMenuFontFile: .incbin \"" FL_MENU_FONT
    "\"\n"
    "flMenuBoldFontFile: .incbin \"" FL_MENU_BOLD_FONT
    "\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char flMenuFontFile[];
extern "C" [[gnu::visibility("hidden")]] const unsigned char flMenuBoldFontFile[];

namespace fl::menu {
namespace {

struct Face {
    Face(const unsigned char* file, float pixelsPerEm) : size(pixelsPerEm) {
        FL_ASSERT(stbtt_InitFont(&font, file, 0) != 0);
        scale = stbtt_ScaleForMappingEmToPixels(&font, size);
    }

    stbtt_fontinfo font{};
    float size;
    float scale;
};

const Face& faceOf(Style style) {
    static const std::array<Face, 4> faces{
        {{flMenuFontFile, 24}, {flMenuFontFile, 30}, {flMenuBoldFontFile, 30}, {flMenuBoldFontFile, 48}}};
    return faces[static_cast<size_t>(style)];
}

bool continuesLetter(char byte) {
    return (static_cast<uint8_t>(byte) & 0xc0) == 0x80;
}

int takeLetter(std::string_view& text) {
    const auto first = static_cast<uint8_t>(text.front());
    const size_t length = std::countl_one(first);
    const bool sequence = length >= 2 && length <= 4 && length <= text.size() &&
                          std::ranges::all_of(text.substr(1, length - 1), continuesLetter);
    int letter = sequence ? first & (0x7f >> length) : first;
    for (size_t at = 1; sequence && at < length; ++at) letter = letter << 6 | (text[at] & 0x3f);
    text.remove_prefix(sequence ? length : 1);
    return std::max(letter, int{' '});
}

// The bytes of as many letters as fit, but of one at least.
size_t bytesWithin(std::string_view text, Style style, float width) {
    text = text.substr(0, kMaxTextBytes / 8);  // More than any line holds.
    for (const Glyph& glyph : glyphsOf(text, style)) {
        if (glyph.right > width && glyph.firstByte > 0) return glyph.firstByte;
    }
    return text.size();
}

}  // namespace

std::vector<Glyph> glyphsOf(std::string_view text, Style style) {
    const Face& face = faceOf(style);
    text = text.substr(0, kMaxTextBytes);
    std::vector<Glyph> glyphs;
    float pen = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const size_t firstByte = text.size() - rest.size();
        const int index = stbtt_FindGlyphIndex(&face.font, takeLetter(rest));
        const int kerning =
            glyphs.empty() ? 0 : stbtt_GetGlyphKernAdvance(&face.font, glyphs.back().index, index);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&face.font, index, &advance, nullptr);
        const float left = pen + static_cast<float>(kerning) * face.scale;
        pen = left + static_cast<float>(advance) * face.scale;
        glyphs.push_back({index, left, pen, firstByte});
    }
    return glyphs;
}

float widthOf(std::string_view text, Style style) {
    return text.empty() ? 0 : glyphsOf(text, style).back().right;
}

float lineHeightOf(Style style) {
    return glm::round(1.35f * faceOf(style).size);
}

float capitalHeightOf(Style style) {
    return 0.727f * faceOf(style).size;
}

std::string shortened(std::string_view text, Style style, float width) {
    constexpr std::string_view kEllipsis = "…";
    if (bytesWithin(text, style, width) == text.size()) return std::string(text);
    const size_t kept = bytesWithin(text, style, width - widthOf(kEllipsis, style));
    return std::string(trim(text.substr(0, kept))).append(kEllipsis);
}

std::vector<std::string> wrapped(std::string_view text, Style style, float width) {
    std::vector<std::string> lines;
    for (std::string_view rest : split(text.substr(0, kMaxTextBytes), '\n')) {
        do {
            size_t length = bytesWithin(rest, style, width);
            if (const size_t space = rest.rfind(' ', length); length < rest.size() && space != rest.npos)
                length = space;
            lines.emplace_back(rest.substr(0, length));
            rest = trim(rest.substr(length));
        } while (!rest.empty());
    }
    return lines;
}

std::string_view backspaced(std::string_view text) {
    return text.empty() ? text : text.substr(0, glyphsOf(text, Style::Body).back().firstByte);
}

GlyphPicture pictureOf(int glyphIndex, Style style, float shift) {
    const Face& face = faceOf(style);
    IVec2 first;
    IVec2 end;
    stbtt_GetGlyphBitmapBoxSubpixel(&face.font, glyphIndex, face.scale, face.scale, shift, 0, &first.x,
                                    &first.y, &end.x, &end.y);
    Image image(end.x - first.x, end.y - first.y);
    std::vector<uint8_t> coverage(image.pixels.size());
    stbtt_MakeGlyphBitmapSubpixel(&face.font, coverage.data(), image.width, image.height, image.width,
                                  face.scale, face.scale, shift, 0, glyphIndex);
    std::ranges::transform(coverage, image.pixels.begin(),
                           [](uint8_t level) { return Rgba8{level, level, level, level}; });
    return {std::move(image), first};
}

}  // namespace fl::menu
