// Studio models and sprites, made in memory and shown before a blue wall.
#include <algorithm>

#include "goldsrc/formats/studio_writer.h"
#include "lambdavr/frontend/render/sprite_quad.h"
#include "lambdavr/game/client/entities/studio_poser.h"
#include "lambdavr/link/scene/rays.h"
#include "pixels.h"

namespace fl::test {
namespace {

using goldsrc::SpriteFacing;
using scene::Blend;

constexpr Vec3 kMiddle{32, 0, 0};

goldsrc::ModelPtr modelOf(goldsrc::StudioModel studio) {
    return std::make_shared<goldsrc::Model>(
        goldsrc::Model{.studio = std::make_unique<goldsrc::StudioModel>(std::move(studio))});
}

goldsrc::ModelPtr modelOf(goldsrc::Sprite sprite) {
    return std::make_shared<goldsrc::Model>(
        goldsrc::Model{.sprite = std::make_unique<goldsrc::Sprite>(std::move(sprite))});
}

goldsrc::StudioModel cube(const goldsrc::IndexedImage& skin) {
    return goldsrc::boxModel({Vec3(-8), Vec3(8)}, skin);
}

goldsrc::Sprite card(SpriteFacing facing = SpriteFacing::Parallel) {
    return {facing,
            goldsrc::SpriteBlend::AlphaTest,
            {16, 16},
            {{{-8, 8}, stripedImage({kRed, kBlack})}, {{-8, 8}, filledImage(kGreen)}}};
}

class Models : public testing::Test {
protected:
    const goldsrc::Model& setStage(const goldsrc::ModelPtr& model) {
        FlatMap map;
        map.addTexture("blue", filledImage(kBlue));
        map.addPanel({});
        scene_ = {.assets = map.assets({model})};
        return *model;
    }

    scene::StudioInstance& show(goldsrc::StudioModel studio,
                                const world::Bones& bones = {{{.position = kMiddle}}}) {
        return client::StudioPoser().add(scene_, setStage(modelOf(std::move(studio))), bones, kMiddle,
                                         Vec3(1));
    }

    scene::SpriteInstance& show(goldsrc::Sprite sprite) {
        const goldsrc::Model& model = setStage(modelOf(std::move(sprite)));
        return scene_.sprites.emplace_back(scene::SpriteInstance{.model = &model, .origin = kMiddle});
    }

    Camera::Shot shoot() { return camera_.shoot(scene_, frameEyes({})); }

    scene::Scene scene_;
    Camera camera_{smallEyes(128)};
};

TEST_F(Models, SkinningPutsEachVertexWhereItsBoneSays) {
    goldsrc::StudioModel studio = cube(filledImage(kRed));
    studio.bones.resize(3);
    goldsrc::StudioMesh& mesh = studio.bodyParts[0].variants[0].meshes[0];
    mesh = {};
    const Box limb{{-2, 4, -2}, {2, 14, 2}};
    world::Bones bones;
    for (int bone = 0; bone < 3; ++bone) {
        goldsrc::addBox(mesh, limb, bone, {16, 16});
        const auto step = static_cast<float>(bone);
        bones[bone] = {glm::angleAxis(0.4f + 2 * step, glm::normalize(Vec3(3, step, 1))), kMiddle + step};
    }
    show(studio, bones);

    // Each pixel is red exactly if its ray meets a limb, as the CPU poses them.
    const Camera::Shot shot = shoot();
    int red = 0;
    int wrong = 0;
    for (size_t view = 0; view < 2; ++view) {
        const render::Eye eye = frameEyes({})[view];
        for (int pixel = 0; pixel < 128 * 128; ++pixel) {
            const Vec3 far =
                eye.pose.position +
                render::rayThrough(eye, {128, 128}, Vec2(pixel % 128, pixel / 128) + 0.5f) * 60.0f;
            const bool hit = std::any_of(bones.begin(), bones.begin() + 3, [&](const Pose& bone) {
                return scene::crosses(limb, bone.inverse() * eye.pose.position, bone.inverse() * far);
            });
            red += hit ? 1 : 0;
            wrong += hit != (shot.pictures[view].pixels[pixel].r > 128) ? 1 : 0;
        }
    }
    EXPECT_GT(red, 400);
    EXPECT_LE(wrong, 4);
}

TEST_F(Models, BodyAndSkinChooseMeshesAndTextures) {
    goldsrc::StudioModel studio = cube(filledImage(kRed));
    studio.textures.push_back({.image = filledImage(kGreen, 24)});
    studio.skins.push_back({1});
    studio.bodyParts[0].variants.emplace_back();
    scene::StudioInstance& instance = show(studio);
    EXPECT_TRUE(shows(shoot(), kMiddle, kRed));
    instance.skin = 1;
    EXPECT_TRUE(shows(shoot(), kMiddle, kGreen));
    instance.body = 1;
    EXPECT_TRUE(shows(shoot(), kMiddle, kBlue));
}

TEST_F(Models, LightWrapsRoundAsInGoldSrc) {
    goldsrc::StudioModel studio = cube(filledImage(kWhite));
    scene::ModelLight light{.direction = {1, 0, 0}, .colour = {1, 0.5f, 0}, .ambient = 0.2f, .direct = 0.6f};
    show(studio).light = light;
    EXPECT_TRUE(shows(shoot(), kMiddle, {204, 102, 0}));

    light.direction = {0, 0, -1};  // Grazing: 0.2 + 0.6 / 1.4953.
    show(studio).light = light;
    EXPECT_TRUE(shows(shoot(), kMiddle, {153, 77, 0}));

    light.direction = {-1, 0, 0};
    show(studio).light = light;
    EXPECT_TRUE(shows(shoot(), kMiddle, {51, 26, 0}));

    studio.textures[0].flatShaded = true;
    show(studio).light = light;
    EXPECT_TRUE(shows(shoot(), kMiddle, {173, 87, 0}));

    studio.textures[0].fullBright = true;
    show(studio).light = light;
    EXPECT_TRUE(shows(shoot(), kMiddle, kWhite));
}

TEST_F(Models, TexturesCanBeMaskedAdditiveOrChrome) {
    goldsrc::StudioModel studio = cube(stripedImage({kRed, kBlack, kRed}, 48));
    studio.textures[0].masked = true;
    show(studio);
    EXPECT_TRUE(shows(shoot(), {24, 0, 0}, kBlue));
    EXPECT_TRUE(shows(shoot(), {24, 6, 0}, kRed));

    studio = cube(filledImage(kRed));
    studio.textures[0].additive = true;
    show(studio);
    EXPECT_TRUE(shows(shoot(), kMiddle, {255, 0, 255}));

    // Turned by 45 degrees, its two faces point left and right.
    studio = cube(stripedImage({kRed, kWhite, kGreen}, 64));
    studio.textures[0].chrome = true;
    show(studio, {{{glm::angleAxis(kPi / 4, Vec3(0, 0, 1)), kMiddle}}});
    EXPECT_TRUE(shows(shoot(), {26, 5, 0}, kRed));
    EXPECT_TRUE(shows(shoot(), {26, -5, 0}, kGreen));
}

TEST_F(Models, AFadingModelShowsTheWallThroughIt) {
    show(cube(filledImage(kRed))).look = {Blend::Translucent, Vec3(1), 0.25f};
    EXPECT_TRUE(shows(shoot(), kMiddle, {64, 0, 191}));
}

TEST_F(Models, SpritesHaveHolesFramesScaleAndModes) {
    scene::SpriteInstance& sprite = show(card());
    EXPECT_TRUE(shows(shoot(), {32, 4, 0}, kRed));
    EXPECT_TRUE(shows(shoot(), {32, -4, 0}, kBlue));
    EXPECT_TRUE(shows(shoot(), {32, 12, 0}, kBlue));

    sprite.frame = 1;
    sprite.scale = 2;
    sprite.look = {Blend::Additive, Vec3(1), 0.5f};
    EXPECT_TRUE(shows(shoot(), {32, 12, 0}, {0, 128, 255}));
}

TEST_F(Models, SmokeTakesItsOpacityFromItsIndices) {
    goldsrc::Sprite smoke = card();
    smoke.blend = goldsrc::SpriteBlend::IndexAlpha;
    std::ranges::fill(smoke.frames[0].image.indices, 64);
    smoke.frames[0].image.palette[255] = kRed;
    show(smoke).look.blend = Blend::Translucent;
    EXPECT_TRUE(shows(shoot(), kMiddle, {64, 0, 191}));
}

TEST_F(Models, AGlowShinesOverTheWallThatItIsSunkIn) {
    scene::SpriteInstance& sprite = show(card());
    sprite = {sprite.model, {66, 0, 0}, {}, 1, 1, {Blend::Additive}};
    EXPECT_TRUE(shows(shoot(), sprite.origin, kBlue));
    sprite.glow = true;
    EXPECT_TRUE(shows(shoot(), sprite.origin, {0, 255, 255}));
}

TEST_F(Models, ACloudOfSpritesIsOneDrawAndTooManyLosesTheFarthest) {
    scene::SpriteInstance far = show(card());
    far.look.blend = Blend::Translucent;
    far.origin = {60, 20, 0};
    far.scale = 0.01f;
    scene_.sprites.insert(scene_.sprites.begin(), 9000, far);
    scene_.sprites.back().look.blend = Blend::Translucent;
    const Camera::Shot shot = shoot();
    EXPECT_EQ(shot.stats.draws, 2);
    EXPECT_TRUE(shows(shot, {32, 4, 0}, kRed));
}

TEST(SpriteFacings, StayLevelAndStillWhenTheHeadTurnsOrRolls) {
    const auto corners = [](SpriteFacing facing, Vec3 angles, Vec3 viewAngles) {
        const goldsrc::ModelPtr model = modelOf(card(facing));
        return render::cornersOf({model.get(), {30, 0, 40}, angles}, render::Head(frameEyes({}, viewAngles)));
    };
    const auto expectTopLeft = [&](SpriteFacing facing, Vec3 angles, Vec3 offset) {
        for (const Vec3& view : {Vec3(0), Vec3(-30, 20, 45)}) {
            EXPECT_LT(glm::distance(corners(facing, angles, view)[0], Vec3(30, 0, 40) + offset), 1e-3f)
                << static_cast<int>(facing);
        }
    };
    expectTopLeft(SpriteFacing::ParallelUpright, {}, {0, 8, 8});
    expectTopLeft(SpriteFacing::FacingUpright, {}, {0, 8, 8});
    expectTopLeft(SpriteFacing::Parallel, {}, {-6.4f, 8, 4.8f});
    expectTopLeft(SpriteFacing::ParallelOriented, {0, 0, 90}, {6.4f, 8, -4.8f});
    expectTopLeft(SpriteFacing::Oriented, {0, 90, 0}, {-8, 0, 8});
}

}  // namespace
}  // namespace fl::test
