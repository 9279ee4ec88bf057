#include "paint.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::range {

goldsrc::IndexedImage paint(IVec2 size, const std::vector<goldsrc::Rgb8>& inks,
                            const std::function<Dab(Vec2)>& brush) {
    constexpr int kShades = 63;  // Four inks leave the mask's index free.
    constexpr float kStep = 1.5f / (kShades - 1);
    FL_ASSERT(inks.size() * kShades <= goldsrc::kMaskIndex);

    goldsrc::IndexedImage image{size.x, size.y};
    for (int i = 0; i < std::ssize(inks) * kShades; ++i) {
        const goldsrc::Rgb8 ink = inks[i / kShades];
        const float shade = static_cast<float>(i % kShades) * kStep;
        const glm::vec<3, uint8_t> colour(glm::min(Vec3(ink.r, ink.g, ink.b) * shade, 255.0f));
        image.palette[i] = {colour.r, colour.g, colour.b};
    }
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Dab dab = brush((Vec2(x, y) + 0.5f) / Vec2(size));
            const int shade = std::clamp(static_cast<int>(std::lround(dab.shade / kStep)), 0, kShades - 1);
            image.indices.push_back(dab.ink == Dab::kHole ? goldsrc::kMaskIndex
                                                          : static_cast<uint8_t>(dab.ink * kShades + shade));
        }
    }
    return image;
}

float scatter(IVec2 cell) {
    uint32_t bits =
        static_cast<uint32_t>(cell.x + 1) * 0x9e3779b1 + static_cast<uint32_t>(cell.y + 1) * 0x85ebca77;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 12) * 0x297a2d39;
    return static_cast<float>(bits >> 16) / 32767.5f - 1;
}

float noise(Vec2 at, IVec2 cells) {
    const Vec2 position = glm::fract(at) * Vec2(cells);
    const Vec2 weight = glm::smoothstep(0.0f, 1.0f, glm::fract(position));
    const auto corner = [&](int x, int y) {
        return scatter((IVec2(position) + IVec2(x, y)) % cells + cells * 7);
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), weight.x),
                    glm::mix(corner(0, 1), corner(1, 1), weight.x), weight.y);
}

float mottle(Vec2 at) {
    float sum = 0;
    for (int cells = 4; cells <= 128; cells *= 2) sum += noise(at, IVec2(cells));
    return sum / 2.5f;
}

Plate::Plate(Vec2 at, IVec2 count)
    : index(at * Vec2(count)),
      fromCentre((glm::fract(at * Vec2(count)) - 0.5f) / Vec2(count)),
      fromEdge(0.5f / Vec2(count) - glm::abs(fromCentre)) {}

float Plate::bevel(float width) const {
    const int axis = fromEdge.x < fromEdge.y ? 0 : 1;
    if (fromEdge[axis] < width / 2) return 0.4f;
    if (fromEdge[axis] < width) return fromCentre[axis] < 0 ? 1.2f : 0.75f;
    return 1;
}

float Plate::rivets(float inset, float radius) const {
    const Vec2 offset = (inset - fromEdge) * glm::sign(fromCentre) / radius;
    const float distance = glm::length(offset);
    if (distance < 1) return 1.1f - 0.4f * offset.y;
    return distance < 1.4f ? 0.65f : 1;
}

}  // namespace fl::range
