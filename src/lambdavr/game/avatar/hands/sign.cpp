#include "lambdavr/game/avatar/hands/sign.h"

#include <algorithm>

#include "goldsrc/files/encoding.h"

namespace fl::hands {

Sign::Icon::Icon(const client::Client::Icon& whole) : picture(whole.picture) {
    if (exists()) lit = hud::litPartOf(picture.image(), whole.corner, whole.size);
}

void Sign::plate(Vec2 size, float margin, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    canvas_.drawPlate(margin - size / 2.0f, size / 2.0f - margin, margin, tint);
    for (scene::Quad& quad : std::span(canvas_.quads()).subspan(first)) quad.solid = true;
    plateEnds_.push_back(canvas_.quads().size());
}

void Sign::box(Vec2 centre, Vec2 size, Vec4 tint) {
    const Vec2 min = centre - size / 2.0f;
    const Vec2 max = centre + size / 2.0f;
    fill({min, {max.x, min.y}, max, {min.x, max.y}}, tint);
}

void Sign::dot(Vec2 centre, float radius, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    canvas_.drawPicture(canvas_.shapes().dot, nullptr, {}, tint, IVec2(1));
    fit(first, Vec2(1), centre, Vec2(2 * radius));
}

void Sign::text(std::string_view letters, Vec2 centre, Vec2 room, Vec4 tint) {
    const size_t first = canvas_.quads().size();
    const int width = canvas_.drawText(goldsrc::lettersOf(letters), {}, tint);
    fit(first, Vec2(width, canvas_.font().lineHeight()), centre, room);
}

// A game's icons are light on black, and add.
void Sign::icon(const Icon& icon, Vec2 centre, Vec2 room, Vec4 tint) {
    std::vector<scene::Quad>& quads = canvas_.quads();
    const size_t first = quads.size();
    const auto& [corner, size, gain] = icon.lit;
    const abi::Rect part{
        .left = corner.x, .right = corner.x + size.x, .top = corner.y, .bottom = corner.y + size.y};
    canvas_.drawPicture(icon.picture, &part, {}, {Vec3(tint), 0});
    if (quads.size() > first) hud::addWithGain(quads, quads.back(), gain - 1);
    fit(first, size, centre, room);
}

void Sign::fit(size_t firstQuad, Vec2 size, Vec2 centre, Vec2 room) {
    const Vec2 scales = room / glm::max(size, 1.0f);
    const float scale = std::min(scales.x, scales.y);
    canvas_.transform(firstQuad, scale, centre - size * scale / 2.0f);
}

void Sign::layOn(std::vector<scene::Quad>& quads, Vec3 origin, Vec3 right, Vec3 down) {
    const Vec3 lift = glm::cross(down, right) / glm::length(right) / 2.0f;
    for (size_t index = 0; scene::Quad quad : canvas_.quads()) {
        if (std::ranges::count(plateEnds_, index++) != 0) origin += lift;
        for (scene::Corner& corner : quad.corners)
            corner.position = origin + right * corner.position.x + down * corner.position.y;
        quads.push_back(quad);
    }
}

}  // namespace fl::hands
