// A flat drawing of shapes, icons and text of any size, to be laid on a plane. Its y runs downward.
#pragma once

#include "lambdavr/game/client/client.h"
#include "lambdavr/game/client/hud/canvas.h"

namespace fl::hands {

// Premultiplied.
constexpr Vec4 kAmber(1, 0.66f, 0.2f, 1);
constexpr Vec4 kAlarm(1, 0.25f, 0.18f, 1);
constexpr Vec4 kChalk(0.92f, 0.92f, 0.9f, 1);

class Sign {
public:
    Sign(const hud::Font& font, const client::Client::Shapes& shapes)
        : canvas_(font, shapes.white), shapes_(shapes) {}

    void fill(const std::array<Vec2, 4>& corners, Vec4 tint);
    void box(Vec2 centre, Vec2 size, Vec4 tint);
    void dot(Vec2 centre, float radius, Vec4 tint);

    // Both are as large as fits the room.
    void text(std::string_view letters, Vec2 centre, Vec2 room, Vec4 tint);
    void icon(const client::Client::Icon& icon, Vec2 centre, Vec2 room, Vec4 tint);

    // `right` and `down` are the lengths of one of its units.
    void layOn(std::vector<scene::Quad>& quads, Vec3 origin, Vec3 right, Vec3 down);

private:
    void fit(size_t firstQuad, Vec2 size, Vec2 centre, Vec2 room);

    hud::Canvas canvas_;
    client::Client::Shapes shapes_;
};

}  // namespace fl::hands
