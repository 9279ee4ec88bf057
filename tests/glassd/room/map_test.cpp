#include "glassd/room/map.h"

#include <algorithm>
#include <random>

#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include "glassd/room/survey.h"
#include "stand_ins.h"
#include "support/places.h"

namespace fl::room {
namespace {

using test::sightingFrom;
using test::turned;

Rgba8 texelToward(const Image& map, Vec3 direction) {
    direction = glm::normalize(direction);
    const float u = 0.5f + std::atan2(direction.x, -direction.z) / (2 * kPi);
    const float v = 0.5f - std::asin(direction.y) / kPi;
    return map.at(static_cast<int>(u * kMapWidth) % kMapWidth,
                  std::min(static_cast<int>(v * kMapHeight), kMapHeight - 1));
}

int levelsBetween(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Sighting flat(Rgba8 colour, const Pose& eye, double seconds) {
    return {.picture = Image(160, 90, colour), .eye = eye, .seconds = seconds, .weight = 0.45f};
}

class RoomMap : public testing::Test {
protected:
    void see(const Sighting& sighting) {
        gpu::runNow(device, [&](VkCommandBuffer commands) { map.integrate(commands, sighting); });
    }

    gpu::Device device;
    Map map{device, 2.2f};
};

TEST_F(RoomMap, StartsDarkGreyAndUnknown) {
    const Image image = map.download().map;
    EXPECT_LE(levelsBetween(image.at(500, 200), {69, 69, 72, 0}), 1);
    EXPECT_EQ(knownShare(image), 0);
}

// All but the first take the path that updates only a part of the map.
TEST_F(RoomMap, OneSightingPutsAllThatItSeesInItsPlaceAlsoAcrossTheSeamAndThePoles) {
    for (const Pose& eye : {turned(0), turned(180), turned(-100, 10), turned(30, 85), turned(100, -62)}) {
        see(sightingFrom(eye));
        const Image image = map.download().map;
        for (int cell = 0; cell < 100; ++cell) {
            const Vec3 ray = test::rayThrough(eye, Vec2(cell % 10, cell / 10) * 0.1f + 0.05f);
            ASSERT_LE(levelsBetween(texelToward(image, ray), test::colourToward(ray)), 2) << cell;
        }
    }
    writePng(test::outputFolder() / "map.png", map.download().map);
}

TEST_F(RoomMap, AChangeBlendsInAndWhatIsOutOfViewStays) {
    see(flat({255, 0, 0, 255}, turned(90), 0));
    for (int frame = 0; frame < 12; ++frame) see(flat({0, 0, 0, 255}, turned(0), 0));
    see(flat({255, 255, 255, 255}, turned(0), 0));

    const Image image = map.download().map;
    EXPECT_NEAR(texelToward(image, {0, 0, -1}).g, 179, 1);  // 0.45 in linear light.
    EXPECT_EQ(texelToward(image, {-1, 0, 0}), (Rgba8{255, 0, 0, 255}));
    EXPECT_NEAR(knownShare(image), 0.19f, 0.02f);
}

TEST_F(RoomMap, WhatIsOutOfViewTakesTheLightAndFadesWithAge) {
    see(flat({188, 188, 188, 255}, turned(90), 0));
    Sighting later = flat({90, 90, 90, 255}, turned(-90), 300);
    later.light = {1, 0.5f, 0.1f};
    see(later);
    EXPECT_LE(levelsBetween(texelToward(map.download().map, {-1, 0, 0}), {188, 137, 63, 174}), 2);
    EXPECT_LE(levelsBetween(texelToward(map.download().map, {1, 0, 0}), {90, 90, 90, 255}), 1);

    later.seconds = 3600;
    see(later);
    EXPECT_LE(texelToward(map.download().map, {-1, 0, 0}).a, 1);
}

TEST(Survey, AGlowIsTakenAtOnceAndWhatHasAnOutlineOnlyIfItStays) {
    Survey survey(2.2f);
    const auto middleAfter = [&](double seconds, const auto& levelAt) {
        Sighting sighting = sightingFrom(turned(0), seconds);
        for (int index = 0; index < 160 * 90; ++index)
            sighting.picture.pixels[index].r +=
                levelAt(glm::distance(Vec2(index % 160, index / 160), Vec2(80, 45)));
        survey.judge(sighting);
        return sighting.picture.at(80, 45).a;
    };
    const auto bare = [](float) -> uint8_t { return 0; };
    const auto glow = [](float apart) { return static_cast<uint8_t>(30 * std::exp(-apart * apart / 1200)); };
    const auto disc = [](float apart) -> uint8_t { return apart < 15 ? 100 : 0; };
    middleAfter(0, bare);
    EXPECT_EQ(middleAfter(5, glow), 255);
    for (int seconds = 10; seconds <= 125; seconds += 5) ASSERT_EQ(middleAfter(seconds, disc), 0);
    middleAfter(130, disc);
    EXPECT_EQ(middleAfter(135, disc), 255);
    EXPECT_EQ(middleAfter(140, bare), 255);
}

TEST_F(RoomMap, ASavedRoomIsAMarkForTheLight) {
    see(sightingFrom(turned(0)));
    Sighting dimmed = sightingFrom(turned(0));
    for (Rgba8& pixel : dimmed.picture.pixels) pixel.g /= 2;
    Survey(2.2f, map.download()).judge(dimmed);
    EXPECT_NEAR(dimmed.light.r, 1, 0.03);
    EXPECT_NEAR(dimmed.light.g, 0.235, 0.02);
}

TEST_F(RoomMap, BehindAPanelTheWallGoesOnAtTheSameHeight) {
    Sighting sighting = flat({200, 40, 40, 255}, turned(0), 0);
    std::fill(sighting.picture.pixels.begin() + 160 * 45, sighting.picture.pixels.end(),
              Rgba8{40, 40, 200, 255});
    cutOut(test::windowMask(), sighting);
    see(sighting);

    const Image image = map.download().map;
    const Rgba8 above = texelToward(image, {0, 0.1f, -1});
    const Rgba8 below = texelToward(image, {0, -0.1f, -1});
    EXPECT_EQ(above.a, 0);
    EXPECT_GT(above.r, above.b + 80);
    EXPECT_GT(below.b, below.r + 80);
}

TEST_F(RoomMap, TheCentreTrailsTheHeadButKeepsItInside) {
    Pose eye = turned(0);
    see(sightingFrom(eye, 0));
    EXPECT_EQ(map.sphere().centre, eye.position);
    eye.position.x = 1;
    see(sightingFrom(eye, 10));
    EXPECT_NEAR(map.sphere().centre.x, 1 - std::exp(-1.0f), 1e-4f);
    eye.position.x = 9;
    see(sightingFrom(eye, 10.1));
    EXPECT_NEAR(map.sphere().centre.x, 9 - 1.1f, 1e-4f);
}

TEST_F(RoomMap, ComesBackAsItWasSaved) {
    see(sightingFrom(turned(40)));
    const SavedRoom before = map.download();
    const SavedRoom after = Map(device, 2.2f, decodeRoom(encode(before))).download();

    EXPECT_EQ(after.centre, before.centre);
    const Vec3 seen = test::rayThrough(turned(40), {0.3f, 0.6f});
    EXPECT_LE(levelsBetween(texelToward(after.map, seen), texelToward(before.map, seen)), 1);
    EXPECT_NEAR(knownShare(after.map), knownShare(before.map), 1e-3f);
    EXPECT_FALSE(decodeRoom(Bytes(kSavedRoomBytes)));
    EXPECT_FALSE(decodeRoom(ByteSpan(encode(before)).first(1000)));
}

TEST(Masks, ClearEveryPixelThatShowsAPanelAndLittleElse) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(-1, 1);
    const auto anyVector = [&] { return Vec3{any(random), any(random), any(random)}; };
    for (int trial = 0; trial < 20; ++trial) {
        const Pose eye = turned(any(random) * 30, any(random) * 30);
        const Mask mask{eye.position + anyVector() - Vec3(0, 0, 0.5f), anyVector(), anyVector()};
        Sighting sighting = flat({9, 9, 9, 255}, eye, 0);
        cutOut(std::span(&mask, 1), sighting);

        const Mat3 fromRoom = glm::inverse(Mat3(mask.origin - eye.position, mask.right, mask.down));
        int shown = 0;
        int cleared = 0;
        for (int index = 0; index < 160 * 90; ++index) {
            const Vec3 at =
                fromRoom * test::rayThrough(eye, (Vec2(index % 160, index / 160) + 0.5f) / Vec2(160, 90));
            const bool shows = at.y > 0 && at.z > 0 && at.y < at.x && at.z < at.x;
            shown += shows;
            cleared += sighting.picture.pixels[index] == Rgba8{};
            ASSERT_TRUE(!shows || sighting.picture.pixels[index] == Rgba8{});
        }
        EXPECT_LT(cleared - shown, 400);
    }
}

}  // namespace
}  // namespace fl::room
