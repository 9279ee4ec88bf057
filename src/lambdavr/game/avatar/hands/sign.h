// A flat drawing of shapes, icons and text of any size, to be laid on a plane. Its y runs downward.
#pragma once

#include "lambdavr/game/client/client.h"
#include "lambdavr/game/client/hud/legibility.h"

namespace fl::hands {

// Premultiplied.
constexpr Vec4 kAmber(1, 0.66f, 0.2f, 1);
constexpr Vec4 kAlarm(1, 0.42f, 0.34f, 1);
constexpr Vec4 kChalk(0.92f, 0.92f, 0.9f, 1);

class Sign {
public:
    // A game's are dim, and mostly margin.
    struct Icon {
        explicit Icon(const client::Client::Icon& whole);

        bool exists() const { return picture.sprite != nullptr; }

        scene::Picture picture;
        hud::LitPart lit;
    };

    Sign(const hud::Font& font, const client::Client::Shapes& shapes)
        : canvas_(font, {shapes.white, shapes.dot}) {}

    // Rounded and solid, so that it hides the HUD beyond it. It lies under what is drawn after it.
    void plate(Vec2 size, float margin, Vec4 tint);

    void fill(const std::array<Vec2, 4>& corners, Vec4 tint) { canvas_.fill(corners, tint); }
    void arc(const hud::Canvas::Arc& arc, Vec4 tint) { canvas_.drawArc(arc, tint); }
    void box(Vec2 centre, Vec2 size, Vec4 tint);
    void dot(Vec2 centre, float radius, Vec4 tint);

    // Both are as large as fits the room.
    void text(std::string_view letters, Vec2 centre, Vec2 room, Vec4 tint);
    void icon(const Icon& icon, Vec2 centre, Vec2 room, Vec4 tint);

    // `right` and `down` are the lengths of one of its units.
    void layOn(std::vector<scene::Quad>& quads, Vec3 origin, Vec3 right, Vec3 down);

private:
    void fit(size_t firstQuad, Vec2 size, Vec2 centre, Vec2 room);

    hud::Canvas canvas_;
    std::vector<size_t> plateEnds_;  // Into the canvas's quads.
};

}  // namespace fl::hands
