// What the engine adds to a scene for the player's sake: harm, subtitles, plates and shadows.
#include <algorithm>

#include "lambdavr/game/client/hud/legibility.h"
#include "lambdavr/link/scene/hud_placement.h"
#include "rooms.h"

namespace fl::client {
namespace {

// A head with no turn looks down, with the map's x to its right. So ahead is y.
class Overlays : public Rooms {
protected:
    Overlays() {
        level_.messageTypes = {{"Damage", 12}};
        publish();
        snapshot_.player.clientData.health = 100;
        after(0);
    }

    // From the HUD's middle.
    Vec2 markOfWound(uint8_t kinds, IVec2 source) {
        after(2);
        const IVec2 at = source * 8;
        const auto low = [](int value) { return static_cast<uint8_t>(value); };
        snapshot_.happenings.messages = {
            {abi::message::kFirstUser,
             {0, 9, kinds, 0, 0, 0, low(at.x), low(at.x >> 8), low(at.y), low(at.y >> 8), 0, 0}}};
        const scene::Hud hud = after(0.1).hud;
        EXPECT_FALSE(hud.quads.empty());
        Vec2 sum;
        for (const scene::Quad& quad : hud.quads)
            sum += Vec2(quad.corners[0].position + quad.corners[2].position);
        return sum / (2.0f * static_cast<float>(hud.quads.size())) - hud.size / 2.0f;
    }
};

TEST_F(Overlays, AWoundIsMarkedTowardsItsSourceAndAFallAllRound) {
    constexpr uint8_t kBullet = 2;
    constexpr uint8_t kFall = 32;
    EXPECT_LT(glm::distance(markOfWound(kBullet, {200, 0}), Vec2(160, 0)), 10);
    EXPECT_LT(glm::distance(markOfWound(kBullet, {0, 40}), Vec2(0, -160)), 10);
    EXPECT_LT(glm::distance(markOfWound(kBullet, {-90, -90}), Vec2(-113, 113)), 10);
    EXPECT_LT(glm::length(markOfWound(kFall, {200, 0})), 5);
    EXPECT_TRUE(after(2).hud.quads.empty());
}

TEST_F(Overlays, DeathVeilsTheViewAndNamesTheInputUntilTheNextLevel) {
    std::string asked;
    client_.nameKeysWith([&](std::string_view command) { return asked = command; });
    snapshot_.player.clientData.health = -5;
    after(0.1);
    const scene::Scene dead = after(1);
    EXPECT_GT(dead.fade.opacity, 0.5f);
    EXPECT_GT(dead.hud.quads.size(), 40u);
    EXPECT_EQ(asked, "+attack");

    ++level_.serial;
    publish();
    EXPECT_EQ(after(0).fade.opacity, 0);
    EXPECT_TRUE(after(1).hud.quads.empty());
}

TEST_F(Overlays, ALongSubtitleTurnsItsPagesAndStaysOnTheHud) {
    const auto lettersAt = [&](float progress) {
        constexpr size_t kPlateQuads = 9;
        client_.setSubtitles({{std::string(100, 'W') + "\nЖ ж", Vec3(1), progress}});
        const scene::Scene scene = after(0.1);
        for (const scene::Quad& quad : scene.hud.quads) {
            EXPECT_GT(quad.corners[0].position.x, 0);
            EXPECT_LT(quad.corners[2].position.x, scene.hud.size.x);
            EXPECT_EQ(std::ranges::count(scene.assets->models, quad.picture.sprite, &goldsrc::ModelPtr::get),
                      1);
        }
        return scene.hud.quads.size() - kPlateQuads;
    };
    EXPECT_LT(lettersAt(0), 100u);
    EXPECT_EQ(lettersAt(0) + lettersAt(1), 102u);
}

TEST_F(Overlays, DimTextIsBrightenedOnAPlateThatFadesWithItButATintIsLeft) {
    const auto legible = [&](const auto& draw) {
        hud::Canvas canvas(client_.font(), {client_.shapes().white, client_.shapes().dot});
        draw(canvas);
        hud::Legibility().apply(canvas, {640, 480});
        return canvas.quads();
    };
    const auto text = [&](float level) {
        return legible([&](hud::Canvas& canvas) { canvas.drawText(U"a b", {}, {level, level, 0, 0}); });
    };
    ASSERT_EQ(text(0.4f).size(), 9u + 2);
    EXPECT_GT(text(0.4f).front().corners[0].tint.a, 240);
    EXPECT_EQ(text(0.4f).back().corners[0].tint, (Rgba8{255, 255, 0, 0}));
    EXPECT_NEAR(text(0.1f).front().corners[0].tint.a, 63, 3);
    EXPECT_EQ(text(0).size(), 2u);
    EXPECT_EQ(legible([](hud::Canvas& canvas) { canvas.fill({}, {640, 480}, {0, 0.2f, 0, 0}); }).size(), 1u);
}

TEST(Icons, LoseTheirMarginAndAreAddedUntilTheyAreBright) {
    goldsrc::IndexedImage image{4, 3, {0, 0, 0, 0, 1, 2, 2, 1, 0, 0, 0, 0}};
    image.palette[1] = {9, 9, 9};
    image.palette[2] = {88, 40, 0};
    const hud::LitPart lit = hud::litPartOf(image, {-5, 0}, {99, 99});
    EXPECT_EQ(lit.corner, IVec2(1, 1));
    EXPECT_EQ(lit.size, IVec2(2, 1));
    EXPECT_FLOAT_EQ(lit.gain, 2.5f);

    scene::Quad quad;
    quad.corners[0].tint = {200, 100, 0, 0};
    std::vector<scene::Quad> quads;
    hud::addWithGain(quads, quad, lit.gain);
    ASSERT_EQ(quads.size(), 3u);
    EXPECT_EQ(quads[2].corners[0].tint, (Rgba8{100, 50, 0, 0}));
}

TEST_F(Overlays, TheHudHasThePlayersSizeAndHeightAndKeepsClearOfTheFloor) {
    console_.run("vr_hud_scale 0.75; vr_hud_height 10");
    client_.setSubtitles({{"Hello"}});
    scene::HudClearance clearance;
    const auto hudAt = [&](float height, double seconds) {
        scene::Scene scene = after(seconds);
        clearance.apply(scene, {.position = {0, 0, height}});
        EXPECT_FLOAT_EQ(scene.hud.width, 0.75f * scene.hud.distance);
        return scene.hud;
    };
    const scene::Hud free = hudAt(64, 0.1);
    EXPECT_EQ(free.distance, 40);
    const Vec3 middle = scene::placementOf(free, {}) * Vec3(free.size / 2.0f, 1);
    EXPECT_NEAR(glm::degrees(std::atan2(middle.y, -middle.z)), 10, 0.01);

    const float near = hudAt(20, 0.1).distance;
    EXPECT_NEAR(near, 17.5, 1.5);
    EXPECT_NEAR(hudAt(64, 0.1).distance, near + 2, 0.1);
    EXPECT_EQ(hudAt(64, 2).distance, 40);
}

TEST_F(Overlays, AShadowLiesOnTheFloorAndFadesAsItsModelRises) {
    const auto shadowsAt = [&](float height) {
        snapshot_.entities = {{.index = 3, .origin = {40, 30, height}, .modelIndex = kRobot}};
        after(1);
        return after(1).shadows;
    };
    const scene::Quad low = shadowsAt(8).at(0);
    EXPECT_LT(glm::distance((low.corners[0].position + low.corners[2].position) / 2.0f, Vec3(40, 30, 0)), 2);
    EXPECT_GT(low.corners[0].tint.a, 120);
    EXPECT_LT(shadowsAt(70).at(0).corners[0].tint.a, 60);
    EXPECT_TRUE(shadowsAt(110).empty());
    console_.run("vr_shadows 0");
    EXPECT_TRUE(shadowsAt(8).empty());
}

}  // namespace
}  // namespace fl::client
