#include "lambdavr/link/scene/sky.h"

#include <algorithm>
#include <cmath>

#include <stb_image.h>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::scene {
namespace {

constexpr std::array kSuffixes{"rt", "lf", "bk", "ft", "up", "dn"};
constexpr int kMaxSide = 2048;
constexpr size_t kUp = 4;
constexpr size_t kDown = 5;

Image decodePicture(const Bytes& file, const std::string& name) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto length = static_cast<int>(file.size());
    int width = 0;
    int height = 0;
    // The decoder goes by content, and knows formats in which a small file can unpack to any size.
    const bool isTarga = length > 1 && bytes[1] <= 1;
    if (!isTarga && !asText(file).starts_with("BM")) fail("{} is neither a TGA nor a BMP picture", name);
    if (stbi_info_from_memory(bytes, length, &width, &height, nullptr) == 0) fail("{} is damaged", name);
    if (std::max<int64_t>(width, std::abs(int64_t{height})) > kMaxSide)
        fail("{} is {}x{}, over the limit of {} a side", name, width, height, kMaxSide);
    const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
        stbi_load_from_memory(bytes, length, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!texels || width <= 0 || height <= 0) fail("{} is damaged", name);

    Image image(width, height);
    std::copy_n(reinterpret_cast<const Rgba8*>(texels.get()), image.pixels.size(), image.pixels.begin());
    return image;
}

Image loadSide(const goldsrc::FileSystem& files, const std::string& stem) {
    for (const std::string& name : {stem + ".tga", stem + ".bmp"}) {
        if (const auto file = files.readIfPresent(name)) return decodePicture(*file, name);
    }
    fail("{}.tga is missing", stem);
}

// `rise` is the sine of the angle above the horizon.
Rgba8 skyColour(float rise) {
    constexpr Vec3 kHorizon(205, 218, 228);
    constexpr Vec3 kZenith(74, 126, 196);
    constexpr Vec3 kGround(120, 116, 108);
    const float clearness = 1 - std::pow(1 - std::abs(rise), 3.0f);
    const glm::vec<3, uint8_t> colour(glm::mix(kHorizon, rise > 0 ? kZenith : kGround, clearness));
    return {colour.r, colour.g, colour.b, 255};
}

}  // namespace

SkyBox loadSky(const goldsrc::FileSystem& files, std::string_view name) {
    try {
        SkyBox sky;
        for (size_t side = 0; side < sky.size(); ++side) {
            sky[side] = loadSide(files, fl::format("gfx/env/{}{}", name, kSuffixes[side]));
        }
        return sky;
    } catch (const Error& error) {
        logWarning("{}; a plain sky stands in", error.what());
        return plainSky();
    }
}

SkyBox plainSky() {
    constexpr int kSide = 64;
    SkyBox sky;
    for (size_t side = 0; side < sky.size(); ++side) {
        sky[side] = Image(kSide, kSide);
        for (int y = 0; y < kSide; ++y) {
            for (int x = 0; x < kSide; ++x) {
                const Vec3 ray = glm::normalize(Vec3((Vec2(x, y) + 0.5f) * (2.0f / kSide) - 1.0f, 1));
                sky[side].at(x, y) = skyColour(side == kUp ? ray.z : side == kDown ? -ray.z : -ray.y);
            }
        }
    }
    return sky;
}

}  // namespace fl::scene
