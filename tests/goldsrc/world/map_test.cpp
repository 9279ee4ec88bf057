// Traces, visibility and light: exact values in rooms.map, and properties that hold in any map.
#include <algorithm>
#include <random>

#include "goldsrc/files/file_system.h"
#include "goldsrc/world/surfaces.h"
#include "goldsrc/world/visibility.h"
#include "near.h"
#include "support/places.h"

namespace fl::world {
namespace {

using test::near;

Bsp load(const Path& path) {
    return goldsrc::parseBsp(readFile(path, goldsrc::kMaxFileBytes), path.string());
}

class Rooms : public testing::Test {
protected:
    const Bsp bsp = load(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp");
    const Vec3 first{0, 0, 100};
    const Vec3 second{200, 400, 100};
    const Vec3 last{0, 1056, 100};
};

TEST_F(Rooms, EachHullStopsJustAboveTheFloor) {
    for (const Hull hull : {Hull::Point, Hull::Standing, Hull::Large, Hull::Ducked}) {
        EXPECT_EQ(hullFor(boxOf(hull)), hull);
        const Trace trace = traceBrush({bsp}, boxOf(hull), first, {0, 0, -100});
        EXPECT_TRUE(near(trace.end, {0, 0, boxOf(hull).max.z + kTraceGap}));
        EXPECT_EQ(trace.plane.normal, Vec3(0, 0, 1));
        EXPECT_TRUE(trace.inOpen && !trace.inWater && !trace.startSolid && !trace.allSolid);
    }
}

TEST_F(Rooms, AMonsterStandsOnItsFeetAndASmallThingOnItsOrigin) {
    EXPECT_TRUE(
        near(traceBrush({bsp}, {{-16, -16, 0}, {16, 16, 72}}, first, {0, 0, -100}).end, {0, 0, kTraceGap}));
    EXPECT_TRUE(near(traceBrush({bsp}, {Vec3(-4), Vec3(4)}, first, {0, 0, -100}).end, {0, 0, kTraceGap}));
    EXPECT_EQ(hullFor({{-12, -12, 0}, {12, 12, 24}}), Hull::Ducked);
    EXPECT_EQ(hullFor({{-19, -19, 0}, {19, 19, 24}}), Hull::Large);
}

TEST_F(Rooms, ATraceFromSolidSaysSo) {
    const Trace leaving = traceBrush({bsp}, {}, {0, 0, -8}, first);
    EXPECT_TRUE(leaving.startSolid && !leaving.allSolid && leaving.inOpen);
    EXPECT_EQ(leaving.fraction, 1);
    const Trace buried = traceBrush({bsp}, {}, {0, 0, -8}, {50, 0, -8});
    EXPECT_TRUE(buried.startSolid && buried.allSolid && !buried.inOpen);
}

TEST_F(Rooms, WaterIsNotedAndPassedThrough) {
    const Trace trace = traceBrush({bsp}, {}, {-200, -200, 100}, {-200, -200, 10});
    EXPECT_TRUE(trace.inOpen && trace.inWater);
    EXPECT_EQ(trace.fraction, 1);
    EXPECT_EQ(contentsAt({bsp}, trace.end), Contents::Water);
}

TEST_F(Rooms, ABrushIsTracedInItsOwnFrame) {
    const BrushModel slab{bsp, 1, {{100, 0, 0}, {0, 90, 0}}};
    const Trace trace = traceBrush(slab, {}, {0, 50, 0}, {200, 50, 0});
    EXPECT_TRUE(near(trace.end, {92 - kTraceGap, 50, 0}));
    EXPECT_TRUE(near(trace.plane.normal, {-1, 0, 0}));
    EXPECT_EQ(contentsAt(slab, {100, 50, 0}), Contents::Solid);
    EXPECT_EQ(contentsAt(slab, {150, 0, 0}), Contents::Empty);
    EXPECT_EQ(contentsAt(slab, {120, 0, 0}, boxOf(Hull::Standing)), Contents::Solid);
    EXPECT_EQ(traceTexture(slab, {0, 50, 0}, {200, 50, 0})->name, "door");
    EXPECT_EQ(traceTexture(slab, {0, 70, 0}, {200, 70, 0}), nullptr);
}

TEST(BoxTrace, GrowsTheObstacleByTheMover) {
    const Box crate{{-10, -10, 0}, {10, 10, 20}};
    const Box mover{{-1, -2, -3}, {4, 5, 6}};
    const Trace trace = traceBox(crate, {100, 0, 0}, mover, {0, 0, 10}, {200, 0, 10});
    EXPECT_TRUE(near(trace.end, {86 - kTraceGap, 0, 10}));
    EXPECT_EQ(trace.plane.normal, Vec3(-1, 0, 0));
    for (const float z : {-6.5f, -6.0f, 22.5f, 23.0f}) {
        const bool inside = z == -6 || z == 22.5;
        EXPECT_EQ(insideBox(crate, {}, mover, {0, 0, z}), inside);
        EXPECT_EQ(traceBox(crate, {}, mover, {0, 0, z}, {0, 0, z}).startSolid, inside);
    }
}

TEST_F(Rooms, TheTextureAndLightUnderAPointAreFound) {
    EXPECT_EQ(traceTexture({bsp}, first, {0, 0, -10})->name, "floor");
    EXPECT_EQ(traceTexture({bsp}, first, {300, 0, 100})->name, "wall");

    const Vec3 underLamp = lightAt(bsp, first, {});
    EXPECT_GT(underLamp.r, 2 * underLamp.g);
    EXPECT_GT(underLamp.r, lightAt(bsp, {150, 0, 100}, {}).r);

    std::array<float, 6> styles{1, 1, 1, 1, 1, 0.5f};
    EXPECT_GT(lightAt(bsp, last, {}).g, 0.1);
    EXPECT_TRUE(near(lightAt(bsp, last, styles), lightAt(bsp, last, {}) / 2.0f));
    EXPECT_EQ(traceLight(bsp, first, second, {}).has_value(), true);
    EXPECT_EQ(traceLight(bsp, first, first + 1.0f, {}).has_value(), false);
}

TEST_F(Rooms, SoundCarriesFurtherThanSight) {
    const Vec3 third{-200, 700, 100};
    LeafSet visible(bsp);
    visible.addVisibleAround({-200, 200, 100});
    EXPECT_TRUE(visible.contains(leafAt(bsp, first)));
    EXPECT_FALSE(visible.contains(leafAt(bsp, third)));
    EXPECT_FALSE(visible.touches({last - 10.0f, last + 10.0f}));
    EXPECT_TRUE(visible.touches({first, last}));

    LeafSet audible(bsp);
    audible.addAudibleAround({-200, 200, 100});
    EXPECT_TRUE(audible.contains(leafAt(bsp, third)));

    visible.addVisibleAround({0, 0, -500});
    EXPECT_TRUE(visible.contains(leafAt(bsp, last))) << "from outside the map, all of it is visible";
    visible.clear();
    EXPECT_EQ(visible, LeafSet(bsp));
}

TEST_F(Rooms, ABoxWithTooManyLeavesIsReported) {
    std::array<int, 2> leaves{};
    EXPECT_EQ(leavesTouching(bsp, {last, last + 1.0f}, leaves), 1);
    EXPECT_EQ(leaves[0], leafAt(bsp, last));
    EXPECT_EQ(leavesTouching(bsp, bsp.submodels[0].bounds, leaves), 3);
}

class Sampler {
public:
    explicit Sampler(const Bsp& bsp) : bsp_(bsp) {}

    Vec3 within(const Box& box) { return box.min + box.size() * Vec3{share(), share(), share()}; }

    Vec3 openPoint(const Box& mover) {
        while (true) {
            const Vec3 point = within(bsp_.leaves[1 + random_() % bsp_.visibleLeafCount].bounds);
            if (contentsAt({bsp_}, point, mover) == Contents::Empty) return point;
        }
    }

private:
    float share() { return static_cast<float>(random_() % 100003) / 100003; }

    const Bsp& bsp_;
    std::mt19937 random_{1};
};

// A trace from the open stays in the open, and stops only where a little further would be solid.
void expectTracesToAgreeWithContents(const Bsp& bsp) {
    constexpr int kTraces = 2000;
    Sampler sampler(bsp);
    int hits = 0;
    int grazes = 0;
    for (int i = 0; i < kTraces; ++i) {
        const Box mover = boxOf(static_cast<Hull>(i % 4));
        const Vec3 start = sampler.openPoint(mover);
        const Trace trace = traceBrush({bsp}, mover, start, start + sampler.within({Vec3(-500), Vec3(500)}));
        ASSERT_FALSE(trace.startSolid);
        for (const float share : {0.25f, 0.5f, 0.75f, 1.0f}) {
            ASSERT_NE(contentsAt({bsp}, glm::mix(start, trace.end, share), mover), Contents::Solid) << i;
        }
        if (trace.fraction == 1) continue;
        ++hits;
        ASSERT_LT(glm::dot(trace.plane.normal, trace.end - start), 1e-3);
        grazes +=
            contentsAt({bsp}, trace.end - trace.plane.normal * 2.0f * kTraceGap, mover) != Contents::Solid;
    }
    EXPECT_GT(hits, kTraces / 4);
    EXPECT_LT(grazes, hits / 100);
}

// Where a line of sight ends is in the visible set of where it starts, and in a box round that end.
void expectVisibilityToCoverSight(const Bsp& bsp) {
    Sampler sampler(bsp);
    LeafSet visible(bsp);
    std::array<int, 256> leaves{};
    for (int i = 0; i < 500; ++i) {
        const Vec3 eye = sampler.openPoint({});
        const Trace sight = traceBrush({bsp}, {}, eye, sampler.openPoint({}));
        if (sight.inWater) continue;
        visible.clear();
        visible.addVisibleAround(eye);
        const Box round = Box{sight.end, sight.end}.grownBy(4);
        EXPECT_TRUE(visible.touches(round)) << i;
        const auto touched = std::span(leaves).first(leavesTouching(bsp, round, leaves));
        EXPECT_TRUE(visible.containsAny(touched)) << i;
        EXPECT_NE(std::find(touched.begin(), touched.end(), leafAt(bsp, sight.end)), touched.end());
    }
}

TEST(Properties, HoldInOurMaps) {
    for (const char* map : {"tests/goldsrc/world/rooms.bsp", "games/range/maps/range.bsp"}) {
        SCOPED_TRACE(map);
        const Bsp bsp = load(test::sourceFolder() / map);
        expectTracesToAgreeWithContents(bsp);
        expectVisibilityToCoverSight(bsp);
    }
}

TEST(Properties, HoldInOtherPeoplesMaps) {
    FL_SKIP_WITHOUT_TEST_DATA();
    for (const char* map : {"c0a1.bsp", "c0a2.bsp", "c1a0.bsp", "Hangar.bsp", "lexi_house.bsp"}) {
        SCOPED_TRACE(map);
        const Bsp bsp = load(test::goldsrcContentFolder() / "valve/maps" / map);
        expectTracesToAgreeWithContents(bsp);
        expectVisibilityToCoverSight(bsp);
    }
}

}  // namespace
}  // namespace fl::world
