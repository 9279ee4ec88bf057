// From snapshots to scenes.
#include "lambdavr/game/client/entities/lighting.h"
#include "rooms.h"

namespace fl::client {
namespace {

using abi::RenderFx;
using abi::RenderMode;
using scene::Blend;

class Scenes : public Rooms {
protected:
    Scenes() { snapshot_.entities.reserve(8); }

    abi::EntityState& add(int model, Vec3 origin) {
        const int index = protocol::kPlayerIndex + 1 + static_cast<int>(snapshot_.entities.size());
        return snapshot_.entities.emplace_back(
            abi::EntityState{.index = index, .origin = origin, .modelIndex = model});
    }

    Vec3 rootAfter(double seconds, size_t bone = 0) {
        return Vec4(0, 0, 0, 1) * after(seconds).bones.at(bone);
    }

    void think(abi::EntityState& entity, double inSeconds) const {
        entity.animationTime = static_cast<float>(snapshot_.time + inSeconds);
    }
};

TEST_F(Scenes, TheLibrarysRendererIsFollowedWhereItDiffersAndSeldomAskedWhereItDoesNot) {
    writeFile(data_ / "valve" / files_.game().clientLibrary, readFile(RENDERER_LIBRARY, SIZE_MAX));
    const goldsrc::FileSystem files(files_.sources());
    const std::unique_ptr<Client> modded = makeClient(files, models_, console_);
    const auto show = [&](int frames, const View& view = {}) {
        std::shared_ptr<scene::Scene> scene;
        for (int frame = 0; frame < frames; ++frame) {
            snapshot_.time += 0.01;
            scene = modded->update(snapshot_, view);
        }
        return *scene;
    };
    abi::EntityState& robot = add(kRobot, {30, 0, 10});
    EXPECT_EQ(show(50).studioModels.size(), 1);
    EXPECT_EQ(console_.cvars().value("drawn"), 1);

    robot.skin = 1;
    const scene::Scene doubled = show(50);
    EXPECT_EQ(console_.cvars().value("drawn"), 51);
    ASSERT_EQ(doubled.studioModels.size(), 2);
    EXPECT_EQ(Vec4(1, 0, 0, 1) * doubled.bones.at(doubled.studioModels[1].firstBone), Vec3(32, 0, 30));

    // This renderer ignores the view model's angles, so it differs. The hand still has the weapon.
    snapshot_.entities.clear();
    snapshot_.player.clientData.viewModel = kRobot;
    snapshot_.player.clientData.health = 100;
    const Pose fist{glm::angleAxis(kPi / 2, Vec3(0, 0, 1)), {5, 6, 7}};
    const scene::Scene held = show(2, {.head = {.position = kHead}, .weapon = HeldWeapon{{.pose = fist}}});
    EXPECT_EQ(console_.cvars().value("drawn"), 53);
    EXPECT_LT(glm::distance(Vec4(1, 0, 0, 1) * held.bones.at(0), Vec3(5, 7, 7)), 0.01f);
}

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
    EXPECT_EQ(grown.assets->skyName, first.assets->skyName);

    snapshot_.level = nullptr;
    EXPECT_EQ(after(0.01).assets, nullptr);
}

TEST_F(Scenes, LeaveOutWhatCannotBeSeen) {
    add(kRobot, {}).index = protocol::kPlayerIndex;
    add(kRobot, {}).effects = abi::effect::kNoDraw;
    add(kSpark, {}).type = abi::EntityState::kBeam;
    add(kSlab, {}).renderMode = RenderMode::Texture;
    add(kSlab, {std::nanf(""), 0, 0});
    for (const int unknown : {int{kAbsentBrush}, 99, -1}) add(unknown, {});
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

TEST_F(Scenes, NumbersThatAreNotSaneReachNoScene) {
    for (const float number : {std::nanf(""), INFINITY, 3e38f}) {
        snapshot_.entities.clear();
        add(kRobot, {number, 0, 0}).effects = abi::effect::kBrightLight;
        add(kRobot, {}).animationTime = number;
        add(kSpark, {}).scale = number;
        abi::EntityState& beam = add(kSpark, {0, 50, 0});
        beam.type = abi::EntityState::kBeam;
        beam.frameRate = number;
        level_.staticEntities = {{.modelIndex = kRobot, .animationTime = number}};
        publish();
        const scene::Scene scene = after(0.01);
        EXPECT_EQ(scene.studioModels.size() + scene.sprites.size() + scene.effects.size(), 0u) << number;
        EXPECT_TRUE(scene.lights.empty()) << number;
    }
}

TEST_F(Scenes, BeamsOfAnyLengthMakeABoundedNumberOfQuads) {
    for (int count = 0; count < 8; ++count) {
        abi::EntityState& beam = add(kSpark, {1e8f, 0, 0});
        beam.type = abi::EntityState::kBeam;
        beam.body = 1;  // Its noise.
    }
    EXPECT_EQ(after(0).effects.size(), 65536u);
}

}  // namespace
}  // namespace fl::client
