#include "lambdavr/frontend/menu/form.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "lambdavr/frontend/menu/font.h"

namespace fl::menu {
namespace {

Rect cutFirst(Rect& area, int axis, float length, float gap) {
    Rect strip = area;
    strip.size[axis] = length;
    area.corner[axis] += length + gap;
    area.size[axis] -= length + gap;
    return strip;
}

Rect cutLast(Rect& area, int axis, float length, float gap) {
    Rect strip = area;
    strip.corner[axis] = area.end()[axis] - length;
    strip.size[axis] = length;
    area.size[axis] -= length + gap;
    return strip;
}

}  // namespace

Rect cutTop(Rect& area, float height, float gap) {
    return cutFirst(area, 1, height, gap);
}

Rect cutBottom(Rect& area, float height, float gap) {
    return cutLast(area, 1, height, gap);
}

Rect cutLeft(Rect& area, float width, float gap) {
    return cutFirst(area, 0, width, gap);
}

Rect cutRight(Rect& area, float width, float gap) {
    return cutLast(area, 0, width, gap);
}

Rect inset(const Rect& rect, float across, float down) {
    return {rect.corner + Vec2(across, down), rect.size - 2.0f * Vec2(across, down)};
}

Rect columnOf(const Rect& area, size_t index, size_t count, float gap) {
    const float pitch = (area.size.x + gap) / static_cast<float>(count);
    return {area.corner + Vec2(pitch * static_cast<float>(index), 0), {pitch - gap, area.size.y}};
}

std::string capitalised(std::string text) {
    const bool fileName = text.substr(0, text.find(' ')).find_first_of("/._") != std::string::npos;
    if (!fileName && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

void Form::fill(const Rect& rect, float radius, const Colour& colour, float outline) {
    panel.shapes.push_back({rect, radius, colour, outline});
}

void Form::line(Vec2 from, Vec2 to, const Colour& colour, float width) {
    const Vec2 size(glm::distance(from, to) + width, width);
    panel.shapes.push_back(
        {{(from + to - size) / 2.0f, size}, width / 2, colour, 0, std::atan2(to.y - from.y, to.x - from.x)});
}

void Form::chevron(Vec2 centre, Vec2 direction, const Colour& colour) {
    for (const float side : {-11.0f, 11.0f}) {
        line(centre + direction * 5.5f, centre - direction * 5.5f + Vec2(direction.y, direction.x) * side,
             colour, 4);
    }
}

Rect Form::text(std::string_view words, const Rect& area, Style style, const Colour& colour, Align align) {
    Label label{shortened(words, style, area.size.x), area, style, colour};
    label.rect.size.x = widthOf(label.text, style);
    label.rect.corner.x += (area.size.x - label.rect.size.x) * static_cast<float>(align) / 2;
    return panel.labels.emplace_back(std::move(label)).rect;
}

void Form::paragraph(std::string_view words, Rect& area, Style style, const Colour& colour) {
    const float height = lineHeightOf(style);
    const std::vector<std::string> lines = wrapped(words, style, area.size.x);
    for (size_t index = 0; index < lines.size() && area.size.y >= height; ++index) {
        const bool cutShort = area.size.y < 2 * height && index + 1 < lines.size();
        text(cutShort ? lines[index] + "…" : lines[index], cutTop(area, height, 0), style, colour);
    }
}

void Form::add(Control control, float radius) {
    if (control.reach != Control::Reach::Keys) panel.items.push_back({control.name, control.rect});
    if (control.name == hover_) fill(control.rect, radius, kVeil);
    if (focuses(control.name)) fill(control.rect.grownBy(4), radius + 4, kAmber, 4);
    controls.push_back(std::move(control));
}

void Form::button(Control control, std::string_view words) {
    const bool lit = focuses(control.name);
    fill(control.rect, kRadius, lit ? kAmber : kVeil);
    text(words, inset(control.rect, kGap), Style::Strong, lit ? kInk : kWhite, Align::Centre);
    add(std::move(control));
}

void Form::segments(const std::string& owner, const Rect& area, std::span<const std::string_view> choices,
                    std::optional<size_t> chosen, const std::function<void(size_t)>& choose) {
    constexpr float kRim = 5;
    constexpr float kRound = 16;
    fill(area, kRound, kWell);
    float spare = area.size.x;
    for (const std::string_view words : choices) spare -= widthOf(words, Style::Small);
    Rect rest = area;
    for (size_t index = 0; index < choices.size(); ++index) {
        const Rect segment = cutLeft(
            rest, widthOf(choices[index], Style::Small) + spare / static_cast<float>(choices.size()), 0);
        if (index == chosen) fill(segment.grownBy(-kRim), kRound - kRim, {0.93f, 0.94f, 0.96f, 1});
        text(choices[index], segment, Style::Small, index == chosen ? kInk : kWhite, Align::Centre);
        add({.name = fl::format("{}={}", owner, choices[index]),
             .rect = segment,
             .press = [choose, index] { choose(index); },
             .reach = Control::Reach::Pointer,
             .owner = owner},
            kRound);
    }
}

const Control* Form::find(std::string_view name) const {
    const auto found = std::ranges::find(controls, name, &Control::name);
    return found != controls.end() ? &*found : nullptr;
}

}  // namespace fl::menu
