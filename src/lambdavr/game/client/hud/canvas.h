// Records what the HUD draws in one frame as quads, which the renderer shows to both eyes.
#pragma once

#include <optional>

#include "goldsrc/abi/hud.h"
#include "lambdavr/game/client/hud/font.h"

namespace fl::hud {

// The HUD's size in its own pixels, for a window or else a headset. `scale` is 2 if the game has large
// sprites. A game's layout needs 640 by 480, and would be tiny beyond 720 rows.
IVec2 hudSizeFor(std::optional<IVec2> window, int scale);

// Clockwise from the top.
inline Vec2 towards(float radians) {
    return {glm::sin(radians), -glm::cos(radians)};
}

struct Shapes {
    scene::Picture white;
    scene::Picture dot;
};

// Positions are pixels from the top left. Tints are premultiplied: with an alpha of 0 they add.
class Canvas {
public:
    // `font` must outlive it.
    Canvas(const Font& font, const Shapes& shapes) : font_(font), shapes_(shapes) {}

    const Font& font() const { return font_; }
    const Shapes& shapes() const { return shapes_; }

    // `magnified` says that the HUD's pixels are not the picture's.
    void begin(bool magnified);
    std::vector<scene::Quad>& quads() { return quads_; }

    // `part` is cut to the picture, and is all of it if null. Without a size it keeps its own.
    void drawPicture(const scene::Picture& picture, const abi::Rect* part, IVec2 corner, Vec4 tint,
                     std::optional<IVec2> size = {});
    void fill(IVec2 corner, IVec2 size, Vec4 tint);
    void fill(const std::array<Vec2, 4>& corners, Vec4 tint);

    // It fills the rectangle, and has a rounded, soft margin outside that.
    void drawPlate(Vec2 min, Vec2 max, float margin, Vec4 tint);

    // Part of a ring. Angles are radians, clockwise from the top. It leaves `gap` to its neighbours all along
    // its sides.
    struct Arc {
        Vec2 centre;
        float middle = 0;
        float span = 2 * kPi;
        float inner = 0;
        float outer = 0;
        float gap = 0;
    };
    void drawArc(const Arc& arc, Vec4 tint);

    // Returns how far it moved the pen.
    int drawText(std::u32string_view text, IVec2 pen, Vec4 tint);

    // Each line about the middle of `top`.
    void drawCentred(std::u32string_view text, IVec2 top, Vec4 tint);

    // Scales and then moves the quads from `firstQuad` on.
    void transform(size_t firstQuad, float scale, Vec2 shift);

    // It cuts pictures only.
    std::optional<abi::Rect> scissor;

private:
    void add(const scene::Picture& picture, Vec2 min, Vec2 max, Vec2 uvMin, Vec2 uvMax, Vec4 tint);

    const Font& font_;
    Shapes shapes_;
    bool magnified_ = false;
    std::vector<scene::Quad> quads_;
};

}  // namespace fl::hud
