// Reading and writing an Image's texels as numbers from 0 to 1.
#pragma once

#include "core/base/image.h"
#include "graphics/glass/layout.h"

namespace fl::glassd {

inline Vec4 fromBytes(Rgba8 texel) {
    return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
}

inline Rgba8 toBytes(Vec4 colour) {
    const glm::vec<4, uint8_t> bytes(glm::clamp(colour, 0.0f, 1.0f) * 255.0f + 0.5f);
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

// Bilinear, with texel centres at halves. Beyond `region` its edge repeats.
inline Vec4 sampleWithin(const Image& image, const glass::TexelRect& region, Vec2 point) {
    const Vec2 place = glm::clamp(point - 0.5f, Vec2(region.corner), Vec2(region.end() - 1));
    const IVec2 first(place);
    const IVec2 second = glm::min(first + 1, region.end() - 1);
    const Vec2 share = place - Vec2(first);
    const auto row = [&](int y) {
        return glm::mix(fromBytes(image.at(first.x, y)), fromBytes(image.at(second.x, y)), share.x);
    };
    return glm::mix(row(first.y), row(second.y), share.y);
}

}  // namespace fl::glassd
