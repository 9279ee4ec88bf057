// The world and brush entities, on maps made in memory.
#include <algorithm>
#include <random>
#include <set>
#include <thread>

#include "lambdavr/frontend/render/head.h"
#include "lambdavr/frontend/render/stereo_check/disparity.h"
#include "pixels.h"

namespace fl::test {
namespace {

using scene::Blend;

constexpr Vec3 kAhead{64, 0, 0};

class Surfaces : public testing::Test {
protected:
    Camera::Shot shoot() {
        if (!scene_.assets) scene_.assets = map_.assets();
        return camera_.shoot(scene_, frameEyes({}));
    }

    // The second panel, as an entity.
    scene::BrushInstance& addBrush() {
        scene_.assets = map_.assets();
        return scene_.brushes.emplace_back(scene::BrushInstance{.model = scene_.assets->models[1].get()});
    }

    FlatMap map_;
    scene::Scene scene_;
    Camera camera_{smallEyes()};
};

TEST_F(Surfaces, TheVoidAndNoLevelAreBlack) {
    map_.addTexture("white", filledImage(kWhite));
    map_.addPanel({});
    EXPECT_TRUE(shows(shoot(), kAhead, kWhite));
    const Eyes turned = frameEyes({}, {0, 90, 0});
    EXPECT_TRUE(shows(camera_.shoot(scene_, turned), {0, 64, 0}, kBlack, turned));

    shoot();
    const Camera::Shot shot = camera_.shoot({}, frameEyes({}));
    EXPECT_TRUE(shows(shot, kAhead, kBlack));
    EXPECT_EQ(shot.stats.draws, 0);
}

TEST_F(Surfaces, TextureGammaAndOverbrightAreGoldSrcs) {
    map_.addTexture("grey", filledImage({64, 128, 250}));
    map_.addPanel({.light = {{0, {96, 255, 255}}}});
    // 255 (texel / 255)^0.8, times light / 255, times 4 / 3.
    EXPECT_TRUE(shows(shoot(), kAhead, {42, 195, 255}));
}

TEST_F(Surfaces, FourStylesMixAndAreMixedAgainOnlyWhenOneChanges) {
    map_.addTexture("white", filledImage(kWhite));
    map_.addPanel({.light = {{0, {30, 30, 30}}, {5, {60, 0, 0}}, {32, {0, 60, 0}}, {63, {0, 0, 60}}}});
    map_.addPanel({.distance = 32, .halfSide = 4, .light = {{0, {90, 90, 90}}}});
    addBrush().pose.position.z = 16;
    constexpr Vec3 kUnstyled{32, 0, 16};
    EXPECT_TRUE(shows(shoot(), kAhead, {120, 120, 120}));

    scene_.lightStyles[7] = 0;
    EXPECT_FALSE(shoot().stats.relit);

    scene_.lightStyles[5] = 0;
    scene_.lightStyles[63] = 2;
    EXPECT_TRUE(shoot().stats.relit);
    EXPECT_TRUE(shows(shoot(), kAhead, {40, 120, 200}));
    EXPECT_TRUE(shows(shoot(), kUnstyled, {120, 120, 120}));

    scene_.lightStyles[0] = 0.5f;
    EXPECT_TRUE(shows(shoot(), kUnstyled, {60, 60, 60}));
}

TEST_F(Surfaces, AFaceThatNoLightReachedIsBlack) {
    map_.addTexture("white", filledImage(kWhite));
    map_.addPanel({});
    map_.addPanel({.distance = 32, .halfSide = 8, .light = {}});
    addBrush();
    EXPECT_TRUE(shows(shoot(), {32, 0, 0}, kBlack));
}

TEST_F(Surfaces, DrawsDoNotGrowWithFacesOrTextures) {
    std::vector<int> textures(200);
    for (int& texture : textures) texture = map_.addTexture("plain", filledImage(kWhite));
    map_.addPanel({.tiles = 64, .textures = textures});
    const render::FrameStats stats = shoot().stats;
    EXPECT_GT(stats.worldFaces, 2000);
    EXPECT_EQ(stats.draws, 1);
}

TEST_F(Surfaces, MoreTexturesThanATextureArrayHoldsKeepTheirColours) {
    constexpr int kTiles = 18;
    std::vector<int> textures(kTiles * kTiles);
    for (int index = 0; index < kTiles * kTiles; ++index) {
        textures[index] =
            map_.addTexture("plain", filledImage(index < 256 ? kRed : kGreen, index == 0 ? 48 : 16));
    }
    map_.addPanel({.halfSide = 64, .tiles = kTiles, .textures = textures});
    EXPECT_TRUE(shows(shoot(), {64, 60, 60}, kRed));
    EXPECT_TRUE(shows(shoot(), kAhead, kRed));
    EXPECT_TRUE(shows(shoot(), {64, -60, -60}, kGreen));
}

TEST_F(Surfaces, RenderModesBlendEncodedValues) {
    map_.addTexture("red", filledImage(kRed));
    const int blue = map_.addTexture("blue", filledImage(kBlue));
    map_.addPanel({});
    map_.addPanel({.distance = 32, .halfSide = 8, .textures = {blue}, .light = {{0, {48, 48, 48}}}});
    scene::Look& look = addBrush().look;
    EXPECT_TRUE(shows(shoot(), kAhead, {0, 0, 64}));

    // None of the others is lit.
    look = {Blend::Translucent, Vec3(1), 0.25f};
    EXPECT_TRUE(shows(shoot(), kAhead, {191, 0, 64}));
    look = {Blend::Additive, Vec3(1), 0.5f};
    EXPECT_TRUE(shows(shoot(), kAhead, {255, 0, 128}));
    look = {Blend::Tinted, {0, 1, 0}, 0.5f};
    EXPECT_TRUE(shows(shoot(), kAhead, {128, 128, 0}));
}

TEST_F(Surfaces, GlassIsDrawnFromBackToFront) {
    map_.addTexture("white", filledImage(kWhite));
    map_.addPanel({});
    map_.addPanel({.distance = 16, .halfSide = 8});
    addBrush().look = {Blend::Tinted, {1, 0, 0}, 0.5f};
    scene_.brushes.push_back(
        {scene_.brushes[0].model, {.position = {16, 0, 0}}, {Blend::Tinted, {0, 0, 1}, 1}});
    EXPECT_TRUE(shows(shoot(), kAhead, {128, 0, 128}));
}

TEST_F(Surfaces, ABrushEntityTurnsAndWinsAgainstTheWallItLiesOn) {
    map_.addTexture("red", filledImage(kRed));
    const int stripes = map_.addTexture("stripes", stripedImage({kGreen, kBlue}, 64));
    map_.addPanel({});
    map_.addPanel({.halfSide = 32, .textures = {stripes}});
    scene::BrushInstance& brush = addBrush();
    EXPECT_TRUE(shows(shoot(), {64, -16, 0}, kGreen));

    brush.pose.orientation = glm::angleAxis(kPi / 2, Vec3(1, 0, 0));
    EXPECT_TRUE(shows(shoot(), {64, 0, -16}, kGreen));
    EXPECT_TRUE(shows(shoot(), {64, 0, 16}, kBlue));
}

TEST_F(Surfaces, AnimationsRunAtTenFramesASecondAndToggle) {
    map_.addTexture("+0lamp", filledImage(kRed));
    map_.addTexture("+1lamp", filledImage(kGreen, 32));
    map_.addTexture("+alamp", filledImage(kBlue));
    map_.texture(0).frames = {0, 1};
    map_.texture(0).alternateFrames = {2};
    map_.addPanel({});
    for (const auto& [time, colour] :
         {std::pair(1.05, kRed), std::pair(1.15, kGreen), std::pair(1.25, kRed)}) {
        scene_.time = time;
        EXPECT_TRUE(shows(shoot(), kAhead, colour)) << time;
    }
    scene_.worldMotion.toggled = true;
    EXPECT_TRUE(shows(shoot(), kAhead, kBlue));
}

TEST_F(Surfaces, RandomTilesVaryAndStayPut) {
    map_.addTexture("-0tile", filledImage(kRed));
    map_.addTexture("-1tile", filledImage(kGreen));
    map_.texture(0).frames = {0, 1};
    map_.addPanel({.tiles = 16});
    const Image first = shoot().pictures[0];
    const auto red = std::ranges::count_if(first.pixels, [](Rgba8 pixel) { return pixel.r > 128; });
    EXPECT_NEAR(static_cast<double>(red) / static_cast<double>(first.pixels.size()), 0.5, 0.2);
    scene_.time = 0.15;
    EXPECT_TRUE(shoot().pictures[0].pixels == first.pixels);
}

TEST_F(Surfaces, OnlyScrollTexturesScroll) {
    map_.addTexture("scrollbelt", stripedImage({kRed, kGreen, kGreen, kGreen}, 64));
    const int still = map_.addTexture("belt", stripedImage({kRed, kGreen, kGreen, kGreen}, 64));
    map_.addPanel({.tiles = 2, .textures = {0, 0, still, still}});
    scene_.worldMotion.scrollSpeed = 8;
    scene_.time = 2;
    EXPECT_TRUE(shows(shoot(), {64, -24, 16}, kRed));
    EXPECT_TRUE(shows(shoot(), {64, -8, 16}, kGreen));
    EXPECT_TRUE(shows(shoot(), {64, -8, -16}, kRed));
}

TEST_F(Surfaces, WaterIsUnlitAndWarps) {
    map_.addTexture("!water", stripedImage({kRed, kBlue}, 64));
    map_.addPanel({});
    const Camera::Shot first = shoot();
    EXPECT_TRUE(shows(first, {64, -16, 0}, kRed));
    EXPECT_TRUE(shows(first, {64, -4, 0}, kRed));
    scene_.time = 1.5 * kPi;  // The texture is 8 texels to the right.
    EXPECT_TRUE(shows(shoot(), {64, -4, 0}, kBlue));
}

TEST_F(Surfaces, TheSkyIsAtInfinityWithItsSidesInPlace) {
    map_.addTexture("sky", filledImage(kWhite));
    map_.addPanel({});
    map_.addPanel({.distance = 8, .halfSide = 8});
    const std::shared_ptr<scene::Assets> assets = map_.assets();
    scene::SkyBox sky;
    for (size_t side = 0; side < sky.size(); ++side) {
        sky[side] = Image(32, 32, {static_cast<uint8_t>(side * 50), 0, 0, 255});
        for (int texel = 0; texel < 16 * 16; ++texel) sky[side].at(texel % 16, texel / 16).g = 255;
    }
    assets->sky = std::make_shared<scene::SkyBox>(sky);
    scene_.assets = assets;

    // The direction of each side's green top left quarter, as GoldSrc has them.
    const std::array<Vec3, 6> quarters{
        {{2, 1, 1}, {-2, -1, 1}, {-1, 2, 1}, {1, -2, 1}, {-1, 1, 2}, {1, 1, -2}}};
    const std::array<Vec3, 6> angles{
        {{0, 0, 0}, {0, 180, 0}, {0, 90, 0}, {0, 270, 0}, {-90, 0, 0}, {90, 0, 0}}};
    for (size_t side = 0; side < sky.size(); ++side) {
        const Quat turn = render::eyeOrientation(angles[side]) * glm::conjugate(render::eyeOrientation({}));
        scene_.brushes = {{assets->models[1].get(), {turn}}};
        const Eyes eyes = frameEyes({}, angles[side]);
        EXPECT_TRUE(shows(camera_.shoot(scene_, eyes), quarters[side] * 1e4f,
                          {static_cast<uint8_t>(side * 50), 255, 0}, eyes))
            << side;
    }
}

TEST_F(Surfaces, BrightnessLiftsDimLightAndCanBeUndone) {
    map_.addTexture("white", filledImage(kWhite));
    map_.addPanel({.light = {{0, {16, 0, 255}}}});
    EXPECT_TRUE(shows(shoot(), kAhead, {21, 0, 255}));
    camera_.renderer().adjust(2, false);
    EXPECT_TRUE(shows(shoot(), kAhead, {85, 0, 255}));
    camera_.renderer().adjust(1, false);
    EXPECT_TRUE(shows(shoot(), kAhead, {21, 0, 255}));
}

TEST_F(Surfaces, CrispTexelsDoNotBlendCloseUp) {
    map_.addTexture("stripes", stripedImage({kRed, kGreen}));
    map_.addPanel({.distance = 8});
    const auto blended = [&] {
        const Image picture = shoot().pictures[0];
        return std::ranges::count_if(picture.pixels, [](Rgba8 pixel) { return pixel.r > 9 && pixel.g > 9; });
    };
    EXPECT_GT(blended(), 300);
    camera_.renderer().adjust(1, true);
    EXPECT_EQ(blended(), 0);
}

TEST_F(Surfaces, TheSkyHidesNoEntityBeyondIt) {
    map_.addTexture("sky", filledImage(kWhite));
    map_.addPanel({});
    map_.addPanel({.distance = 96, .halfSide = 32, .textures = {map_.addTexture("red", filledImage(kRed))}});
    const std::shared_ptr<scene::Assets> assets = map_.assets();
    scene::SkyBox sky;
    sky.fill(Image(4, 4, {0, 255, 0, 255}));
    assets->sky = std::make_shared<scene::SkyBox>(sky);
    scene_.assets = assets;
    for (const scene::Blend blend : {scene::Blend::Opaque, scene::Blend::Translucent}) {
        scene_.brushes = {{assets->models[1].get(), {}, {blend}}};
        const Camera::Shot shot = camera_.shoot(scene_, frameEyes({}));
        EXPECT_TRUE(shows(shot, {96, 0, 0}, kRed));
        EXPECT_TRUE(shows(shot, {96, 60, 0}, kGreen));
    }
}

TEST_F(Surfaces, LevelsCanBePreparedOnAnotherThreadWhileOneIsDrawn) {
    map_.addTexture("red", filledImage(kRed));
    map_.addPanel({});
    shoot();
    map_.texture(0).image = filledImage(kGreen);
    const scene::Scene next{.assets = map_.assets()};
    std::thread loader([&] { camera_.renderer().prepare(next); });
    EXPECT_TRUE(shows(shoot(), kAhead, kRed));
    loader.join();
    EXPECT_TRUE(shows(shoot(), kAhead, kRed));

    const std::weak_ptr<const goldsrc::Model> previous = scene_.assets->models[0];
    scene_ = next;
    for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(shows(shoot(), kAhead, kGreen));
    EXPECT_TRUE(previous.expired());
}

TEST(Fences, HaveHolesAndWithMultisamplingSmoothEdges) {
    FlatMap map;
    map.addTexture("red", filledImage(kRed));
    const int fence = map.addTexture("{fence", stripedImage({kGreen, kBlack}, 32));
    map.addPanel({.halfSide = 256});
    map.addPanel({.distance = 32, .halfSide = 64, .textures = {fence}});
    scene::Scene scene{.assets = map.assets()};
    scene.brushes.push_back({scene.assets->models[1].get()});

    const Eyes eyes = frameEyes({}, {0, 0, 10});
    for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT}) {
        render::RendererOptions options = smallEyes();
        options.samples = samples;
        const Camera::Shot shot = Camera(options).shoot(scene, eyes);
        EXPECT_TRUE(shows(shot, {32, -8, 0}, kGreen, eyes));
        EXPECT_TRUE(shows(shot, {32, 8, 0}, kRed, eyes));

        std::set<int> reds;
        for (const Rgba8 pixel : shot.pictures[1].pixels) {
            reds.insert((pixel.r + 16) / 32);
            ASSERT_GT(pixel.r + pixel.g, 240) << "a dark fringe";
        }
        EXPECT_EQ(reds.size(), static_cast<size_t>(samples) + 1);
    }
}

TEST(Culling, KeepsAllThatEitherEyeSeesEvenIfTheyAreCanted) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    for (int round = 0; round < 200; ++round) {
        Eyes eyes =
            frameEyes({between(-999, 999), 0, 9}, {between(-90, 90), between(0, 360), between(-90, 90)});
        const float cant = between(0, 0.7f);
        eyes[0].pose.orientation *= glm::angleAxis(cant, Vec3(0, 1, 0));
        eyes[1].pose.orientation *= glm::angleAxis(-cant, Vec3(0, 1, 0));
        const render::Head head(eyes);
        for (const render::Eye& eye : eyes) {
            const Vec2 edge = glm::clamp(Vec2(between(-1, 2), between(-1, 2)), 0.0f, 1.0f);
            const Vec3 point = eye.pose.position + render::rayThrough(eye, {1, 1}, edge) * between(1, 50);
            ASSERT_TRUE(head.mayShow(Box{point, point}.grownBy(0.01f)));
        }
        const Vec3 behind = head.position() + eyes[0].pose.orientation * Vec3(0, 0, 50);
        ASSERT_TRUE(cant > 0.5f || !head.mayShow({behind, behind}));
    }
}

TEST(Stereo, DisparityIsThatOfTheDepthAndAWrongPairIsCaught) {
    goldsrc::IndexedImage noise = filledImage({}, 64);
    std::mt19937 random(1);
    for (uint8_t& index : noise.indices) index = static_cast<uint8_t>(random());
    for (uint8_t level = 255; level > 0; --level) noise.palette[level] = {level, level, level};
    FlatMap map;
    map.addTexture("noise", noise);
    map.addPanel({});
    map.addPanel({.distance = 24, .halfSide = 12});
    scene::Scene scene{.assets = map.assets()};
    scene.brushes.push_back({scene.assets->models[1].get(), {glm::angleAxis(0.3f, Vec3(0, 0, 1))}});

    Camera camera(smallEyes(256));
    for (const float roll : {0.0f, 30.0f}) {
        const Eyes eyes = frameEyes({}, {0, 0, roll});
        const std::vector<render::Probe> probes = render::traceProbes(scene, eyes[0], eyes[1], {256, 256});
        const std::vector<Image> pair = camera.shoot(scene, eyes).pictures;
        const Agreement agreement = measureDisparity(pair[0], pair[1], probes);
        EXPECT_GT(agreement.matched, 50);
        EXPECT_LT(agreement.worstPixels, 0.5f);
        EXPECT_NEAR(std::ranges::max(probes, {}, &render::Probe::depth).depth, 64, 0.01);
        EXPECT_LT(std::ranges::min(probes, {}, &render::Probe::depth).depth, 30);

        Eyes narrow = eyes;
        narrow[1].pose.position = Vec3(0);
        const std::vector<Image> wrong = camera.shoot(scene, narrow).pictures;
        EXPECT_GT(measureDisparity(wrong[0], wrong[1], probes).worstPixels, 1.5f);
    }
}

}  // namespace
}  // namespace fl::test
