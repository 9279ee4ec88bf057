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

LitPart litPartOf(const goldsrc::IndexedImage& image, IVec2 corner, IVec2 size) {
    constexpr float kMeanLevel = 220;
    const IVec2 first = glm::max(corner, 0);
    const IVec2 end = glm::min(corner + size, IVec2(image.width, image.height));
    const auto forEachTexel = [&](const auto& visit) {
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const goldsrc::Rgb8 colour = image.palette[image.indices[y * image.width + x]];
                visit(IVec2(x, y), int{std::max({colour.r, colour.g, colour.b})});
            }
        }
    };
    int peak = 0;
    forEachTexel([&](IVec2, int level) { peak = std::max(peak, level); });
    if (peak == 0) return {corner, size};

    IVec2 min = end;
    IVec2 max = first;
    double sum = 0;
    double count = 0;
    forEachTexel([&](IVec2 texel, int level) {
        if (level * 3 <= peak) return;
        min = glm::min(min, texel);
        max = glm::max(max, texel + 1);
        sum += level;
        ++count;
    });
    return {min, max - min, std::clamp(kMeanLevel * static_cast<float>(count / sum), 1.0f, 4.0f)};
}

void addWithGain(std::vector<scene::Quad>& quads, scene::Quad quad, float gain) {
    const int whole = static_cast<int>(gain);
    quads.insert(quads.end(), whole, quad);
    const float rest = gain - static_cast<float>(whole);
    if (rest < 0.1f) return;
    for (scene::Corner& corner : quad.corners)
        corner.tint = scene::packedTint(Vec4(corner.tint.r, corner.tint.g, corner.tint.b, 0) * (rest / 255));
    quads.push_back(quad);
}

float Legibility::gainOf(const scene::Quad& quad) {
    constexpr size_t kMostRemembered = 1024;
    const goldsrc::Model& sprite = *quad.picture.sprite;
    if (sprite.generated || sprite.sprite->blend == goldsrc::SpriteBlend::IndexAlpha) return 1;
    const goldsrc::IndexedImage& image = quad.picture.image();
    const auto texelAt = [&](Vec2 uv) {
        return IVec2(Vec2(confine(uv.x, 0.0f, 1.0f), confine(uv.y, 0.0f, 1.0f)) *
                     Vec2(image.width, image.height));
    };
    const IVec2 first = texelAt(quad.corners[0].uv);
    const IVec2 last = texelAt(quad.corners[2].uv);
    const auto key = std::pair(&image, std::array{first.x, first.y, last.x, last.y});
    if (const auto known = gains_.find(key); known != gains_.end()) return known->second;
    return gains_.size() < kMostRemembered ? gains_[key] = litPartOf(image, first, last - first + 1).gain : 1;
}

void Legibility::apply(Canvas& canvas, IVec2 size) {
    const float unit = static_cast<float>(size.y) / 480;
    const float largestArea = static_cast<float>(size.x * size.y) / 8;  // Larger is a tint or a scope.
    std::vector<Group> groups;
    std::vector<scene::Quad> drawn;
    for (scene::Quad quad : std::exchange(canvas.quads(), {})) {
        const Box bounds = boundsOf(quad);
        if (quad.corners[0].tint.a != 0 || !(bounds.size().x * bounds.size().y < largestArea)) {
            drawn.push_back(quad);
            continue;
        }

        // A fill that is more than a line may lie behind something else, so it stays as dim as it is.
        const bool isBackground = quad.picture.sprite == canvas.shapes().white.sprite &&
                                  std::min(bounds.size().x, bounds.size().y) > 6 * unit;
        float opacity = 0;
        for (scene::Corner& corner : quad.corners) {
            Rgba8 tint = corner.tint;
            opacity = std::max(opacity, brighten(tint));
            if (!isBackground) corner.tint = tint;
        }
        if (opacity > 0) join(groups, {bounds, opacity}, Vec3(30, 10, 0) * unit);
        addWithGain(drawn, quad, gainOf(quad));
    }

    for (const auto& [bounds, opacity] : groups)
        canvas.drawPlate(bounds.min, bounds.max, 8 * unit, kPlate * opacity);
    canvas.quads().insert(canvas.quads().end(), drawn.begin(), drawn.end());
}

}  // namespace fl::hud
