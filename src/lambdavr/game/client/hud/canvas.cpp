#include "lambdavr/game/client/hud/canvas.h"

namespace fl::hud {

IVec2 hudSizeFor(std::optional<IVec2> window, int scale) {
    const IVec2 least = IVec2(640, 480) * scale;
    if (!window) return least;
    const Vec2 size = glm::max(*window, 1);
    const Vec2 needed = Vec2(least) / size;
    return glm::round(size * glm::max(glm::max(needed.x, needed.y),
                                      glm::min(static_cast<float>(720 * scale) / size.y, 1.0f)));
}

void Canvas::begin(bool magnified) {
    magnified_ = magnified;
    scissor.reset();
    quads_.clear();
}

void Canvas::add(const scene::Picture& picture, Vec2 min, Vec2 max, Vec2 uvMin, Vec2 uvMax, Vec4 tint) {
    if (max.x <= min.x || max.y <= min.y) return;
    const Rgba8 packed = scene::packedTint(tint);
    quads_.push_back({picture,
                      {{{{min, 0}, uvMin, packed},
                        {{max.x, min.y, 0}, {uvMax.x, uvMin.y}, packed},
                        {{max, 0}, uvMax, packed},
                        {{min.x, max.y, 0}, {uvMin.x, uvMax.y}, packed}}}});
}

void Canvas::drawPicture(const scene::Picture& picture, const abi::Rect* part, IVec2 corner, Vec4 tint,
                         std::optional<IVec2> size) {
    if (picture.sprite == nullptr) return;
    const Vec2 whole(picture.image().width, picture.image().height);
    const Vec2 first = part != nullptr ? glm::clamp(Vec2(part->left, part->top), Vec2(0), whole) : Vec2(0);
    const Vec2 last = part != nullptr ? glm::clamp(Vec2(part->right, part->bottom), Vec2(0), whole) : whole;
    const Vec2 extent = size ? Vec2(*size) : last - first;

    Vec2 min = corner;
    Vec2 max = min + extent;
    if (scissor) {
        min = glm::max(min, Vec2(scissor->left, scissor->top));
        max = glm::min(max, Vec2(scissor->right, scissor->bottom));
    }

    // Many icons share a sprite, and filtering would show their neighbours' edges.
    const float inset = magnified_ ? 0.5f : 0;
    const auto uvAt = [&](Vec2 pixel) {
        return glm::mix(first + inset, last - inset, (pixel - Vec2(corner)) / extent) / whole;
    };
    add(picture, min, max, uvAt(min), uvAt(max), tint);
}

void Canvas::fill(IVec2 corner, IVec2 size, Vec4 tint) {
    add(white_, corner, Vec2(corner) + Vec2(size), {}, {}, tint);
}

int Canvas::drawText(std::u32string_view text, IVec2 pen, Vec4 tint) {
    int moved = 0;
    for (const char32_t letter : text) {
        const Glyph& glyph = font_[letter];
        const Vec2 min = Vec2(pen) + Vec2(moved, 0) + glyph.offset;
        if (letter != ' ') add(glyph.picture, min, min + glyph.size, glyph.uvMin, glyph.uvMax, tint);
        moved += glyph.advance;
    }
    return moved;
}

void Canvas::drawCentred(std::u32string_view text, IVec2 top, Vec4 tint) {
    for (; !text.empty(); top.y += font_.lineHeight()) {
        const std::u32string_view line = text.substr(0, text.find_first_of(U"\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        drawText(line, top - IVec2(font_.widthOf(line) / 2, 0), tint);
    }
}

}  // namespace fl::hud
