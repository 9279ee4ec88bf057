#include "glassd/daemon/test_room.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "glassd/daemon/pixels.h"
#include "glassd/room/saved_room.h"
#include "graphics/glass/material.h"

namespace fl::glassd {
namespace {

using room::kMapHeight;
using room::kMapWidth;

// 1 inside a shape and 0 outside, from the distance to its edge in metres. The soft step antialiases.
float inside(float distance) {
    return glm::smoothstep(0.0012f, -0.0012f, distance);
}

float box(Vec2 point, Vec2 centre, Vec2 halfSize) {
    const Vec2 beyond = glm::abs(point - centre) - halfSize;
    return std::max(beyond.x, beyond.y);
}

float glow(float distance, float reach) {
    const float falloff = 1 + std::max(distance, 0.0f) / reach;
    return 1 / (falloff * falloff);
}

// A number in [0, 1) for each board, the same on every machine.
float grain(float board) {
    const auto bits = static_cast<uint32_t>(static_cast<int>(std::floor(board))) * 2654435761u;
    return static_cast<float>(bits >> 24) / 256;
}

// A print of hills at dusk. `point` runs from -1 to 1 upward.
Vec3 duskPrint(Vec2 point) {
    const Vec3 low =
        glm::mix(Vec3(1, 0.45f, 0.1f), Vec3(0.7f, 0.12f, 0.3f), glm::smoothstep(-0.3f, 0.35f, point.y));
    Vec3 colour = glm::mix(low, Vec3(0.06f, 0.1f, 0.55f), glm::smoothstep(0.15f, 0.95f, point.y));
    colour = glm::mix(colour, Vec3(1, 0.85f, 0.5f),
                      inside(0.3f * (glm::distance(point, Vec2(0.4f, 0.02f)) - 0.22f)));
    const std::array<Vec3, 3> hills{{{0.2f, 0.08f, 0.32f}, {0.04f, 0.1f, 0.3f}, {0.01f, 0.14f, 0.2f}}};
    for (float nth = 0; const Vec3& hill : hills) {
        const float ridge =
            -0.15f - 0.26f * nth + 0.13f * std::sin(point.x * (2.1f + nth) + 2.4f * nth + 2.5f);
        colour = glm::mix(colour, hill, inside(0.3f * (point.y - ridge)));
        ++nth;
    }
    return colour;
}

Vec3 withPlant(Vec3 colour, Vec2 point) {
    const Vec2 root{0.74f, -0.3f};
    if (box(point, root + Vec2(0, 0.15f), Vec2(0.42f)) > 0) return colour;
    for (int leaf = 0; leaf < 7; ++leaf) {
        const float angle = 0.33f * static_cast<float>(leaf - 3);
        const Vec2 along{std::sin(angle), std::cos(angle)};
        const Vec2 local{glm::dot(point - root, along), glm::dot(point - root, Vec2(along.y, -along.x))};
        const float length = 0.2f - 0.05f * std::abs(angle);
        const float distance = (glm::length(Vec2(local.x / length - 1, local.y / 0.03f)) - 1) * 0.04f;
        colour = glm::mix(colour, Vec3(0.03f, 0.2f, 0.05f) * (leaf % 2 == 0 ? 1.0f : 1.7f), inside(distance));
    }
    return glm::mix(colour, Vec3(0.62f, 0.6f, 0.55f), inside(box(point, root - Vec2(0, 0.06f), Vec2(0.07f))));
}

// Behind the window: walnut slats, two light strips, a print, and a shelf with a lamp and a plant.
Vec3 frontWall(Vec2 point) {
    constexpr float kSlatPitch = 0.075f;
    const float slat = point.x / kSlatPitch;
    const float gap = inside((std::abs(glm::fract(slat + 0.5f) - 0.5f) - 0.1f) * kSlatPitch);
    Vec3 colour = Vec3(0.1f, 0.05f, 0.027f) * (0.75f + 0.5f * grain(slat)) * (1 - 0.85f * gap);

    const Vec3 warm{1, 0.8f, 0.55f};
    const float strip = box({std::abs(point.x), point.y}, {0.855f, 0.4f}, {0.007f, 0.84f});
    const float lamp = glm::distance(point, Vec2(-0.62f, -0.33f)) - 0.095f;
    colour *= 0.7f + 4.0f * warm * (glow(strip, 0.12f) + glow(lamp, 0.2f));

    const Vec2 printCentre{-0.02f, 0.19f};
    const float print = box(point, printCentre, {0.5f, 0.33f});
    colour *= 1 - 0.6f * glow(box(point, printCentre - Vec2(0, 0.02f), {0.51f, 0.34f}), 0.03f);
    colour = glm::mix(colour, Vec3(0.75f, 0.72f, 0.66f), inside(print - 0.014f));
    if (print < 0.01f) colour = glm::mix(colour, duskPrint((point - printCentre) / 0.33f), inside(print));

    const float shelf = box(point, {0, -0.445f}, {1.5f, 0.02f});
    if (point.y < -0.445f) colour *= 1 - 0.8f * glow(shelf, 0.15f);
    colour = glm::mix(colour, Vec3(1, 0.92f, 0.76f), inside(std::min(strip, lamp)));
    return glm::mix(withPlant(colour, point), Vec3(0.5f, 0.33f, 0.17f), inside(shelf));
}

Vec3 leftWall(Vec2 point) {
    const float window = box(point, {-0.4f, 0.35f}, {0.9f, 0.6f});
    const float bars = std::min(std::abs(point.x + 0.4f), std::abs(point.y - 0.35f)) - 0.02f;
    const Vec3 sky = glm::mix(Vec3(0.95f), Vec3(0.45f, 0.7f, 1), glm::smoothstep(-0.2f, 0.9f, point.y));
    return glm::mix(Vec3(0.2f, 0.27f, 0.25f) * (1 + glow(window, 0.4f)), sky,
                    inside(std::max(window, -bars)));
}

Vec3 rightWall(Vec2 point) {
    const float sofa = box(point, {0.2f, -0.8f}, {1, 0.4f});
    return glm::mix(Vec3(0.5f, 0.44f, 0.36f), Vec3(0.35f, 0.1f, 0.03f), inside(sofa));
}

Vec3 floorAt(Vec2 point) {
    const Vec3 oak = Vec3(0.24f, 0.15f, 0.08f) * (0.8f + 0.4f * grain(point.x / 0.18f));
    return glm::mix(oak, Vec3(0.05f, 0.1f, 0.16f), inside(glm::distance(point, Vec2(0, -0.7f)) - 1.15f));
}

Vec3 ceilingAt(Vec2 point) {
    const float lamp = glm::length(glm::abs(point) - 1.1f) - 0.14f;
    return glm::mix(Vec3(0.52f + 0.3f * glow(lamp, 0.3f)), Vec3(1, 0.96f, 0.88f), inside(lamp));
}

Vec3 livingRoom(Vec3 direction) {
    const Box walls{{-2.6f, -1.1f, -2.3f}, {2.4f, 1.5f, 2.8f}};
    const Vec3 nearness = glm::max(direction / walls.min, direction / walls.max);
    const float nearest = std::max({nearness.x, nearness.y, nearness.z});
    const Vec3 hit = direction / nearest;
    if (nearest == nearness.z) return direction.z < 0 ? frontWall(hit) : Vec3(0.3f, 0.3f, 0.33f);
    if (nearest == nearness.x) return direction.x < 0 ? leftWall({hit.z, hit.y}) : rightWall({hit.z, hit.y});
    return direction.y < 0 ? floorAt({hit.x, hit.z}) : ceilingAt({hit.x, hit.z});
}

// A chart for the lens: upright stripes every 3 degrees, warm above the horizon and cool below.
Vec3 stripes(Vec3 direction) {
    const float wave = std::sin(std::atan2(direction.x, -direction.z) * 120);
    const Vec3 bright = direction.y > 0 ? Vec3(0.9f, 0.75f, 0.5f) : Vec3(0.5f, 0.75f, 0.9f);
    return glm::mix(Vec3(0.02f), bright, glm::smoothstep(-0.06f, 0.06f, wave));
}

Image mapOf(Vec3 (*room)(Vec3)) {
    Image map(kMapWidth, kMapHeight);
    for (int y = 0; y < kMapHeight; ++y) {
        const float elevation = kPi * (0.5f - (static_cast<float>(y) + 0.5f) / kMapHeight);
        for (int x = 0; x < kMapWidth; ++x) {
            const float azimuth = 2 * kPi * ((static_cast<float>(x) + 0.5f) / kMapWidth - 0.5f);
            const Vec3 level{std::sin(azimuth), 0, -std::cos(azimuth)};
            const Vec3 direction = level * std::cos(elevation) + Vec3(0, std::sin(elevation), 0);
            map.at(x, y) = toBytes({glass::toSrgb(room(direction)), 1});
        }
    }
    return map;
}

// What a camera leaves where the dashboard has always been: each row continued from its two sides.
void forgetBehindInterface(Image& map) {
    constexpr int kFirstColumn = kMapWidth / 2 - 96;
    constexpr int kColumns = 192;
    constexpr int kBeside = 32;
    for (int y = kMapHeight / 2 - 64; y < kMapHeight / 2 + 96; ++y) {
        Vec4 left;
        Vec4 right;
        for (int step = 0; step < kBeside; ++step) {
            left += fromBytes(map.at(kFirstColumn - 1 - step, y)) / float{kBeside};
            right += fromBytes(map.at(kFirstColumn + kColumns + step, y)) / float{kBeside};
        }
        for (int x = 0; x < kColumns; ++x) {
            map.at(kFirstColumn + x, y) =
                toBytes({Vec3(glm::mix(left, right, static_cast<float>(x) / kColumns)), 0});
        }
    }
}

TestRoom roomFromFile(const Path& file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        fail("no test backdrop {}: use room, room-hole, stripes or the path of a PNG", file.string());
    }
    Image map = readPng(file);
    if (map.width != 2 * map.height) {
        fail("{} is {}x{}; an equirectangular room is twice as wide as high", file.string(), map.width,
             map.height);
    }
    return roomFromMap(std::move(map));
}

}  // namespace

TestRoom roomFromMap(Image map) {
    const auto shared = std::make_shared<const Image>(std::move(map));
    return {shared, [shared](Vec3 direction) {
                const Vec2 uv{0.5f + std::atan2(direction.x, -direction.z) / (2 * kPi),
                              0.5f - std::asin(std::clamp(direction.y, -1.0f, 1.0f)) / kPi};
                const IVec2 size{shared->width, shared->height};
                return glass::toLinear(sampleWithin(*shared, {{}, size}, uv * Vec2(size)));
            }};
}

TestRoom makeTestRoom(const std::string& name) {
    if (name == "stripes") return {std::make_shared<const Image>(mapOf(stripes)), stripes};
    if (name != "room" && name != "room-hole") return roomFromFile(name);
    Image map = mapOf(livingRoom);
    if (name == "room-hole") forgetBehindInterface(map);
    return {std::make_shared<const Image>(std::move(map)), livingRoom};
}

}  // namespace fl::glassd
