#include "graphics/glass/layout.h"

#include <algorithm>
#include <cmath>

namespace fl::glass {
namespace {

constexpr int kMinAtlasRows = 256;
constexpr int kMaxAtlasRows = 1024;
constexpr int kRowMultiple = 32;

int wholeTexels(float length) {
    // The upper bound only keeps an absurd length within an int. It fits nowhere either way.
    return static_cast<int>(std::clamp(std::round(length), 1.0f, 2.0f * kMaxTextureSide));
}

}  // namespace

Layout::Layout(const Surface& surface, float wantedScale, bool withAtlas, bool stereo)
    : eyes(stereo ? 2 : 1) {
    constexpr int kMaxBackdropRows = kMaxTextureSide - kMaxAtlasRows - 2 * kRowMultiple;
    const Vec2 pixels(surface.size);
    const int widest = std::min(kMaxTextureSide / eyes, kMaxBackdropRows * surface.size.x / surface.size.y);
    backdrop.x = std::min(wholeTexels(pixels.x * wantedScale), widest);
    const auto columns = static_cast<float>(backdrop.x);
    scale = columns / pixels.x;
    backdrop.y = wholeTexels(pixels.y * scale);

    size = backdrop;
    if (withAtlas) {
        const int rows = backdrop.y + kGutter + std::clamp(backdrop.y, kMinAtlasRows, kMaxAtlasRows);
        size.y = (rows + kRowMultiple - 1) / kRowMultiple * kRowMultiple;
    }

    // Rounded as Glass Shell rounds it. Any other shift between the eyes would be seen as depth.
    const Vec2 cropPx = glm::round((stereo ? surface.crop : Vec2(0, 1)) * pixels.x);
    cropBegin = cropPx.x * columns / pixels.x;
    cropEnd = cropPx.y * columns / pixels.x;
}

IVec2 Layout::cellSize(Vec2 slabSize) const {
    return {wholeTexels(slabSize.x * scale), wholeTexels(slabSize.y * scale)};
}

TexelRect Layout::atlasArea() const {
    const int top = backdrop.y + kGutter;
    return {{0, top}, {size.x, std::max(size.y - top, 0)}};
}

TexelRect Layout::backdropIn(int eye) const {
    const float first = eye == 0 ? std::floor(cropBegin) : std::round(cropEnd);
    const float end = eye == 0 ? std::round(cropEnd) : std::ceil(cropEnd + backdropShift(eye));
    return {IVec2(first, 0), IVec2(end - first, backdrop.y)};
}

TexelRect Layout::cellIn(int eye, const TexelRect& cell) const {
    return {{cell.corner.x * eyes + eye * cell.size.x, cell.corner.y}, cell.size};
}

}  // namespace fl::glass
