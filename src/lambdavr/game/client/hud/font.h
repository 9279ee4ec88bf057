// The HUD's letters: one for each byte, as in Latin-1.
#pragma once

#include <functional>

#include "lambdavr/link/scene/quads.h"

namespace fl::hud {

struct Glyph {
    Vec2 uvMin;
    Vec2 uvMax;
    Vec2 offset;  // From the pen, which is at the top of the line. These are in the HUD's pixels.
    Vec2 size;
    int advance = 0;
};

struct Font {
    scene::Picture picture;
    int lineHeight = 0;
    std::array<Glyph, 256> glyphs;

    const Glyph& operator[](int letter) const { return glyphs[letter & 0xff]; }
    int widthOf(std::string_view text) const;
};

// Makes a sprite one that scenes can show, and gives its first frame.
using SpriteKeeper = std::function<scene::Picture(goldsrc::Sprite)>;

Font builtInFont(const SpriteKeeper& keep, int scale);

// The game's own from gfx.wad or fonts.wad, or else the built-in one, enlarged by `scale`.
Font loadFont(const goldsrc::FileSystem& files, const SpriteKeeper& keep, int scale);

}  // namespace fl::hud
