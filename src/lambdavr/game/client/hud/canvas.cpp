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
    add(shapes_.white, corner, Vec2(corner) + Vec2(size), {}, {}, tint);
}

void Canvas::fill(const std::array<Vec2, 4>& corners, Vec4 tint) {
    scene::Quad& quad = quads_.emplace_back(scene::Quad{shapes_.white});
    for (size_t index = 0; index < corners.size(); ++index)
        quad.corners[index] = {{corners[index], 0}, {}, scene::packedTint(tint)};
}

// The dot, cut in four and stretched between the cuts.
void Canvas::drawPlate(Vec2 min, Vec2 max, float margin, Vec4 tint) {
    const std::array<Vec2, 4> edges{min - margin, min, max, max + margin};
    constexpr std::array kUvs{0.0f, 0.5f, 0.5f, 1.0f};
    for (size_t row = 0; row < 3; ++row) {
        for (size_t column = 0; column < 3; ++column) {
            add(shapes_.dot, {edges[column].x, edges[row].y}, {edges[column + 1].x, edges[row + 1].y},
                {kUvs[column], kUvs[row]}, {kUvs[column + 1], kUvs[row + 1]}, tint);
        }
    }
}

void Canvas::drawArc(const Arc& arc, Vec4 tint) {
    const int steps = static_cast<int>(arc.span * 10) + 1;
    const auto point = [&](int step, float radius) {
        const float share = static_cast<float>(step) / static_cast<float>(steps) - 0.5f;
        return arc.centre +
               towards(arc.middle + share * (arc.span - (arc.gap > 0 ? arc.gap / radius : 0))) * radius;
    };
    for (int step = 0; step < steps; ++step)
        fill({point(step, arc.inner), point(step, arc.outer), point(step + 1, arc.outer),
              point(step + 1, arc.inner)},
             tint);
}

void Canvas::transform(size_t firstQuad, float scale, Vec2 shift) {
    for (scene::Quad& quad : std::span(quads_).subspan(firstQuad)) {
        for (scene::Corner& corner : quad.corners)
            corner.position = {Vec2(corner.position) * scale + shift, 0};
    }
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
