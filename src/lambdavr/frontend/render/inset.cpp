#include "lambdavr/frontend/render/inset.h"

#include <algorithm>
#include <cmath>

#include "lambdavr/frontend/render/head.h"
#include "lambdavr/link/scene/hud_placement.h"

namespace fl::render {
namespace {

constexpr uint32_t kAlignment = 16;

// In pixels.
struct Bounds {
    Vec2 least;
    Vec2 most;

    void include(Vec2 pixel) { *this = {glm::min(least, pixel), glm::max(most, pixel)}; }
};

// Of the cone round `gaze`, which is in the eye's axes. Along each axis, two planes through the eye touch it.
Bounds boundsOfCone(const Fov& fov, IVec2 size, Vec3 gaze) {
    constexpr float kWidestRadians = 1.5f;
    Vec2 low;
    Vec2 high;
    for (int axis = 0; axis < 2; ++axis) {
        const float middle = std::atan2(gaze[axis], -gaze.z);
        const float half =
            std::asin(std::min(std::sin(glm::radians(kInsetDegrees)) / std::hypot(gaze[axis], gaze.z), 1.0f));
        low[axis] = std::tan(confine(middle - half, -kWidestRadians, kWidestRadians));
        high[axis] = std::tan(confine(middle + half, -kWidestRadians, kWidestRadians));
    }
    return {pixelOf({{}, fov}, size, {low.x, high.y, -1}), pixelOf({{}, fov}, size, {high.x, low.y, -1})};
}

// With room for the soft edge outside it.
void includeHud(Bounds& bounds, const scene::Hud& hud, const Head& head, const Eye& eye, IVec2 size) {
    if (hud.distance <= 0) return;
    const Mat3 placed = scene::placementOf(hud, head.pose());
    for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        const Vec2 corner = (side / (1 - 2 * kInsetEdgeShare) + 1.0f) * hud.size / 2.0f;
        bounds.include(pixelOf(eye, size, placed * Vec3(corner, 1)));
    }
}

Vec2 confined(Vec2 pixel, Vec2 most) {
    return {confine(pixel.x, 0.0f, most.x), confine(pixel.y, 0.0f, most.y)};
}

Vec3 colourOf(Rgba8 pixel) {
    return {pixel.r, pixel.g, pixel.b};
}

Vec3 sampleOf(const Image& picture, Vec2 pixel) {
    const IVec2 last(picture.width - 1, picture.height - 1);
    const Vec2 place = confined(pixel - 0.5f, last);
    const IVec2 first(place);
    const IVec2 next = glm::min(first + 1, last);
    const auto row = [&](int y) {
        return glm::mix(colourOf(picture.at(first.x, y)), colourOf(picture.at(next.x, y)),
                        glm::fract(place.x));
    };
    return glm::mix(row(first.y), row(next.y), glm::fract(place.y));
}

}  // namespace

VkExtent2D shrunk(VkExtent2D size, float scale) {
    if (scale >= 1) return size;
    const auto side = [scale](uint32_t full) {
        const uint32_t blocks = static_cast<uint32_t>(static_cast<float>(full) * scale) / kAlignment;
        return std::min(std::max(blocks, 1u) * kAlignment, full);
    };
    return {side(size.width), side(size.height)};
}

Fov Inset::partOf(const Fov& whole, size_t view) const {
    const IVec2 full(fullSize.width, fullSize.height);
    const Vec3 topLeft = rayThrough({{}, whole}, full, corners[view]);
    const Vec3 bottomRight = rayThrough({{}, whole}, full, corners[view] + IVec2(size.width, size.height));
    return {std::atan(topLeft.x), std::atan(bottomRight.x), std::atan(topLeft.y), std::atan(bottomRight.y)};
}

Inset placeInset(VkExtent2D fullSize, std::span<const Eye> eyes, const std::optional<Vec3>& gaze,
                 const scene::Hud& hud) {
    const IVec2 full(fullSize.width, fullSize.height);
    const Head head(eyes);
    const Vec3 gazeInMap = head.orientation() * glm::normalize(gaze.value_or(Vec3(0, 0, -1)));

    std::array<Vec2, 2> middles;
    Vec2 needed(1);
    for (size_t view = 0; view < eyes.size(); ++view) {
        const Eye& eye = eyes[view];
        Bounds bounds = boundsOfCone(eye.fov, full, glm::conjugate(eye.pose.orientation) * gazeInMap);
        if (!gaze) includeHud(bounds, hud, head, eye, full);
        bounds = {confined(bounds.least, full), confined(bounds.most, full)};
        middles[view] = (bounds.least + bounds.most) / 2.0f;
        needed = glm::max(needed, bounds.most - bounds.least);
    }

    const VkExtent2D room = roomForInset(fullSize);
    const IVec2 size = glm::min(IVec2(glm::ceil(needed / float{kAlignment})) * int{kAlignment},
                                IVec2(room.width, room.height));
    Inset inset{fullSize, {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)}};
    // Even, because a GPU chooses mips for blocks of two by two pixels.
    for (size_t view = 0; view < eyes.size(); ++view)
        inset.corners[view] = IVec2(confined(middles[view] - Vec2(size) / 2.0f + 1.0f, full - size)) / 2 * 2;
    return inset;
}

Image composeInset(const Inset& inset, size_t view, const Image& surround, const Image& sharp) {
    Image picture(static_cast<int>(inset.fullSize.width), static_cast<int>(inset.fullSize.height));
    const Vec2 scale = Vec2(surround.width, surround.height) / Vec2(picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            Vec3 colour = sampleOf(surround, (Vec2(x, y) + 0.5f) * scale);
            const IVec2 inside = IVec2(x, y) - inset.corners[view];
            if (inside.x >= 0 && inside.y >= 0 && inside.x < sharp.width && inside.y < sharp.height) {
                const Rgba8 over = sharp.at(inside.x, inside.y);
                colour = glm::mix(colour, colourOf(over), over.a / 255.0f);
            }
            const glm::vec<3, uint8_t> levels(colour + 0.5f);
            picture.at(x, y) = {levels.x, levels.y, levels.z, 255};
        }
    }
    return picture;
}

}  // namespace fl::render
