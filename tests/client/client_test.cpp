// From snapshots to scenes, in the four rooms of tests/world/rooms.map.
#include "client/client.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "client/lighting.h"
#include "client/sky.h"
#include "console/console.h"
#include "goldsrc/studio_writer.h"
#include "support/places.h"

namespace fl::client {
namespace {

using abi::RenderFx;
using abi::RenderMode;
using scene::Blend;

enum ModelIndex { kWorld = 1, kSlab, kRobot, kSpark };

constexpr Vec3 kHead{0, 0, 64};

// Its "rise" lifts the one bone by a unit a frame. Its "crouch" holds it 10 units down.
Bytes robotFile(const goldsrc::IndexedImage& skin) {
    goldsrc::StudioModel model = goldsrc::boxModel({Vec3(-4), Vec3(4)}, skin);
    model.attachments = {{0, {10, 0, 0}}};
    model.sequences.push_back({.name = "rise", .framesPerSecond = 10, .frameCount = 11});
    model.sequences.push_back({.name = "crouch", .framesPerSecond = 10});
    return goldsrc::writeStudioModel(model, [](const goldsrc::KeyframeId& id) {
        return goldsrc::Keyframe{0, 0, id.sequence == 2 ? -10 : static_cast<float>(id.frame)};
    });
}

// Two pixels by two, bottom row first, of which the top left is red.
Bytes targaFile() {
    const std::array<uint8_t, 30> bytes{0, 0, 2, 0, 0, 0, 0, 0, 0,   0, 0, 0, 2, 0, 2, 0, 24, 0,  //
                                        9, 9, 9, 9, 9, 9, 0, 0, 255, 9, 9, 9};
    const ByteSpan file = std::as_bytes(std::span(bytes));
    return {file.begin(), file.end()};
}

Path writeGame() {
    Path data = test::outputFolder();
    const goldsrc::IndexedImage image = goldsrc::chequeredImage();
    writeFile(data / "valve/liblist.gam", asBytes("game \"Test\"\n"));
    writeFile(data / "valve/maps/rooms.bsp",
              readFile(test::sourceFolder() / "tests/world/rooms.bsp", 1 << 20));
    writeFile(data / "valve/models/robot.mdl", robotFile(image));
    writeFile(data / "valve/sprites/spark.spr", goldsrc::writeSprite({.size = {image.width, image.height},
                                                                      .frames = {{{}, image}, {{}, image}}}));
    for (const char* side : {"RT", "lf", "bk", "ft", "up", "dn"}) {
        writeFile(data / fl::format("valve/gfx/env/Dusk{}.TGA", side), targaFile());
        writeFile(data / fl::format("valve/gfx/env/torn{}.tga", side), asBytes("not a picture"));
    }
    return data;
}

class Scenes : public testing::Test {
protected:
    Scenes() {
        snapshot_.time = 1;
        snapshot_.entities.reserve(8);
        publish();
    }

    void publish() { snapshot_.level = std::make_shared<protocol::LevelInfo>(level_); }

    abi::EntityState& add(int model, Vec3 origin) {
        const int index = protocol::kPlayerIndex + 1 + static_cast<int>(snapshot_.entities.size());
        return snapshot_.entities.emplace_back(
            abi::EntityState{.index = index, .origin = origin, .modelIndex = model});
    }

    scene::Scene after(double seconds) {
        snapshot_.time += seconds;
        return *client_.update(snapshot_, {{.position = kHead}});
    }

    Vec3 rootAfter(double seconds, size_t bone = 0) {
        return Vec4(0, 0, 0, 1) * after(seconds).bones.at(bone);
    }

    void think(abi::EntityState& entity, double inSeconds) const {
        entity.animationTime = static_cast<float>(snapshot_.time + inSeconds);
    }

    Path data_ = writeGame();
    goldsrc::FileSystem files_{data_, data_ / "home", "valve"};
    goldsrc::ModelCache models_{files_};
    console::Console console_{nullptr};
    Client client_{files_, models_, console_};
    protocol::LevelInfo level_{
        .models = {"", "maps/rooms.bsp", "*1", "models/robot.mdl", "sprites/spark.spr", "*99"}};
    protocol::Snapshot snapshot_;
};

TEST(LightStyles, StepTenTimesASecond) {
    protocol::LightStyles patterns;
    patterns[1] = "amz";
    EXPECT_EQ(lightStylesAt(patterns, 3.05)[0], 1);
    EXPECT_EQ(lightStylesAt(patterns, 3.05)[1], 0);
    EXPECT_EQ(lightStylesAt(patterns, 3.15)[1], 264.0f / 256);
    EXPECT_EQ(lightStylesAt(patterns, 3.25)[1], 550.0f / 256);
}

TEST_F(Scenes, ShareTheirAssetsUntilAModelIsAdded) {
    const scene::Scene first = after(0);
    EXPECT_EQ(first.assets->world().name, "maps/rooms.bsp");
    level_.sounds.emplace_back("late.wav");
    publish();
    EXPECT_EQ(after(0.01).assets, first.assets);

    level_.models.emplace_back("models/late.mdl");
    publish();
    const scene::Scene grown = after(0.01);
    EXPECT_EQ(grown.assets->models.size(), first.assets->models.size() + 1);
    EXPECT_EQ(grown.assets->sky, first.assets->sky);

    snapshot_.level = nullptr;
    EXPECT_EQ(after(0.01).assets, nullptr);
}

TEST_F(Scenes, LeaveOutWhatCannotBeSeen) {
    add(kRobot, {}).index = protocol::kPlayerIndex;
    add(kRobot, {}).effects = abi::effect::kNoDraw;
    add(kSpark, {}).type = abi::EntityState::kBeam;
    add(kSlab, {}).renderMode = RenderMode::Texture;
    add(kSlab, {std::nanf(""), 0, 0});
    for (const int unknown : {5, 99, -1}) add(unknown, {});
    const scene::Scene scene = after(0);
    EXPECT_EQ(scene.brushes.size() + scene.studioModels.size() + scene.sprites.size(), 0);

    snapshot_.player.viewEntity = 50;
    EXPECT_EQ(after(0.01).studioModels.size(), 1) << "a camera sees the player";
}

TEST_F(Scenes, RenderModesBecomeLooks) {
    abi::EntityState& slab = add(kSlab, {});
    slab.renderAmount = 51;
    slab.renderColour[0] = 255;
    slab.renderColour[1] = 1;
    for (const auto& [mode, blend] :
         {std::pair(RenderMode::Normal, Blend::Opaque), std::pair(RenderMode::AlphaTest, Blend::Opaque),
          std::pair(RenderMode::Texture, Blend::Translucent), std::pair(RenderMode::Glow, Blend::Translucent),
          std::pair(RenderMode::Additive, Blend::Additive), std::pair(RenderMode::Colour, Blend::Tinted)}) {
        slab.renderMode = mode;
        EXPECT_EQ(after(0.01).brushes.at(0).look.blend, blend);
    }
    const scene::BrushInstance brush = after(0.01).brushes.at(0);
    EXPECT_FLOAT_EQ(brush.look.opacity, 0.2f);
    EXPECT_EQ(brush.look.colour.r, 1);
    EXPECT_EQ(brush.motion.scrollSpeed, -16);
}

TEST_F(Scenes, AFadeTakesAsLongAtAnyFrameRate) {
    abi::EntityState& slab = add(kSlab, {});
    slab.renderMode = RenderMode::Texture;
    slab.renderAmount = 255;
    for (const int rate : {72, 144}) {
        slab.renderFx = RenderFx::None;
        after(0.01);
        slab.renderFx = RenderFx::FadeSlow;
        for (int frame = 0; frame < rate; ++frame) after(1.0 / rate);
        EXPECT_NEAR(after(1.0 / rate).brushes.at(0).look.opacity, 195.0 / 255, 1e-3) << rate;
    }
}

TEST_F(Scenes, AMonsterGlidesFromThinkToThink) {
    abi::EntityState& robot = add(kRobot, {});
    robot.moveType = abi::MoveType::Step;
    robot.angles.y = 350;
    think(robot, 0);
    after(0);
    after(0.09);

    robot.origin.x = 10;
    robot.angles.y = 10;
    think(robot, 0.01);
    EXPECT_NEAR(rootAfter(0.01).x, 1, 0.01);
    const scene::BoneMatrix halfway = after(0.04).bones.at(0);
    EXPECT_NEAR(halfway[0].w, 5, 0.01);
    EXPECT_NEAR(halfway[0].x, 1, 1e-4) << "it turns the short way";
    EXPECT_NEAR(rootAfter(0.2).x, 10, 0.01);

    robot.origin.x = 500;
    think(robot, 0.01);
    EXPECT_EQ(rootAfter(0.01).x, 500) << "a teleport is instant";
}

TEST_F(Scenes, APassengerKeepsUpWithItsTrain) {
    abi::EntityState& robot = add(kRobot, {});
    robot.moveType = abi::MoveType::Step;
    for (int frame = 0; frame < 25; ++frame) {
        robot.origin.y += 3;
        if (frame % 10 == 0) think(robot, 0.01);
        EXPECT_NEAR(rootAfter(0.01).y, robot.origin.y, 0.01) << frame;
    }
}

TEST_F(Scenes, SequencesPlayBetweenThinksAndFadeIntoEachOther) {
    abi::EntityState& robot = add(kRobot, {});
    robot.sequence = 1;
    robot.frameRate = 2;
    think(robot, 0);
    const scene::Scene scene = after(0.3);
    EXPECT_NEAR(scene.bones.at(0)[2].w, 6, 0.01);
    EXPECT_NEAR(scene.studioModels.at(0).bounds.centre().z, 6, 0.01);

    robot.sequence = 2;
    EXPECT_NEAR(rootAfter(0.01).z, 6, 0.01);
    EXPECT_NEAR(rootAfter(0.1).z, -2, 0.01);
    EXPECT_NEAR(rootAfter(0.11).z, -10, 0.01);
}

TEST_F(Scenes, FollowersTakeTheirLeadersBonesAndAttachments) {
    for (const int model : {kSpark, kRobot}) {
        abi::EntityState& follower = add(model, {});
        follower.moveType = abi::MoveType::Follow;
        follower.aimEntity = 4;
        follower.body = 1;
    }
    abi::EntityState& leader = add(kRobot, {50, 0, 20});
    leader.angles.y = 90;
    leader.sequence = 2;
    const scene::Scene scene = after(0);
    EXPECT_LT(glm::distance(scene.sprites.at(0).origin, {50, 10, 10}), 0.01f);
    EXPECT_LT(glm::distance(Vec4(10, 0, 0, 1) * scene.bones.at(1), {50, 10, 10}), 0.01f);
}

TEST_F(Scenes, ModelsAreLitByTheFloorAndItsStyles) {
    add(kRobot, {100, 0, 0});
    add(kRobot, {0, 1056, 0});
    const scene::Scene lit = after(0);
    const scene::ModelLight orange = lit.studioModels.at(0).light;
    EXPECT_EQ(orange.colour.r, 1);
    EXPECT_LT(orange.colour.b, 0.1f);
    EXPECT_GT(orange.direction.x, 0) << "it leans away from the lamp";
    EXPECT_NEAR(orange.direct, 9 * orange.ambient, 1e-4);

    snapshot_.lightStyles[5] = "a";
    EXPECT_GT(lit.studioModels.at(1).light.direct, 0.2f);
    EXPECT_LT(after(0.01).studioModels.at(1).light.direct, 0.05f);
}

TEST_F(Scenes, AGlowKeepsItsApparentSizeAndHidesBehindThings) {
    abi::EntityState& glow = add(kSpark, kHead + Vec3(0, 200, 0));
    glow.renderMode = RenderMode::Glow;
    glow.renderAmount = 255;
    glow.frame = 7;
    const scene::SpriteInstance far = after(0).sprites.at(0);
    EXPECT_TRUE(far.glow);
    EXPECT_EQ(far.frame, 1);
    EXPECT_FLOAT_EQ(far.scale, 1);
    EXPECT_FLOAT_EQ(far.look.opacity, 0.475f);

    glow.origin.y = 100;
    EXPECT_FLOAT_EQ(after(0.01).sprites.at(0).scale, 0.5f);

    abi::EntityState& slab = add(kSlab, kHead + Vec3(0, 50, -8));
    EXPECT_TRUE(after(0.01).sprites.empty());
    slab.renderMode = RenderMode::Texture;
    slab.renderAmount = 100;
    EXPECT_FALSE(after(0.01).sprites.empty()) << "glass does not hide it";
    glow.origin.y = 400;
    EXPECT_TRUE(after(0.01).sprites.empty()) << "the wall does";
}

TEST_F(Scenes, ASkyIsReadInAnyCaseAndHasAStandIn) {
    for (const Image& side : loadSky(files_, "dusk")) EXPECT_EQ(side.at(0, 0), (Rgba8{255, 0, 0, 255}));
    for (const char* name : {"torn", "absent"})
        EXPECT_TRUE(loadSky(files_, name)[0].pixels == plainSky()[0].pixels);
}

}  // namespace
}  // namespace fl::client
