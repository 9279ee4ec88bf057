#include "lambdavr/frontend/menu/mark_atlas.h"

#include <algorithm>
#include <cmath>

#include "lambdavr/frontend/menu/font.h"

namespace fl::menu {
namespace {

// Letters are drawn for this many places within a pixel, so that they are both sharp and evenly spaced.
constexpr int kStepsPerPixel = 3;

constexpr float kCursorRadius = 11;

}  // namespace

void MarkAtlas::clear() {
    next_ = {};
    shelfEnd_ = 0;
    overflowed_ = false;
    letters_.clear();
    pictures_.clear();
    white_ = add(Image(1, 1, {255, 255, 255, 255}));
}

// The shader keeps within each picture's texels, so they need no gutter.
Rect MarkAtlas::add(const Image& picture) {
    if (next_.x + picture.width > kSide) next_ = {0, shelfEnd_};
    if (picture.width > kSide || next_.y + picture.height > kSide) {
        overflowed_ = true;
        return white_;
    }
    const IVec2 corner = next_;
    for (int y = 0; y < picture.height && picture.width > 0; ++y)
        std::copy_n(&picture.at(0, y), picture.width, &image_.at(corner.x, corner.y + y));
    next_.x += picture.width;
    shelfEnd_ = std::max(shelfEnd_, corner.y + picture.height);
    changed_ = {std::min(changed_.first, corner.y), std::max(changed_.end, shelfEnd_)};
    return {Vec2(corner), Vec2(picture.width, picture.height)};
}

MarkAtlas::Rows MarkAtlas::takeChangedRows() {
    return std::exchange(changed_, {});
}

Mark MarkAtlas::markOf(const Shape& shape) {
    if (shape.picture && !pictures_.contains(shape.picture)) pictures_[shape.picture] = add(*shape.picture);
    const Rect texels = shape.picture ? pictures_[shape.picture] : white_;
    const Vec2 halfSize = shape.rect.size / 2.0f;
    return {.centre = shape.rect.centre(),
            .halfSize = halfSize,
            .firstTexel = texels.corner,
            .endTexel = texels.end(),
            .colour = shape.colour,
            .radius = std::min({shape.radius, halfSize.x, halfSize.y}),
            .outline = shape.outline,
            .turn = shape.turn};
}

void MarkAtlas::addMarks(const Label& label, std::vector<Mark>& marks) {
    const float baseline = std::round(label.rect.centre().y + capitalHeightOf(label.style) / 2);
    for (const Glyph& glyph : glyphsOf(label.text, label.style)) {
        const float pen = label.rect.corner.x + glyph.left;
        const auto step = static_cast<int>((pen - std::floor(pen)) * kStepsPerPixel);
        const auto [found, fresh] = letters_.try_emplace({label.style, glyph.index, step});
        Letter& letter = found->second;
        if (fresh) {
            const auto [image, corner] =
                pictureOf(glyph.index, label.style, static_cast<float>(step) / kStepsPerPixel);
            letter = {add(image), Vec2(corner)};
        }
        if (letter.texels.size.x == 0) continue;
        const Rect rect{Vec2(std::floor(pen), baseline) + letter.corner, letter.texels.size};
        marks.push_back(
            {rect.centre(), rect.size / 2.0f, letter.texels.corner, letter.texels.end(), label.colour});
    }
}

std::vector<Mark> MarkAtlas::collect(const Panel& panel) {
    std::vector<Mark> marks;
    marks.reserve(panel.shapes.size());
    for (const Shape& shape : panel.shapes) marks.push_back(markOf(shape));
    for (const Label& label : panel.labels) addMarks(label, marks);
    if (panel.cursor) {
        const Rect ring = Rect{*panel.cursor}.grownBy(kCursorRadius);
        marks.push_back(markOf({ring.grownBy(1.5f), 2 * kCursorRadius, {0, 0, 0, 0.45f}, 6}));
        marks.push_back(markOf({ring, kCursorRadius, Colour(1), 3}));
    }
    return marks;
}

std::vector<Mark> MarkAtlas::marksOf(const Panel& panel) {
    std::vector<Mark> marks = collect(panel);
    if (!overflowed_) return marks;
    clear();
    return collect(panel);
}

}  // namespace fl::menu
