#include "lambdavr/game/avatar/hands/sign.h"

#include <algorithm>

#include "goldsrc/files/encoding.h"

namespace fl::hands {

void Sign::fill(const std::array<Vec2, 4>& corners, Vec4 tint) {
    canvas_.fill({}, {1, 1}, tint);
    for (size_t index = 0; index < corners.size(); ++index)
        canvas_.quads().back().corners[index].position = {corners[index], 0};
}

void Sign::box(Vec2 centre, Vec2 size, Vec4 tint) {
    const Vec2 min = centre - size / 2.0f;
    const Vec2 max = centre + size / 2.0f;
    fill({min, {max.x, min.y}, max, {min.x, max.y}}, tint);
}

void Sign::dot(Vec2 centre, float radius, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    canvas_.drawPicture(shapes_.dot, nullptr, {}, tint, IVec2(1));
    fit(first, Vec2(1), centre, Vec2(2 * radius));
}

void Sign::text(std::string_view letters, Vec2 centre, Vec2 room, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    const int width = canvas_.drawText(goldsrc::lettersOf(letters), {}, tint);
    fit(first, Vec2(width, canvas_.font().lineHeight()), centre, room);
}

// A game's icons are light on black, and add.
void Sign::icon(const client::Client::Icon& icon, Vec2 centre, Vec2 room, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    const abi::Rect part{.left = icon.corner.x,
                         .right = icon.corner.x + icon.size.x,
                         .top = icon.corner.y,
                         .bottom = icon.corner.y + icon.size.y};
    canvas_.drawPicture(icon.picture, &part, {}, {Vec3(tint), 0});
    fit(first, icon.size, centre, room);
}

void Sign::fit(size_t firstQuad, Vec2 size, Vec2 centre, Vec2 room) {
    const Vec2 scales = room / glm::max(size, 1.0f);
    for (scene::Quad& quad : std::span(canvas_.quads()).subspan(firstQuad)) {
        for (scene::Corner& corner : quad.corners)
            corner.position = {centre + (Vec2(corner.position) - size / 2.0f) * std::min(scales.x, scales.y),
                               0};
    }
}

void Sign::layOn(std::vector<scene::Quad>& quads, Vec3 origin, Vec3 right, Vec3 down) {
    for (scene::Quad quad : canvas_.quads()) {
        for (scene::Corner& corner : quad.corners)
            corner.position = origin + right * corner.position.x + down * corner.position.y;
        quads.push_back(quad);
    }
}

}  // namespace fl::hands
