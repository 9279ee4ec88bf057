// Motion and materials, with the time handed in.
#include "graphics/glass/live_glass.h"

#include <gtest/gtest.h>

namespace fl::glass {
namespace {

TEST(Motion, SpringsSettleWhenGlassShellsDo) {
    const std::vector<std::pair<const char*, int>> settleMs{
        {"interactive", 210}, {"hover-in", 294}, {"fade", 441},      {"snappy", 488}, {"release-touch", 510},
        {"morph-open", 607},  {"sheet-in", 735}, {"sheet-out", 514}, {"page", 662}};
    for (const auto& [name, expected] : settleMs) {
        Motion motion;
        motion.springTo(1, *findSpring(name), 0);
        int last = 0;
        for (int ms = 0; ms < 1000; ++ms) last = std::abs(motion.at(ms / 1000.0) - 1) >= 0.001f ? ms : last;
        EXPECT_NEAR(last, expected, 2) << name;
        EXPECT_FALSE(motion.moving(1)) << name;
    }
}

TEST(Motion, ANewTargetKeepsValueAndVelocity) {
    Motion motion;
    motion.springTo(1, kSheetIn, 0);
    EXPECT_NEAR(motion.at(0.1), 0.358, 0.001);
    const float soonAfter = motion.at(0.101);
    motion.springTo(0, kSheetOut, 0.1);
    EXPECT_NEAR(motion.at(0.101), soonAfter, 0.0003);
}

TEST(Material, BiggerGlassIsFrostierAndLensesLess) {
    const Optics usual = opticsOf(Material::Liquid, 88, {});
    EXPECT_FLOAT_EQ(usual.frost, 1.3f);
    EXPECT_FLOAT_EQ(glm::degrees(usual.lensRadians), 7);
    const Optics big = opticsOf(Material::Liquid, 2000, {});
    EXPECT_FLOAT_EQ(big.frost, 1.3f + 0.8f * 0.75f);
    EXPECT_FLOAT_EQ(big.lensRadians, usual.lensRadians * (1 - 0.55f * 0.75f));
}

// One window, changed through `surface` and shown with apply().
class Staged : public testing::Test {
protected:
    static constexpr double kEpoch = 1.8e9;

    void apply(double now) { liveGlass.apply(description, {now, kEpoch + now}); }
    Picture at(double now) const { return liveGlass.picture(liveGlass.surfaces().front(), now); }

    // The shadow runs from 0 to 1 over the phases 0.4 to 1, and the lens over 0 to 0.7.
    static float phaseOf(const Pane& pane, Material material) {
        const Optics full = opticsOf(material, pane.shortSide, {});
        const float lens = pane.optics.lensRadians / full.lensRadians;
        return lens < 1 ? 0.7f * lens : 0.4f + 0.6f * pane.optics.contactShadow / full.contactShadow;
    }

    LiveGlass liveGlass;
    Description description{.surfaces = {{.name = "main",
                                          .size = {1920, 1080},
                                          .shapes = {{{0, 0}, {1920, 1080}, 80}},
                                          .reservesAtlas = true}}};
    Surface& surface = description.surfaces.front();
    const RoundRect button{{100, 100}, {200, 88}, 44};
};

TEST_F(Staged, SmallGlassRampsAndSheetsSpring) {
    surface.slabs = {{.id = "small", .shape = button, .phase = {.appear = true}},
                     {.id = "sheet", .shape = button, .material = Material::Thick, .phase = {.appear = true}},
                     {.id = "slow", .shape = button, .phase = {.appear = true, .sweepSeconds = 1}}};
    apply(0);
    EXPECT_TRUE(at(0).slabs.empty());
    EXPECT_NEAR(phaseOf(at(0.1).slabs[0], Material::Liquid), 0.4, 0.001);
    EXPECT_NEAR(phaseOf(at(0.1).slabs[1], Material::Thick), 0.358, 0.001);
    EXPECT_NEAR(phaseOf(at(0.1).slabs[2], Material::Liquid), 0.1, 0.001);
    EXPECT_TRUE(liveGlass.moving(liveGlass.surfaces()[0], 0.9));
    EXPECT_FALSE(liveGlass.moving(liveGlass.surfaces()[0], 1.01));

    surface.slabs[0].phase.target = 0;
    apply(2);
    EXPECT_NEAR(phaseOf(at(2.175).slabs[0], Material::Liquid), 0.5, 0.001);
}

TEST_F(Staged, ReducedMotionOnlyFades) {
    description.reduceMotion = true;
    surface.plates = {{.id = "a", .shape = button, .phase = {.appear = true}}};
    apply(0);
    EXPECT_NEAR(at(0.09).plates[0].coverage, 0.5, 0.001);
    EXPECT_EQ(at(0.09).plates[0].optics.frost, at(1).plates[0].optics.frost);
    EXPECT_FALSE(liveGlass.moving(liveGlass.surfaces()[0], 0.181));
}

TEST_F(Staged, AnEpochSetsTheStartOnlyIfItIsNear) {
    surface.plates = {{.id = "near", .shape = button, .phase = {.appear = true, .appearEpoch = kEpoch + 9.9}},
                      {.id = "far", .shape = button, .phase = {.appear = true, .appearEpoch = kEpoch}}};
    apply(10);
    EXPECT_NEAR(phaseOf(at(10.05).plates[0], Material::Liquid), 0.6, 0.001);
    EXPECT_NEAR(phaseOf(at(10.05).plates[1], Material::Liquid), 0.2, 0.001);
}

TEST_F(Staged, AnExitFadesAPlateWithItsOpticsUnchanged) {
    surface.plates = {{.id = "a", .shape = button, .exitEpoch = kEpoch + 1}};
    apply(0);
    apply(1.05);
    EXPECT_NEAR(at(1.075).plates[0].coverage, 0.5, 0.001);
    EXPECT_NEAR(at(1.075).plates[0].optics.contactShadow, 0.05, 0.001);
    EXPECT_FLOAT_EQ(at(1.075).plates[0].optics.frost, 1.3f);
    EXPECT_TRUE(at(1.16).plates.empty());
}

TEST_F(Staged, AMorphOvershootsAndRunsOnThroughARepeat) {
    apply(0);
    surface.shapes[0].size.y = 580;
    surface.morph = Morph{*findSpring("release-touch")};
    apply(1);
    EXPECT_FLOAT_EQ(at(1).cover[0].shape.size.y, 1080);
    const float underWay = at(1.1).cover[0].shape.size.y;
    apply(1.05);
    EXPECT_EQ(at(1.1).cover[0].shape.size.y, underWay);
    EXPECT_LT(at(1.3).cover[0].shape.size.y, 570);
    EXPECT_EQ(at(2).cover[0].shape.size.y, 580);

    surface.shapes = {button, button};
    apply(3);
    EXPECT_EQ(at(3).cover[0].shape.size, button.size);
}

TEST_F(Staged, ALostCoverFadesButAHiddenSurfaceIsGoneAtOnce) {
    apply(0);
    const std::vector<RoundRect> shapes = std::exchange(surface.shapes, {});
    apply(1);
    EXPECT_EQ(at(1.1).cover.size(), 1u);
    EXPECT_TRUE(at(1.6).cover.empty());

    surface.shapes = shapes;
    surface.visible = false;
    apply(2);
    EXPECT_TRUE(at(2).cover.empty());
    surface.armed = true;
    apply(3);
    EXPECT_EQ(at(3).cover.at(0).coverage, 1);
}

TEST_F(Staged, AShadowWaitsUntilItsSlabIsStill) {
    surface.slabs = {{.id = "a", .shape = button}};
    apply(0);
    const float settled = at(0).casters.at(0).shadow;
    surface.slabs[0].shape.corner.x += 10;
    apply(1);
    EXPECT_TRUE(at(1.14).casters.empty());
    EXPECT_NEAR(at(1.225).casters.at(0).shadow, settled / 2, 0.001);
}

TEST_F(Staged, HolesComeFirstAmongSixteenCasters) {
    for (int index = 0; index < 20; ++index)
        surface.slabs.push_back({.id = std::to_string(index), .shape = button});
    surface.slabs.back().hole = Hole();
    apply(0);
    EXPECT_EQ(at(0).casters.size(), 16u);
    EXPECT_TRUE(at(0).casters.front().hole);
}

TEST_F(Staged, AResizedSlabLeavesAGhostThatCastsNothing) {
    surface.slabs = {{.id = "a", .shape = button}};
    apply(0);
    surface.slabs[0].shape.size.x = 400;
    apply(1);
    ASSERT_EQ(at(1.5).slabs.size(), 2u);
    EXPECT_EQ(at(1.5).slabs[0].cell.size.x, 150);
    EXPECT_EQ(at(1.5).casters.size(), 1u);
    ASSERT_EQ(at(1.7).slabs.size(), 1u);
    EXPECT_EQ(at(1.7).slabs[0].cell.size.x, 300);
}

TEST_F(Staged, APopupGetsItsAtlasWithItsFirstSlabAndKeepsIt) {
    surface.reservesAtlas = false;
    apply(0);
    EXPECT_EQ(at(0).layout.size.y, 810);
    surface.slabs = {{.id = "a", .shape = button}};
    apply(1);
    surface.slabs.clear();
    apply(2);
    EXPECT_EQ(at(9).layout.size.y, 1632);
}

TEST_F(Staged, DialAndRoomDimEaseExceptTheFirstTime) {
    description.look.dial = 1;
    description.roomDim = 0.5f;
    apply(0);
    EXPECT_EQ(liveGlass.look(0).dial, 1);
    EXPECT_FLOAT_EQ(at(0).cover[0].optics.dim, 0.5f);
    EXPECT_FALSE(liveGlass.moving(liveGlass.surfaces()[0], 0));

    description.look.dial = 0;
    description.roomDim = 0;
    apply(1);
    EXPECT_NEAR(liveGlass.look(1.04).dial, std::exp(-1), 0.001);
    EXPECT_NEAR(at(1.1).cover[0].optics.dim, 0.232, 0.001);
    EXPECT_FALSE(liveGlass.moving(liveGlass.surfaces()[0], 2));
}

}  // namespace
}  // namespace fl::glass
