// The menu's typeface, Inter, which is built in: measuring, breaking and drawing UTF-8.
#pragma once

#include <string_view>

#include "lambdavr/frontend/menu/panel.h"

namespace fl::menu {

// Longer text is cut before it is measured, so that no name or log line can stall a frame.
constexpr size_t kMaxTextBytes = 4096;

struct Glyph {
    int index = 0;  // In the style's font.
    float left = 0;
    float right = 0;
    size_t firstByte = 0;
};

// A byte that is not part of valid UTF-8 is a Latin-1 letter, as in the files of old mods.
std::vector<Glyph> glyphsOf(std::string_view text, Style style);

float widthOf(std::string_view text, Style style);
float lineHeightOf(Style style);
float capitalHeightOf(Style style);

// With an ellipsis in place of what does not fit.
std::string shortened(std::string_view text, Style style, float width);

// Broken at line ends and spaces, and within a word that is wider than a line.
std::vector<std::string> wrapped(std::string_view text, Style style, float width);

// Without its last letter.
std::string_view backspaced(std::string_view text);

struct GlyphPicture {
    Image image;   // Premultiplied white.
    IVec2 corner;  // From the pen, on the baseline.
};

// `shift` is the pen's fraction of a pixel.
GlyphPicture pictureOf(int glyphIndex, Style style, float shift);

}  // namespace fl::menu
