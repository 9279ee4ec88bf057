// What a headset adds to a frame: held things, the vignette, the hidden area, depth and foveation.
#include <algorithm>
#include <cmath>

#include "goldsrc/formats/studio_writer.h"
#include "lambdavr/frontend/render/foveation.h"
#include "lambdavr/frontend/render/props/still_level.h"
#include "lambdavr/game/client/entities/studio_poser.h"
#include "pixels.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr Vec3 kMiddle{32, 0, 0};
constexpr Rgba8 kCovering{255, 255, 255, 255};

// On the wall, that far from straight ahead.
Vec3 wallAt(float degrees, Vec2 towards = {1, 0}) {
    return {64, towards * 64.0f * std::tan(glm::radians(degrees))};
}

// A blue wall, a green door that is not there yet, a white cube and a red sprite.
scene::Scene stage() {
    goldsrc::StudioModel cube = goldsrc::boxModel({Vec3(-8), Vec3(8)}, filledImage(kWhite));

    FlatMap map;
    map.addTexture("blue", filledImage(kBlue));
    map.addPanel({});
    map.addPanel({.distance = 48, .halfSide = 8, .textures = {map.addTexture("green", filledImage(kGreen))}});
    return {.assets = map.assets({std::make_shared<goldsrc::Model>(goldsrc::Model{
                                      .studio = std::make_unique<goldsrc::StudioModel>(std::move(cube))}),
                                  std::make_shared<goldsrc::Model>(goldsrc::Model{
                                      .sprite = std::make_unique<goldsrc::Sprite>(
                                          goldsrc::Sprite{.frames = {{{}, filledImage(kRed)}}})})})};
}

class Headset : public testing::Test {
protected:
    scene::StudioInstance& addCube(Vec3 at = kMiddle) {
        return client::StudioPoser().add(scene_, *scene_.assets->models[2], {{{.position = at}}}, at,
                                         Vec3(1));
    }

    scene::Quad redSquare(Vec3 corner, Vec3 across, Vec3 down) const {
        return {{scene_.assets->models[3].get()},
                {{{corner, {}, kCovering},
                  {corner + across, {}, kCovering},
                  {corner + across + down, {}, kCovering},
                  {corner + down, {}, kCovering}}}};
    }

    Camera::Shot shoot(const render::HeadsetFrame& headset = {}) {
        return camera_.shoot(scene_, frameEyes({}), headset);
    }

    scene::Scene scene_ = stage();
    Camera camera_{smallEyes(128)};
};

TEST_F(Headset, WhatAHandHoldsMovesWithItEvenFromOutOfSight) {
    addCube({-32, 0, 0}).holder = scene::Holder::RightHand;
    scene_.held[0] = {redSquare({-40, 4, 4}, {0, -8, 0}, {0, 0, -8})};
    const Quat about = glm::angleAxis(kPi, Vec3(0, 0, 1));
    const Camera::Shot shot = shoot({.hands = {{{about, {0, 25, 0}}, {about, {0, -20, 0}}}}});
    EXPECT_TRUE(shows(shot, {40, 25, 0}, kRed));
    EXPECT_TRUE(shows(shot, {32, -20, 0}, kWhite));
    EXPECT_TRUE(shows(shot, kMiddle, kBlue));
    EXPECT_EQ(shoot().stats.entities, 0);
}

TEST_F(Headset, AMirroredModelShowsItsOutside) {
    addCube();
    scene_.bones[0][1].y = -1;
    EXPECT_TRUE(shows(shoot(), kMiddle, kWhite));
}

TEST_F(Headset, AHighlightTintsOnlyItsEntity) {
    scene_.brushes = {{.model = scene_.assets->models[1].get(), .highlight = 1}};
    addCube({32, 24, 0}).highlight = 0.5f;
    const Camera::Shot shot = shoot();
    EXPECT_TRUE(shows(shot, {48, 0, 0}, {64, 239, 16}));
    EXPECT_TRUE(shows(shot, {32, 24, 0}, {255, 247, 231}));
    EXPECT_TRUE(shows(shot, {64, -40, 0}, kBlue));
}

TEST_F(Headset, TheVignetteIsAtOneAngleForBothEyesAndUnderTheHud) {
    scene_.clearDegrees = 25;
    const Camera::Shot shot = shoot();
    for (size_t view = 0; view < 2; ++view) {
        const render::Eye eye = frameEyes({})[view];
        for (const Vec2& towards : {Vec2(1, 0), Vec2(-1, 0), Vec2(0.6f, -0.8f)}) {
            const auto blueAt = [&](float degrees) {
                return colourAt(shot.pictures[view], eye, eye.pose.position + wallAt(degrees, towards)).b;
            };
            EXPECT_EQ(blueAt(23.5f), 255);
            EXPECT_NEAR(blueAt(31), 135, 30);
            EXPECT_EQ(blueAt(38.5f), 0);
        }
    }

    scene_.clearDegrees = 0;
    for (const Image& picture : shoot().pictures)
        EXPECT_EQ(std::ranges::count(picture.pixels, Rgba8{0, 0, 0, 255}), 128 * 128);
    scene_.hud = {{redSquare({}, {8, 0, 0}, {0, 8, 0})}, {8, 8}, 40, 10};
    EXPECT_TRUE(shows(shoot(), {40, 0, 0}, kRed));
}

TEST_F(Headset, EachEyeHasItsOwnHiddenArea) {
    const std::vector<Vec2> left{{-0.5f, -9}, {-0.5f, 9}, {-9, 0}};
    const std::vector<Vec2> rightAndTop{{0.5f, -9}, {0.5f, 9}, {9, 0}, {-9, 0.5f}, {9, 0.5f}, {0, 9}};
    camera_.renderer().hide({left, rightAndTop});
    const Camera::Shot shot = shoot();
    const auto hidden = [&](size_t view, Vec2 towards) {
        return colourAt(shot.pictures[view], frameEyes({})[view], wallAt(35, towards)).b == 0;
    };
    EXPECT_TRUE(hidden(0, {1, 0}) && hidden(1, {-1, 0}) && hidden(1, {0, 1}));
    EXPECT_FALSE(hidden(1, {1, 0}) || hidden(0, {-1, 0}) || hidden(0, {0, 1}) || hidden(1, {0, -1}));

    camera_.renderer().hide({});
    EXPECT_TRUE(shows(shoot(), wallAt(35), kBlue));
}

TEST_F(Headset, ANarrowedViewMagnifies) {
    addCube();
    Eyes eyes = frameEyes({});
    eyes[0] = eyes[1] = {{eyes[0].pose.orientation}, {-0.1f, 0.1f, 0.1f, -0.1f}};
    for (const Image& picture : camera_.shoot(scene_, eyes).pictures)
        EXPECT_EQ(std::ranges::count(picture.pixels, kCovering), 128 * 128);
}

// The right eye's, in the middle of its picture.
float depthIn(const gpu::Device& device, const gpu::Texture& depth) {
    const VkFormat format = depth.shape().format;
    const gpu::Buffer texel(device, 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::Memory::Readback);
    gpu::runNow(device, [&](VkCommandBuffer commands) {
        gpu::transition(commands, depth, gpu::targetUseOf(format), gpu::Use::CopySource);
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 1},
                                     .imageOffset = {16, 16},
                                     .imageExtent = {1, 1, 1}};
        vkCmdCopyImageToBuffer(commands, depth, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, texel, 1, &copy);
    });
    if (format == VK_FORMAT_D32_SFLOAT) return texel.mapped<float>()[0];
    const uint32_t most = format == VK_FORMAT_D16_UNORM ? 0xffff : 0xffffff;
    return static_cast<float>(texel.mapped<uint32_t>()[0] & most) / static_cast<float>(most);
}

TEST(DepthTarget, GetsTheNearPlaneOverTheDepthInEachFormat) {
    const scene::Scene scene = stage();
    for (const VkFormat format : {VK_FORMAT_D32_SFLOAT, VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D16_UNORM}) {
        for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT}) {
            Camera camera({.eyeSize = {32, 32}, .depthFormat = format, .samples = samples, .anisotropy = 1});
            const gpu::Texture depth(camera.device(), {.format = format,
                                                       .size = {32, 32},
                                                       .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                                                VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                                       .layers = 2,
                                                       .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
            gpu::runNow(camera.device(), [&](VkCommandBuffer commands) {
                gpu::transition(commands, depth, gpu::Use::None, gpu::targetUseOf(format));
            });
            EXPECT_TRUE(shows(camera.shoot(scene, frameEyes({}), {.depth = depth.view()}), kMiddle, kBlue));
            EXPECT_NEAR(depthIn(camera.device(), depth), render::kNearUnits / 64, 2e-5)
                << format << ", " << samples;
        }
    }
}

TEST(ShadingRates, AreFullAroundTheGazeOfEitherEyeAndCoarseWellAwayFromBoth) {
    constexpr IVec2 kSize{2160, 2100};
    const Eyes eyes = frameEyes({});
    for (const Vec3& gaze :
         {Vec3(0, 0, -1), glm::normalize(Vec3(0.7f, -0.4f, -1)), glm::normalize(Vec3(-3, 1, -1))}) {
        std::vector<render::Rate> rates(size_t{135} * 132);
        render::fillRates({{{eyes[0].fov, gaze}, {eyes[1].fov, gaze}}}, kSize, IVec2(16), rates);
        int wrong = 0;
        for (int y = 0; y < kSize.y; y += 15) {
            for (int x = 0; x < kSize.x; x += 15) {
                float degrees = 180;
                for (const render::Eye& eye : eyes) {
                    const Vec3 ray = glm::normalize(render::rayThrough({{}, eye.fov}, kSize, Vec2(x, y)));
                    degrees = std::min(degrees, glm::degrees(std::acos(std::min(glm::dot(ray, gaze), 1.0f))));
                }
                const auto rateAt = [](float off) {
                    if (off <= render::kFullRateDegrees) return render::Rate::Full;
                    return off <= render::kTwoByTwoDegrees ? render::Rate::TwoByTwo
                                                           : render::Rate::FourByFour;
                };
                const render::Rate rate = rates[y / 16 * 135 + x / 16];
                wrong += rate > rateAt(degrees) || rate < rateAt(degrees - 4) ? 1 : 0;
            }
        }
        EXPECT_EQ(wrong, 0) << gaze.x;
    }
}

// With both eyes in one place, anything drawn by chance for each eye would show as a difference.
TEST(Effects, NeverDifferBetweenTheEyes) {
    const Path home = outputFolder();
    const goldsrc::IndexedImage image = goldsrc::chequeredImage();
    writeFile(home / "range/models/ghost.mdl",
              goldsrc::writeStudioModel(goldsrc::boxModel({Vec3(-8), Vec3(8)}, image)));
    writeFile(home / "range/sprites/bolt.spr",
              goldsrc::writeSprite({.size = {image.width, image.height}, .frames = {{{}, image}}}));
    StillLevel level(buildFolder() / "share/framelight", home, "range", "range");
    const Vec3 ahead = level.start() + Vec3(50, 0, 0);
    Eyes eyes = frameEyes(level.start());
    eyes[1] = eyes[0];
    Camera camera(smallEyes(128));

    std::vector<Image> pictures;
    const auto expectNewAndAlike = [&](const char* effect) {
        for (int frame = 0; frame < 2; ++frame) {
            level.snapshot().time += 0.02;
            scene::Scene scene = *level.sceneFrom(level.start());
            level.snapshot().happenings = {};
            scene.time = 0;  // Water stays still.
            const std::vector<Image> pair = camera.shoot(scene, eyes).pictures;
            EXPECT_TRUE(pair[0].pixels == pair[1].pixels) << effect;
            pictures.push_back(pair[0]);
        }
        EXPECT_TRUE(pictures.size() == 2 || pictures.back().pixels != pictures.end()[-3].pixels) << effect;
    };
    expectNewAndAlike("nothing");

    abi::EntityState& ghost = level.add("models/ghost.mdl", ahead + Vec3(0, 20, 0));
    ghost.renderMode = abi::RenderMode::Additive;
    ghost.renderFx = abi::RenderFx::Distort;
    expectNewAndAlike("distortion");
    level.snapshot().entities.pop_back();

    abi::EntityState& beam = level.add("sprites/bolt.spr", ahead - Vec3(0, 30, 0), ahead + Vec3(0, 30, 0));
    beam.type = abi::EntityState::kBeam;
    beam.scale = 30;
    beam.body = 60;  // Its noise.
    beam.renderAmount = 255;
    std::ranges::fill(beam.renderColour, 255);
    expectNewAndAlike("a beam");
    level.snapshot().entities.pop_back();

    level.snapshot().happenings.particles = {{.origin = ahead, .paletteIndex = 111, .count = 100}};
    expectNewAndAlike("particles");
    writePng(home / "effects.png", sideBySide(pictures));
}

}  // namespace
}  // namespace fl::test
