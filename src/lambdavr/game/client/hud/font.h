// The HUD's letters: the game's own where it has them, and otherwise those of the built-in DejaVu Sans Bold.
#pragma once

#include <functional>
#include <map>

#include "lambdavr/link/scene/quads.h"

namespace fl::goldsrc {
struct WadFont;
}

namespace fl::hud {

struct Glyph {
    scene::Picture picture;
    Vec2 uvMin;
    Vec2 uvMax;
    Vec2 offset;  // From the pen, which is at the top of the line. These are in the HUD's pixels.
    Vec2 size;
    int advance = 0;
};

// Makes a sprite one that scenes can show, and gives its first frame.
using SpriteKeeper = std::function<scene::Picture(goldsrc::Sprite)>;

class Font {
public:
    // Both are enlarged by `scale`.
    Font(SpriteKeeper keep, int scale);
    Font(SpriteKeeper keep, int scale, const goldsrc::WadFont& own);

    int lineHeight() const { return lineHeight_; }

    // The first use of a letter past Latin-1 makes a sprite for the 256 round it.
    const Glyph& operator[](char32_t letter) const;
    int widthOf(std::u32string_view text) const;

private:
    static constexpr char32_t kPageSize = 256;
    using Page = std::array<Glyph, kPageSize>;

    Page makePage(char32_t first) const;

    SpriteKeeper keep_;
    int lineHeight_;
    Page latin_;
    mutable std::map<char32_t, Page> pages_;  // By their first letters.
};

// With the game's letters from gfx.wad or fonts.wad, if it has those.
Font loadFont(const goldsrc::FileSystem& files, const SpriteKeeper& keep, int scale);

}  // namespace fl::hud
