#include "graphics/glass/atlas.h"

#include <algorithm>
#include <map>
#include <random>

#include <gtest/gtest.h>

namespace fl::glass {
namespace {

using Requests = std::vector<Atlas::Request>;

TEST(Layout, TheWindowHasItsAtlasFromTheStart) {
    const Layout layout({.size = {1920, 1080}}, 0.75f, true, false);
    EXPECT_EQ(layout.size, IVec2(1440, 1632));
    EXPECT_EQ(layout.atlasArea(), (TexelRect{{0, 812}, {1440, 820}}));
}

TEST(Layout, TheScaleIsExactAndTheBufferStaysWithinLimits) {
    const Layout keyboard({.size = {1281, 429}}, 0.75f, false, false);
    EXPECT_EQ(keyboard.size, IVec2(961, 322));
    EXPECT_FLOAT_EQ(keyboard.scale, 961.0f / 1281);
    for (const IVec2& size : {IVec2(8192, 8192), IVec2(1, 8192), IVec2(8192, 1)}) {
        const IVec2 buffer = Layout({.size = size}, 1.5f, true, true).bufferSize();
        EXPECT_LE(std::max(buffer.x, buffer.y), kMaxTextureSide);
    }
}

TEST(Layout, StereoPutsEachRightCopyAfterItsLeft) {
    const Layout layout({.size = {1000, 400}, .crop = {0.1004f, 0.5996f}}, 1, true, true);
    EXPECT_EQ(layout.bufferSize().x, 2000);
    EXPECT_EQ(layout.backdropIn(0), (TexelRect{{100, 0}, {500, 400}}));
    EXPECT_EQ(layout.backdropIn(1), (TexelRect{{600, 0}, {500, 400}}));
    EXPECT_EQ(layout.cellIn(0, {{30, 402}, {50, 20}}).corner, IVec2(60, 402));
    EXPECT_EQ(layout.cellIn(1, {{30, 402}, {50, 20}}).corner, IVec2(110, 402));
}

TEST(Atlas, AGhostHoldsItsCellThenFreesIt) {
    Atlas atlas({{}, {100, 20}});
    atlas.update(Requests{{"a", {30, 20}}}, 0);
    atlas.update(Requests{{"b", {30, 20}}}, 1);
    EXPECT_EQ(atlas.find("a"), nullptr);
    EXPECT_EQ(atlas.find("b")->rect.corner.x, 32);

    atlas.update(Requests{{"a", {30, 20}}, {"b", {30, 20}}}, 1.5);
    EXPECT_EQ(atlas.find("a")->rect.corner.x, 0);

    atlas.update(Requests{{"b", {30, 20}}}, 2);
    atlas.update(Requests{{"b", {30, 20}}, {"c", {20, 20}}}, 2.7);
    EXPECT_EQ(atlas.find("c")->rect.corner.x, 0);
}

TEST(Atlas, GhostsGoFirstThenCellsMoveThenTheNewcomerIsDropped) {
    Atlas atlas({{}, {100, 20}});
    atlas.update(Requests{{"a", {30, 20}}, {"b", {30, 20}}, {"c", {30, 20}}}, 0);
    EXPECT_FALSE(atlas.update(Requests{{"b", {30, 20}}, {"d", {25, 20}}}, 0).repacked);
    EXPECT_EQ(atlas.find("d")->rect.corner.x, 0);

    EXPECT_TRUE(atlas.update(Requests{{"b", {30, 20}}, {"e", {60, 20}}}, 0).repacked);
    const TexelRect before = atlas.find("b")->rect;
    const Atlas::Outcome full =
        atlas.update(Requests{{"b", {30, 20}}, {"e", {60, 20}}, {"wide", {101, 5}}, {"f", {20, 20}}}, 0);
    EXPECT_EQ(full.dropped, (std::vector<std::string>{"wide", "f"}));
    EXPECT_FALSE(full.repacked);
    EXPECT_EQ(atlas.find("b")->rect, before);
}

bool keepsGutter(const TexelRect& a, const TexelRect& b) {
    return a.end().x + kGutter <= b.corner.x || b.end().x + kGutter <= a.corner.x ||
           a.end().y + kGutter <= b.corner.y || b.end().y + kGutter <= a.corner.y;
}

// Changes one of `slots` slabs at a time, checks what must always hold, and counts re-packs and drops.
int churn(int slots, IVec2 largest, int changes, std::optional<IVec2> sheet = {}) {
    std::mt19937 random(1);
    const auto upTo = [&](int most) { return 1 + static_cast<int>(random() % most); };
    Atlas atlas({{0, 812}, {1440, 820}});
    std::map<std::string, IVec2> slabs;
    int upsets = 0;
    double now = 0;
    for (int change = 0; change < changes && !testing::Test::HasFailure(); ++change) {
        const std::string id = std::to_string(upTo(slots));
        slabs[id] = {upTo(largest.x), upTo(largest.y)};
        if (sheet && id == "1" && upTo(4) == 1) slabs[id] = *sheet;
        if (upTo(3) == 1) slabs.erase(id);
        Requests requests;
        for (const auto& [name, size] : slabs) requests.push_back({name, size});

        const Atlas before = atlas;
        now += upTo(400) / 1000.0;
        const Atlas::Outcome outcome = atlas.update(requests, now);
        upsets += outcome.repacked || !outcome.dropped.empty() ? 1 : 0;

        for (const Atlas::Request& request : requests) {
            const Atlas::Cell* cell = atlas.find(request.id);
            EXPECT_EQ(std::ranges::count(outcome.dropped, request.id), cell == nullptr ? 1 : 0);
            EXPECT_TRUE(cell == nullptr || cell->rect.size == request.size);
            const Atlas::Cell* old = before.find(request.id);
            if (old == nullptr || old->rect.size != request.size) continue;
            EXPECT_TRUE(cell != nullptr && (outcome.repacked || cell->rect == old->rect))
                << "change " << change;
        }
        for (const Atlas::Cell& cell : atlas.cells()) {
            const TexelRect& rect = cell.rect;
            EXPECT_TRUE(rect.corner.x >= 0 && rect.corner.y >= 812 && rect.end().x <= 1440 &&
                        rect.end().y <= 1632);
            for (const Atlas::Cell* other = atlas.cells().data(); other != &cell; ++other) {
                EXPECT_TRUE(keepsGutter(rect, other->rect)) << "change " << change;
            }
        }
    }
    return upsets;
}

TEST(Atlas, EverydayChurnNeverNeedsARepack) {
    EXPECT_EQ(churn(8, {400, 200}, 10'000), 0);
}

TEST(Atlas, ASheetFindsRoomAmongCardsWithoutARepack) {
    EXPECT_EQ(churn(6, {270, 180}, 10'000, IVec2(675, 525)), 0);
}

TEST(Atlas, AnOverfullAtlasStaysSound) {
    EXPECT_GT(churn(20, {700, 500}, 2000), 100);
}

}  // namespace
}  // namespace fl::glass
