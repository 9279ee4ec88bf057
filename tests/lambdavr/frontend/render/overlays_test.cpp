// Decals, dynamic lights, fog, effects, fades and the HUD, made of plain data and shown before a blue wall.
#include <algorithm>
#include <cmath>

#include "pixels.h"

namespace fl::test {
namespace {

constexpr Vec3 kWall{64, 0, 0};
constexpr Rgba8 kAdding{255, 255, 255, 0};
constexpr Rgba8 kCovering{255, 255, 255, 255};

// The middle of the red pixels.
Vec2 redCentreOf(const Image& picture, int firstColumn, int lastColumn) {
    Vec3 sum;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = firstColumn; x <= lastColumn; ++x)
            sum += Vec3(Vec2(x, y) + 0.5f, 1) * static_cast<float>(picture.at(x, y).r);
    }
    return Vec2(sum) / sum.z;
}

class Overlays : public testing::Test {
protected:
    Overlays() { setStage({}); }

    void setStage(const Panel& wall) {
        const auto sprite = std::make_shared<goldsrc::Model>(
            goldsrc::Model{.sprite = std::make_unique<goldsrc::Sprite>(goldsrc::Sprite{
                               .frames = {{{}, filledImage(kRed)}, {{}, filledImage(kWhite)}}})});
        FlatMap map;
        map.addTexture("blue", filledImage(kBlue));
        map.addPanel(wall);
        scene_ = {.assets = map.assets({sprite})};
        red_ = {sprite.get(), 0};
        white_ = {sprite.get(), 1};
    }

    static std::array<Vec3, 4> squareAt(float x) {
        return {{{x, 8, 8}, {x, -8, 8}, {x, -8, -8}, {x, 8, -8}}};
    }

    scene::Quad quadOf(const std::array<Vec3, 4>& points, Rgba8 tint) const {
        return {
            red_,
            {{{points[0], {}, tint}, {points[1], {}, tint}, {points[2], {}, tint}, {points[3], {}, tint}}}};
    }

    void addToHud(Vec2 min, Vec2 max, Rgba8 tint) {
        scene_.hud.size = {640, 480};
        scene_.hud.quads.push_back(
            quadOf({{{min, 0}, {max.x, min.y, 0}, {max, 0}, {min.x, max.y, 0}}}, tint));
    }

    void hangHudAt(float distance) { scene_.hud.distance = scene_.hud.width = distance; }

    Camera::Shot shoot() { return camera_.shoot(scene_, frameEyes({})); }

    Camera camera_{smallEyes(192)};
    scene::Scene scene_;
    scene::Picture red_;
    scene::Picture white_;
};

TEST_F(Overlays, ADecalIsLitAsItsWallIsAndSoIsADynamicLightsShare) {
    setStage({.light = {{0, {48, 48, 48}}}});
    scene_.decals = std::make_shared<scene::DecalPieces>(scene::DecalPieces{{red_, 0, 0, squareAt(64)}});
    const Camera::Shot dim = shoot();
    EXPECT_TRUE(shows(dim, kWall, {64, 0, 0}));
    EXPECT_TRUE(shows(dim, {64, 30, 0}, {0, 0, 64}));

    scene_.lights = {{{0, 0, 0}, 64 + 48, Vec3(1)}};
    const Camera::Shot lit = shoot();
    EXPECT_TRUE(shows(lit, kWall, {128, 0, 0}));
    EXPECT_TRUE(shows(lit, {64, 20, 0}, {0, 0, 124}));
    EXPECT_TRUE(shows(lit, {64, 0, -100}, {0, 0, 64}));
}

TEST_F(Overlays, EachFaceGetsAllTheLightsThatReachIt) {
    for (int light = 0; light < 16; ++light) {
        const float turn = 2.4f * static_cast<float>(light);
        scene_.lights.push_back(
            {Vec3(56, Vec2(std::cos(turn), std::sin(turn)) * static_cast<float>(10 + 3 * light)), 45,
             Vec3(0.5f)});
    }
    const auto pictureWith = [&, lights = scene_.lights](int tiles) {
        setStage({.tiles = tiles, .light = {{0, {20, 20, 20}}}});
        scene_.lights = lights;
        return shoot().pictures[0];
    };
    const Image whole = pictureWith(1);
    EXPECT_GT(whole.at(96, 96).b, 60);
    for (const int tiles : {4, 32}) {
        EXPECT_TRUE(std::ranges::equal(whole.pixels, pictureWith(tiles).pixels, [](Rgba8 a, Rgba8 b) {
            return std::abs(a.b - b.b) <= 1;
        })) << tiles;
    }
}

TEST_F(Overlays, AThousandEffectsAreOneDrawAndWallsHideThem) {
    const uint32_t usual = shoot().stats.draws;
    scene_.effects.assign(999, quadOf(squareAt(70), kCovering));
    EXPECT_TRUE(shows(shoot(), kWall, kBlue));
    scene_.effects.push_back(quadOf(squareAt(60), kAdding));
    const Camera::Shot shot = shoot();
    EXPECT_TRUE(shows(shot, kWall, {255, 0, 255}));
    EXPECT_EQ(shot.stats.draws, usual + 1);
}

TEST_F(Overlays, FogCoversWallsDimsWhatAddsAndSparesTheHud) {
    scene_.fog = {.colour = {0, 1, 0}, .end = 128};
    EXPECT_TRUE(shows(shoot(), kWall, {0, 128, 128}));
    scene_.effects = {quadOf(squareAt(31), kAdding)};
    EXPECT_TRUE(shows(shoot(), kWall, {189, 128, 128}));
    addToHud({}, {640, 480}, kCovering);
    hangHudAt(60);
    EXPECT_TRUE(shows(shoot(), kWall, kRed));
}

TEST_F(Overlays, AFadeCoversOrFiltersTheWholeViewButNotTheHud) {
    addToHud({280, 200}, {360, 280}, kAdding);
    hangHudAt(60);
    scene_.fade = {white_, {0, 1, 0}, 0.5f};
    const Camera::Shot covered = shoot();
    EXPECT_TRUE(shows(covered, {60, 0, 0}, {255, 128, 128}));
    EXPECT_TRUE(shows(covered, {64, 70, -100}, {0, 128, 128}));
    scene_.fade.multiplies = true;
    EXPECT_TRUE(shows(shoot(), {64, 70, -100}, {0, 0, 128}));
}

TEST_F(Overlays, WhatIsNearerCoversTheHudUnlessAFadeHidesIt) {
    addToHud({}, {640, 480}, kCovering);
    hangHudAt(80);
    EXPECT_TRUE(shows(shoot(), kWall, kBlue));
    scene_.fade = {white_, {}, 1};
    EXPECT_TRUE(shows(shoot(), kWall, kRed));
}

TEST_F(Overlays, AShadowDarkensTheWallButNotWhatGlowsBeforeIt) {
    scene_.shadows = {quadOf(squareAt(64), {0, 0, 0, 128})};
    scene_.sprites = {{.model = red_.sprite, .origin = {32, 0, 8}, .look = {scene::Blend::Additive}}};
    EXPECT_TRUE(shows(shoot(), {64, -4, 4}, {255, 0, 127}));
}

TEST_F(Overlays, TheHudIsAtItsDistanceFromTheEyesThatItIsDrawnFor) {
    addToHud({260, 180}, {380, 300}, kCovering);
    const Vec3 head(5, 10, 0);
    const Eyes eyes = frameEyes(head, {0, 90, 0});
    for (const float distance : {40.0f, 80.0f}) {
        hangHudAt(distance);
        const Camera::Shot shot = camera_.shoot(scene_, eyes);
        for (size_t view = 0; view < 2; ++view) {
            const Vec2 predicted = render::pixelOf(eyes[view], IVec2(192), head + Vec3(0, distance, 0));
            EXPECT_LT(glm::distance(redCentreOf(shot.pictures[view], 0, 191), predicted), 0.75);
        }
    }
}

TEST_F(Overlays, TheHudStaysLevelWhenTheHeadRolls) {
    addToHud({0, 210}, {60, 270}, kCovering);
    addToHud({580, 210}, {640, 270}, kCovering);
    hangHudAt(40);
    for (const float roll : {-20.0f, 20.0f}) {
        const Eyes eyes = frameEyes({}, {0, 0, roll});
        const Image picture = camera_.shoot(scene_, eyes).pictures[0];
        const auto heightOf = [&](Vec2 pixel) { return render::rayThrough(eyes[0], IVec2(192), pixel).z; };
        EXPECT_NEAR(heightOf(redCentreOf(picture, 0, 110)), heightOf(redCentreOf(picture, 111, 191)),
                    glm::radians(1.0f));
    }
}

TEST_F(Overlays, WithoutADistanceTheHudFillsThePicture) {
    addToHud({0, 0}, {320, 120}, kCovering);
    for (const Image& picture : shoot().pictures)
        EXPECT_LT(glm::distance(redCentreOf(picture, 0, 191), Vec2(48, 24)), 0.1);
}

}  // namespace
}  // namespace fl::test
