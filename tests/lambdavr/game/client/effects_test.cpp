// From the server's messages to scenes.
#include <algorithm>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "goldsrc/abi/temp_entity_kinds.h"
#include "lambdavr/game/client/effects/decals.h"
#include "rooms.h"

namespace fl::client {
namespace {

using enum abi::TempEntityKind;

constexpr int kSlabEntity = 2;
constexpr int kRobotEntity = 3;

// Spells a message.
struct Message {
    explicit Message(int first) { byte(first); }

    Message& byte(auto... values) {
        (bytes.push_back(static_cast<uint8_t>(values)), ...);
        return *this;
    }
    Message& word(auto... values) {
        (byte(values, values >> 8), ...);
        return *this;
    }
    Message& at(int x, int y, int z) { return word(x * 8, y * 8, z * 8); }
    Message& line() { return at(100, -50, 64).at(100, 50, 64); }
    Message& beamStyle() { return word(int{kSpark}).byte(0, 0, 10, 20, 0, 255, 0, 0, 255, 0); }

    std::vector<uint8_t> bytes;
};

Box boundsOf(const std::vector<scene::Quad>& quads) {
    Box bounds{Vec3(1e9f), Vec3(-1e9f)};
    for (const scene::Quad& quad : quads) {
        for (const scene::Corner& corner : quad.corners)
            bounds = bounds.joinedWith({corner.position, corner.position});
    }
    return bounds;
}

Box boundsOf(const scene::DecalPieces& pieces) {
    Box bounds{Vec3(1e9f), Vec3(-1e9f)};
    for (const scene::DecalPiece& piece : pieces) {
        for (const Vec3& point : piece.points) bounds = bounds.joinedWith({point, point});
    }
    return bounds;
}

class Effects : public Rooms {
protected:
    Effects() {
        snapshot_.player.clientData.health = 100;
        snapshot_.entities = {
            {.index = protocol::kPlayerIndex, .origin = {0, 0, 36}},
            {.index = kSlabEntity, .origin = {0, -150, 100}, .modelIndex = kSlab, .solid = 4},
            {.index = kRobotEntity, .origin = {100, 0, 32}, .modelIndex = kRobot}};
        startLevel();
    }

    void startLevel() {
        ++level_.serial;
        publish();
        after(0);
    }

    scene::Scene play(double seconds) {
        for (int frame = 1; frame < seconds * 50; ++frame) after(0.02);
        return after(0.02);
    }

    scene::Scene send(const Message& message, int type = abi::message::kTempEntity) {
        snapshot_.happenings.messages.push_back({type, message.bytes});
        return after(0.01);
    }

    abi::EntityState& entity(int index) { return snapshot_.entities.at(index - 1); }
};

// Every kind that shows something, but for the decals past number 255.
std::vector<Message> everyKind() {
    const auto here = [](int kind) { return Message(kind).at(100, 0, 64); };
    const auto onFloor = [](int kind) { return Message(kind).at(100, 0, 0); };
    const int spark = kSpark;
    const int robot = kRobot;
    return {
        Message(TE_BEAMPOINTS).line().beamStyle(),
        Message(TE_BEAMENTPOINT).word(kRobotEntity).at(0, 90, 64).beamStyle(),
        here(TE_GUNSHOT),
        here(TE_EXPLOSION).word(spark).byte(10, 1, 0),
        here(TE_TAREXPLOSION),
        here(TE_SMOKE).word(spark).byte(10, 1),
        Message(TE_TRACER).at(0, 0, 0).at(4000, 0, 0),
        Message(TE_LIGHTNING).line().byte(10, 10, 10).word(spark),
        Message(TE_BEAMENTS).word(kRobotEntity, kSlabEntity).beamStyle(),
        here(TE_SPARKS),
        here(TE_LAVASPLASH),
        here(TE_TELEPORT),
        here(TE_EXPLOSION2).byte(1, 5),
        onFloor(TE_BSPDECAL).word(int{kHole}, 0),
        here(TE_IMPLOSION).byte(50, 5, 10),
        Message(TE_SPRITETRAIL).line().word(spark).byte(3, 10, 10, 1, 1),
        here(TE_SPRITE).word(spark).byte(10, 255),
        Message(TE_BEAMSPRITE).line().word(spark, spark),
        here(TE_BEAMTORUS).at(100, 0, 200).beamStyle(),
        here(TE_BEAMDISK).at(100, 0, 200).beamStyle(),
        here(TE_BEAMCYLINDER).at(100, 0, 200).beamStyle(),
        Message(TE_BEAMFOLLOW).word(kRobotEntity, spark).byte(10, 2, 255, 255, 255, 255),
        here(TE_GLOWSPRITE).word(spark).byte(10, 10, 255),
        Message(TE_BEAMRING).word(kRobotEntity, kSlabEntity).beamStyle(),
        here(TE_STREAK_SPLASH).at(0, 0, 1).byte(5).word(10, 100, 10),
        here(TE_DLIGHT).byte(10, 255, 255, 255, 10, 0),
        Message(TE_ELIGHT).word(kRobotEntity).at(0, 0, 0).word(800).byte(0, 0, 255, 10).word(0),
        Message(TE_LINE).line().word(10).byte(255, 0, 0),
        Message(TE_BOX).line().word(10).byte(255, 0, 0),
        here(TE_LARGEFUNNEL).word(spark, 0),
        here(TE_BLOODSTREAM).at(0, 0, 1).byte(70, 100),
        Message(TE_SHOWLINE).line(),
        here(TE_BLOOD).at(0, 0, 1).byte(70, 100),
        onFloor(TE_DECAL).byte(kHole).word(0),
        Message(TE_FIZZ).word(kSlabEntity, spark).byte(3),
        here(TE_MODEL).at(0, 0, 0).byte(0).word(robot).byte(1, 10),
        here(TE_EXPLODEMODEL).word(800, robot, 5).byte(10),
        here(TE_BREAKMODEL).at(16, 16, 16).at(0, 0, 0).byte(5).word(robot).byte(0, 10, 2),
        onFloor(TE_GUNSHOTDECAL).word(0).byte(kHole),
        here(TE_SPRITE_SPRAY).at(0, 0, 1).word(spark).byte(3, 10, 10),
        here(TE_ARMOR_RICOCHET).byte(10),
        Message(TE_PLAYERDECAL).byte(1).at(100, 0, 0).word(0).byte(kHole),
        Message(TE_BUBBLES).line().word(800, spark).byte(3).word(8),
        Message(TE_BUBBLETRAIL).line().word(800, spark).byte(3).word(8),
        here(TE_BLOODSPRITE).word(spark, spark).byte(247, 5),
        onFloor(TE_WORLDDECAL).byte(kHole),
        here(TE_PROJECTILE).at(10, 0, 0).word(robot).byte(1, 0),
        here(TE_SPRAY).at(0, 0, 1).word(spark).byte(3, 10, 10, 5),
        Message(TE_PLAYERSPRITES).word(1, spark).byte(3, 10),
        here(TE_PARTICLEBURST).word(50).byte(70, 10),
        here(TE_FIREFIELD).word(20, spark).byte(3, 0, 10),
        Message(TE_PLAYERATTACHMENT).byte(1).word(80, spark, 10),
        here(TE_MULTIGUNSHOT).at(1, 0, 0).word(8, 8).byte(4, kHole),
        here(TE_USERTRACER).at(100, 0, 0).byte(10, 1, 10),
    };
}

size_t thingsIn(const scene::Scene& scene) {
    const bool blueLit = scene.studioModels.front().light.colour.b > 0.5f;  // The room's light is orange.
    return scene.effects.size() + scene.sprites.size() + scene.studioModels.size() + scene.lights.size() +
           scene.decals->size() + blueLit;
}

TEST_F(Effects, OfEveryKindShowSomethingUnlessCutShort) {
    const size_t usual = thingsIn(after(0));
    for (Message message : everyKind()) {
        SCOPED_TRACE(int{message.bytes[0]});
        EXPECT_GT(thingsIn(send(message)), usual);
        startLevel();
        message.bytes.pop_back();
        EXPECT_EQ(thingsIn(send(message)), usual);
    }
}

TEST_F(Effects, OfEveryKindEndButForDecals) {
    for (const Message& message : everyKind()) send(message);
    play(10);
    const scene::Scene scene = after(30);
    EXPECT_EQ(scene.effects.size() + scene.sprites.size() + scene.lights.size(), 0u);
    EXPECT_EQ(scene.studioModels.size(), 1u);
    EXPECT_FALSE(scene.decals->empty());
}

TEST_F(Effects, OfAnyBytesStayWithinTheirLimits) {
    uint32_t noise = 1;
    for (int count = 0; count < 1024; ++count) {
        Message message(count % 128);
        for (int place = 0; place < 40; ++place) {
            noise = noise * 1664525 + 1013904223;
            message.byte(count < 512 ? noise >> 24
                                     : place % 2 * (noise >> 24) % 5);  // Small ones name models.
        }
        snapshot_.happenings.messages.push_back({abi::message::kTempEntity, message.bytes});
        if (count % 128 == 127) {
            EXPECT_LE(after(0.1).sprites.size(), 512u);
        }
    }
}

TEST_F(Effects, AnExplosionSoundsAndLightsTheWallsAndModelsForAMoment) {
    const scene::ModelLight before = after(0).studioModels[0].light;
    const scene::Scene scene = send(Message(TE_EXPLOSION).at(100, 0, 40).word(int{kSpark}).byte(20, 10, 0));
    EXPECT_EQ(scene.lights.size(), 2u);
    EXPECT_GT(scene.studioModels[0].light.colour.g, before.colour.g);
    EXPECT_EQ(scene.sprites.at(0).scale, 2);
    EXPECT_TRUE(client_.takeSounds().at(0).name.starts_with("weapons/explode"));
    EXPECT_NEAR(play(0.5).lights.at(0).radius, 50, 5);
}

TEST_F(Effects, AShellFallsAndComesToRestOnTheFloor) {
    send(Message(TE_MODEL).at(-100, 0, 64).at(20, 0, 0).byte(0).word(int{kRobot}).byte(1, 50));
    const Vec3 rest = Vec4(0, 0, 0, 1) * play(3).bones.at(1);
    EXPECT_NEAR(rest.z, 0, 0.1);
    EXPECT_GT(rest.x, -95);
}

TEST_F(Effects, ABeamFollowsItsAttachmentUntilItIsKilled) {
    send(Message(TE_BEAMENTPOINT).word(kRobotEntity | 1 << 12).at(110, 100, 32).beamStyle());
    entity(kRobotEntity).origin.y = -60;
    const scene::Scene scene = after(0.01);
    const Box bounds = boundsOf(scene.effects);
    EXPECT_LT(glm::distance(bounds.centre(), Vec3(110, 20, 32)), 0.1);
    EXPECT_NEAR(bounds.size().y, 160, 0.1);
    EXPECT_EQ(scene.effects[0].corners[0].tint, (Rgba8{255, 0, 0, 0}));
    EXPECT_TRUE(send(Message(TE_KILLBEAM).word(kRobotEntity)).effects.empty());
}

TEST_F(Effects, ABeamEntityRunsFromItsOriginToItsAngles) {
    snapshot_.entities.push_back({.type = abi::EntityState::kBeam,
                                  .index = 4,
                                  .origin = {100, 0, 64},
                                  .angles = {100, 50, 64},
                                  .modelIndex = kSpark,
                                  .scale = 30,
                                  .renderAmount = 255});
    const scene::Scene scene = after(0.01);
    EXPECT_TRUE(scene.sprites.empty());
    EXPECT_EQ(boundsOf(scene.effects).size(), Vec3(0, 50, 6));
}

TEST_F(Effects, ADecalIsCutAtTheEdgeOfItsFace) {
    const Box whole = boundsOf(*send(Message(TE_WORLDDECAL).at(100, 0, 0).byte(kHole)).decals);
    EXPECT_LT(glm::distance(whole.size(), Vec3(16, 16, 0)), 0.01);
    startLevel();
    const Box cut = boundsOf(*send(Message(TE_WORLDDECAL).at(250, 0, 0).byte(kHole)).decals);
    EXPECT_LT(glm::distance(cut.size(), Vec3(14, 16, 0)), 0.01);
}

TEST_F(Effects, DecalsGiveWayOldestFirstButNotTheMapsOwn) {
    console_.run("r_decals 3");
    level_.staticDecals = {{{-100, 100, 0}, kSign}};
    startLevel();
    for (int x = 0; x <= 150; x += 50) send(Message(TE_WORLDDECAL).at(x, 0, 0).byte(kHole));
    for (const scene::DecalPiece& piece : *after(0).decals) EXPECT_GT(std::abs(piece.points[0].x), 60);
    EXPECT_LT(boundsOf(*after(0).decals).min.x, -100);
}

TEST_F(Effects, DecalsRideOnBrushEntitiesAndComeBackWithASaveOrInTheNextMap) {
    send(Message(TE_DECAL).at(0, -150, 132).byte(kHole).word(kSlabEntity));
    const scene::DecalPieces saved = *send(Message(TE_WORLDDECAL).at(100, 0, 0).byte(kHole)).decals;
    EXPECT_EQ(saved.back().submodel, 1);
    EXPECT_EQ(saved.back().points[0].z, 32);
    saves::RestoredSections kept;
    client_.remember(kept.sections);

    client_.recall(kept);
    startLevel();
    EXPECT_EQ(after(0).decals->size(), saved.size());
    EXPECT_EQ(boundsOf(*after(0).decals).max, boundsOf(saved).max);

    kept.offset = Vec3(50, 0, 0);  // And the slab stays behind.
    client_.recall(kept);
    startLevel();
    EXPECT_LT(glm::distance(boundsOf(*after(0).decals).centre(), Vec3(150, 0, 0)), 0.01);

    kept.sections.begin()->second.pop_back();
    EXPECT_THROW(client_.recall(kept), Error);
}

TEST_F(Effects, ASaveWithTooManyDecalsIsRefused) {
    const Bytes section = serial::encode(std::vector<effects::DecalRecord>(effects::kMaxDecals + 1));
    EXPECT_THROW(client_.recall({.sections = {{"decals", section}}}), Error);
}

TEST_F(Effects, ADecalOnAnyNumberOfFacesIsBounded) {
    // As if the map had a heap of faces on one spot of the floor.
    const int floor = send(Message(TE_WORLDDECAL).at(100, 0, 0).byte(kHole)).decals->front().face;
    auto& map = const_cast<goldsrc::Bsp&>(*models_.loadMap("maps/rooms.bsp")[0]->bsp);
    map.nodes[map.submodels[0].roots[0]] = {
        {{0, 0, 1}, 0}, {-1, -1}, {}, static_cast<int>(map.faces.size()), 1000};
    map.faces.resize(map.faces.size() + 1000, goldsrc::Face(map.faces[floor]));
    startLevel();
    EXPECT_EQ(send(Message(TE_WORLDDECAL).at(100, 0, 0).byte(kHole)).decals->size(), 256u);
}

TEST_F(Effects, TheFlashlightShinesWhereTheHeadLooks) {
    entity(1).effects = abi::effect::kDimLight;
    EXPECT_LT(glm::length(after(0.01).lights.at(0).origin), 0.1);  // This head looks straight down.
    entity(1).effects = 0;
    EXPECT_TRUE(after(0.01).lights.empty());
}

TEST_F(Effects, AMouthOpensAndAGlowShellCoversItsModel) {
    EXPECT_NEAR(after(0.01, {{kRobotEntity, 32}}).bones[0][2].w, 36, 0.01);
    entity(kRobotEntity).renderFx = abi::RenderFx::GlowShell;
    const scene::Scene scene = after(0.01);
    ASSERT_EQ(scene.studioModels.size(), 2u);
    EXPECT_EQ(scene.studioModels[1].look.blend, scene::Blend::Additive);
    EXPECT_GT(scene.studioModels[1].shellThickness, 0);
}

TEST_F(Effects, TheViewModelIsAtTheHeadWhileThePlayerLives) {
    snapshot_.player.clientData.viewModel = kRobot;
    EXPECT_LT(glm::distance(after(0.01).studioModels.at(1).bounds.centre(), kHead), 1.1);
    snapshot_.player.clientData.health = 0;
    EXPECT_EQ(after(0.01).studioModels.size(), 1u);
}

TEST_F(Effects, AFadeOutHoldsAndEnds) {
    Message fade(0);
    fade.byte(0x10).word(4096, 1).byte(255, 0, 0, 255);  // One second, held for one.
    EXPECT_EQ(send(fade, abi::message::kFirstUser).fade.colour, Vec3(1, 0, 0));
    EXPECT_NEAR(after(0.5).fade.opacity, 0.5, 0.01);
    EXPECT_EQ(after(1).fade.opacity, 1);
    EXPECT_EQ(after(1).fade.opacity, 0);
}

TEST_F(Effects, ADarkMapStartsBlackOnce) {
    console_.cvars().define("v_dark", "1");
    startLevel();
    EXPECT_EQ(after(4).fade.opacity, 1);
    EXPECT_NEAR(after(3.5).fade.opacity, 0.5, 0.01);
    startLevel();
    EXPECT_EQ(after(0).fade.opacity, 0);
}

TEST_F(Effects, CentredTextHangsAtTheHudsDistance) {
    console_.run("vr_hud_distance 2");
    snapshot_.happenings.texts = {{abi::PrintTarget::Centre, "Hello"}};
    const scene::Hud hud = after(0.01).hud;
    EXPECT_EQ(hud.distance, 80);
    EXPECT_EQ(hud.quads.size(), 9u + 5) << "its plate and its letters";
    EXPECT_NEAR(boundsOf(hud.quads).centre().x, hud.size.x / 2, 2);
    EXPECT_TRUE(after(3).hud.quads.empty());
}

}  // namespace
}  // namespace fl::client
