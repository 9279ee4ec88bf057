#include "graphics/glass/leftovers.h"

#include <algorithm>

namespace fl::glass {
namespace {

// The others only darken what is there.
bool coversTexels(const Draw& draw) {
    return draw.program != Program::Shadow && draw.program != Program::Hole;
}

bool sameTexels(const Draw& a, const Draw& b) {
    return a.outline == b.outline && a.part == b.part && a.scissor == b.scissor && coversTexels(b);
}

TexelRect between(IVec2 corner, IVec2 end) {
    return {corner, glm::max(end - corner, 0)};
}

TexelRect overlapOf(const TexelRect& a, const TexelRect& b) {
    return between(glm::max(a.corner, b.corner), glm::min(a.end(), b.end()));
}

int areaOf(const TexelRect& rect) {
    return rect.size.x * rect.size.y;
}

// The outline's rectangle with a margin in its own units, within the scissor.
TexelRect boxOf(const Draw& draw, float margin) {
    const Outline& outline = draw.outline;
    const Vec2 half = (outline.halfSize + margin) * outline.texelsPerUnit;
    return overlapOf(draw.scissor,
                     between(glm::round(outline.centreTexel - half), glm::round(outline.centreTexel + half)));
}

// Texels that the draw is sure to cover. The mesh cuts a corner by under a third of its radius.
TexelRect coreOf(const Draw& draw) {
    if (!coversTexels(draw) || draw.part == Part::Ring) return {};
    const Outline& outline = draw.outline;
    const float inset = draw.part == Part::Face ? outline.inset : 0;
    return boxOf(draw, -inset - std::max(outline.radius - inset, 0.0f) / 3 - 1 / outline.texelsPerUnit);
}

}  // namespace

void eraseLeftovers(std::span<const Draw> last, Plan& plan) {
    const std::vector<Draw>& next = plan.output.draws;
    for (size_t index = 0; index < last.size(); ++index) {
        const Draw& old = last[index];
        const auto repeats = [&](const Draw& draw) { return sameTexels(old, draw); };
        if (!coversTexels(old) || (index < next.size() && repeats(next[index])) ||
            std::ranges::any_of(next, repeats))
            continue;

        const TexelRect all = boxOf(old, old.outline.outset * 1.05f + 1 / old.outline.texelsPerUnit);
        TexelRect spared{all.corner};
        for (const Draw& draw : next)
            spared = std::ranges::max(spared, overlapOf(all, coreOf(draw)), {}, areaOf);
        const IVec2 end = spared.end();
        for (const TexelRect& side : {between(all.corner, {all.end().x, spared.corner.y}),
                                      between({all.corner.x, spared.corner.y}, {spared.corner.x, end.y}),
                                      between({end.x, spared.corner.y}, {all.end().x, end.y}),
                                      between({all.corner.x, end.y}, all.end())}) {
            if (areaOf(side) > 0)
                plan.erasures.push_back(
                    {.program = Program::Erase, .part = old.part, .outline = old.outline, .scissor = side});
        }
    }
}

}  // namespace fl::glass
