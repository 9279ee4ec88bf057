#include "lambdavr/game/client/hud/legibility.h"

#include <algorithm>
#include <utility>

namespace fl::hud {
namespace {

constexpr float kRestingLevel = 100;  // Half-Life's figures have it. Anything dimmer is fading.
constexpr size_t kMostPlates = 128;

struct Group {
    Box bounds;
    float opacity;
};

Box boundsOf(const scene::Quad& quad) {
    Box bounds{Vec3(Vec2(quad.corners[0].position), 0), Vec3(Vec2(quad.corners[0].position), 0)};
    for (const scene::Corner& corner : quad.corners)
        bounds = bounds.joinedWith({Vec3(Vec2(corner.position), 0), Vec3(Vec2(corner.position), 0)});
    return bounds;
}

// With those that are near, unless one plate for both would hide much more than two.
void join(std::vector<Group>& groups, Group added, Vec3 reach) {
    const auto areaOf = [&](const Box& box) { return (box.size().x + reach.x) * (box.size().y + reach.y); };
    const auto isNear = [&](const Group& group) {
        return group.bounds.overlaps({added.bounds.min - reach, added.bounds.max + reach}) &&
               areaOf(group.bounds.joinedWith(added.bounds)) <
                   areaOf(group.bounds) + areaOf(added.bounds) + 4 * reach.x * reach.y;
    };
    for (auto near = std::ranges::find_if(groups, isNear); near != groups.end();
         near = std::ranges::find_if(groups, isNear)) {
        added = {added.bounds.joinedWith(near->bounds), std::max(added.opacity, near->opacity)};
        groups.erase(near);
    }
    if (groups.size() < kMostPlates) groups.push_back(added);
}

// Returns how far it has faded in.
float brighten(Rgba8& tint) {
    const Vec3 colour(tint.r, tint.g, tint.b);
    const float level = std::max({colour.r, colour.g, colour.b});
    const float opacity = std::min(level / kRestingLevel, 1.0f);
    if (level > 0) tint = scene::packedTint({lightened(colour / level) * opacity, 0});
    return opacity;
}

}  // namespace

Vec3 lightened(Vec3 colour) {
    constexpr float kLeastLuma = 0.62f;
    const float luma = glm::dot(colour, Vec3(0.2126f, 0.7152f, 0.0722f));
    return luma >= kLeastLuma ? colour : glm::mix(colour, Vec3(1), (kLeastLuma - luma) / (1 - luma));
}

void makeLegible(Canvas& canvas, IVec2 size) {
    const float unit = static_cast<float>(size.y) / 480;
    const float largestArea = static_cast<float>(size.x * size.y) / 8;  // Larger is a tint or a scope.
    std::vector<Group> groups;
    for (scene::Quad& quad : canvas.quads()) {
        const Box bounds = boundsOf(quad);
        if (quad.corners[0].tint.a != 0 || !(bounds.size().x * bounds.size().y < largestArea)) continue;

        // A fill may be the background of something else, so it stays as dim as it is.
        const bool isFill = quad.picture.sprite == canvas.shapes().white.sprite;
        float opacity = 0;
        for (scene::Corner& corner : quad.corners) {
            Rgba8 tint = corner.tint;
            opacity = std::max(opacity, brighten(tint));
            if (!isFill) corner.tint = tint;
        }
        if (opacity > 0) join(groups, {bounds, opacity}, Vec3(30, 10, 0) * unit);
    }

    const std::vector<scene::Quad> drawn = std::exchange(canvas.quads(), {});
    for (const auto& [bounds, opacity] : groups)
        canvas.drawPlate(bounds.min, bounds.max, 8 * unit, kPlate * opacity);
    canvas.quads().insert(canvas.quads().end(), drawn.begin(), drawn.end());
}

}  // namespace fl::hud
