#include "lambdavr/frontend/storage/picture.h"

#include <algorithm>

namespace fl::saves {
namespace {

constexpr const char* kSection = "picture";
constexpr size_t kChannels = 3;

Vec3 meanOf(const Image& image, IVec2 first, IVec2 end) {
    Vec3 sum;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Rgba8& pixel = image.at(x, y);
            sum += Vec3(pixel.r, pixel.g, pixel.b);
        }
    }
    return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
}

}  // namespace

void addPicture(Sections& sections, const Image& view) {
    const IVec2 viewSize(view.width, view.height);
    const Vec2 size(kPictureWidth, kPictureHeight);
    const Vec2 fits = Vec2(viewSize) / size;
    const float scale = std::min(fits.x, fits.y);
    const Vec2 corner = (Vec2(viewSize) - size * scale) / 2.0f;
    const auto inView = [&](int x, int y) { return IVec2(corner + Vec2(x, y) * scale); };

    Bytes& bytes = sections[kSection] = {};
    for (int y = 0; y < kPictureHeight; ++y) {
        for (int x = 0; x < kPictureWidth; ++x) {
            const IVec2 first = glm::min(inView(x, y), viewSize - 1);
            const Vec3 mean = meanOf(view, first, glm::clamp(inView(x + 1, y + 1), first + 1, viewSize));
            for (const float level : {mean.r, mean.g, mean.b})
                bytes.push_back(std::byte{static_cast<uint8_t>(std::lround(level))});
        }
    }
}

std::optional<Image> pictureIn(const Sections& sections) {
    Image picture(kPictureWidth, kPictureHeight);
    const auto found = sections.find(kSection);
    if (found == sections.end() || found->second.size() != picture.pixels.size() * kChannels)
        return std::nullopt;

    const auto* level = reinterpret_cast<const uint8_t*>(found->second.data());
    for (Rgba8& pixel : picture.pixels) {
        pixel = {level[0], level[1], level[2], 255};
        level += kChannels;
    }
    return picture;
}

}  // namespace fl::saves
