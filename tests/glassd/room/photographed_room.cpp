#include "photographed_room.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "glassd/room/levels.h"
#include "stand_ins.h"
#include "support/places.h"

namespace fl::test {
namespace {

uint8_t levelOf(float linear) {
    static const std::array<uint8_t, 16384> kLevels = [] {
        std::array<uint8_t, 16384> table{};
        for (size_t index = 0; index < table.size(); ++index)
            table[index] = static_cast<uint8_t>(
                std::lround(glass::toSrgb(Vec3(static_cast<float>(index) / 16383)).r * 255));
        return table;
    }();
    return kLevels[static_cast<size_t>(std::min(linear, 1.0f) * 16383)];
}

}  // namespace

PhotographedRoom::PhotographedRoom(const std::string& name, float turnDegrees)
    : photograph_(readPng(testDataFolder() / "rooms" / (name + ".png"))), turn_(turnDegrees / 360) {}

Vec3 PhotographedRoom::colourToward(Vec3 direction) const {
    const Vec2 size(photograph_.width, photograph_.height);
    const Vec2 place =
        Vec2(1.5f + turn_ + std::atan2(direction.x, -direction.z) / (2 * kPi), std::acos(direction.y) / kPi) *
            size -
        0.5f;
    const IVec2 first(place);
    const auto at = [&](int right, int down) {
        return room::linearOf(photograph_.at((first.x + right) % photograph_.width,
                                             std::min(first.y + down, photograph_.height - 1)));
    };
    const Vec2 share = place - Vec2(first);
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

Image PhotographedRoom::view(const Pose& eye, IVec2 size) {
    constexpr float kRadius = 3;
    const Vec3 start = eye.position - Vec3(0, 1.1f, 0);
    std::vector<Mat3> toOverlays;
    toOverlays.reserve(overlays.size());
    for (const auto& [place, colour] : overlays)
        toOverlays.push_back(glm::inverse(Mat3(place.origin - eye.position, place.right, place.down)));

    Image image(size.x, size.y);
    for (int index = 0; index < size.x * size.y; ++index) {
        const Vec3 ray =
            glm::normalize(rayThrough(eye, (Vec2(index % size.x, index / size.x) + 0.5f) / Vec2(size)));
        const float along = glm::dot(start, ray);
        const float toWall = std::sqrt(along * along - glm::dot(start, start) + kRadius * kRadius) - along;
        const Vec3 colour = colourToward(glm::normalize(start + ray * toWall)) * light;
        const auto noisy = [&](int level) {
            const int noise = static_cast<int>(random_() % (2 * noiseLevels + 1)) - noiseLevels;
            return static_cast<uint8_t>(std::clamp(level + noise, 0, 255));
        };
        const Rgba8 clean = flat.value_or(Rgba8{levelOf(colour.r), levelOf(colour.g), levelOf(colour.b)});
        image.pixels[index] = {noisy(clean.r), noisy(clean.g), noisy(clean.b), 255};

        for (size_t overlay = 0; overlay < overlays.size(); ++overlay) {
            const Vec3 hit = toOverlays[overlay] * ray;
            if (hit.y < 0 || hit.z < 0 || hit.y > hit.x || hit.z > hit.x) continue;
            const bool text =
                static_cast<int>(hit.z / hit.x * 40) % 5 == 2 && std::abs(hit.y / hit.x - 0.4f) < 0.3f;
            image.pixels[index] = text ? Rgba8{220, 220, 220, 255} : overlays[overlay].colour;
        }
    }
    return image;
}

LevelsApart levelsApart(const Image& a, const Image& b) {
    LevelsApart apart;
    for (size_t index = 0; index < a.pixels.size(); ++index) {
        const Rgba8 first = a.pixels[index];
        const Rgba8 second = b.pixels.at(index);
        const int levels = std::max(
            {std::abs(first.r - second.r), std::abs(first.g - second.g), std::abs(first.b - second.b)});
        apart.mean += levels / static_cast<double>(a.pixels.size());
        apart.most = std::max(apart.most, levels);
    }
    return apart;
}

}  // namespace fl::test
