// Our pictures against the original glassd's, over the same room.
#include <gtest/gtest.h>

#include "core/base/log.h"
#include "dump.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr double kCoveredLevels = 2.5;
constexpr double kOutlineLevels = 5;
constexpr float kOutlineTexels = 20;
constexpr float kEverywhere = 1e6f;

class Reference : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        out_ = outputFolder();
    }

    static Path folder() { return testDataFolder() / "glass-reference"; }
    static Path scene(const std::string& name) { return folder() / "scenes" / (name + ".json"); }
    static Image original(const std::string& name) { return readPng(folder() / (name + ".png")); }

    Dump draw(const Path& spec, const Arguments& extra = {}) const {
        return {out_ / spec.stem(), spec, folder() / "room.png", extra};
    }

    static void expectTexture(const Dump& dump, const std::string& prefix,
                              const std::string& surface = "main") {
        const Image ours = dump.picture(surface);
        const Image theirs = original(prefix + "-" + surface);
        ASSERT_EQ(IVec2(ours.width, ours.height), IVec2(theirs.width, theirs.height));
        const std::vector<glass::RoundRect> outlines = outlinesOf(dump.pieces(surface));
        const Difference covered = difference(ours, theirs);
        const Difference near = differenceAround(ours, theirs, outlines, kOutlineTexels, kOutlineTexels);
        EXPECT_LE(covered.mean, kCoveredLevels);
        EXPECT_LE(near.mean, kOutlineLevels);
        EXPECT_LE(mostAlphaDifference(ours, theirs), 3);

        // A large window would hide a wrong button in the mean.
        double worstPiece = 0;
        for (const glass::RoundRect& outline : outlines) {
            const IVec2 centre(outline.centre());
            if (theirs.at(centre.x, centre.y).a < 128) continue;
            const double piece = differenceAround(ours, theirs, {&outline, 1}, 0, kEverywhere).mean;
            EXPECT_LE(piece, kOutlineLevels) << "the piece at " << centre.x << ", " << centre.y;
            worstPiece = std::max(worstPiece, piece);
        }
        logInfo("{}-{}: covered {:.2f}, outline {:.2f}, worst piece {:.2f}, worst texel {}", prefix, surface,
                covered.mean, near.mean, worstPiece, covered.most);
    }

    // Only over glass: the original's views show a sharper room than room.png has.
    static void expectView(const Dump& dump, const std::string& prefix) {
        const glass::Picture pieces = dump.pieces();
        std::vector<glass::RoundRect> glass;
        for (const std::vector<glass::Pane>* panes : {&pieces.cover, &pieces.plates, &pieces.slabs}) {
            for (const glass::Pane& pane : *panes) {
                const glass::RoundRect& shape = pane.shape;
                if (!pane.flat)
                    glass.push_back(
                        {(shape.corner + 153.6f) * 0.75f, shape.size * 0.75f, shape.radius * 0.75f});
            }
        }
        const Difference seen =
            differenceAround(dump.picture("main-view"), original(prefix + "-view"), glass, 0, kEverywhere);
        EXPECT_LE(seen.mean, kCoveredLevels);
        logInfo("{}-view: {:.2f}", prefix, seen.mean);
    }

    void expectTextureAndView(const std::string& name) const {
        const Dump dump = draw(scene(name), {"--dump-view"});
        expectTexture(dump, name);
        expectView(dump, name);
    }

    const Path& out() const { return out_; }

private:
    Path out_;
};

TEST_F(Reference, Cover) {
    expectTexture(draw(scene("cover")), "cover");
}

TEST_F(Reference, Material) {
    const Dump dump = draw(scene("material"), {"--dump-view"});
    expectTexture(dump, "material");
    expectTexture(dump, "material", "bar");
    expectView(dump, "material");
}

TEST_F(Reference, MaterialOffAxis) {
    const Dump dump = draw(scene("material"), {"--dump-view", "--test-head", "0.35,0.1,0"});
    expectTexture(dump, "material-offaxis");
    expectView(dump, "material-offaxis");
}

TEST_F(Reference, Home) {
    expectTextureAndView("home");
}

TEST_F(Reference, Library) {
    expectTextureAndView("library");
}

TEST_F(Reference, ControlCenter) {
    expectTextureAndView("ccm");
}

TEST_F(Reference, Keyboard) {
    const Dump dump = draw(scene("keyboard"));
    expectTexture(dump, "keyboard");
    expectTexture(dump, "keyboard", "keyboard");
}

// How far a column's brightest texel stands above the glass further in, and for how many texels it stays
// above `share` of that. `inward` is 1 at a top edge and -1 at a bottom one.
struct Highlight {
    double levels = 0;
    int texels = 0;
};

Highlight highlightAt(const Image& image, IVec2 edge, int inward, double share) {
    constexpr int kDepth = 12;
    const auto at = [&](int depth) {
        return meanLuma(image, {{edge.x - 4, edge.y + depth * inward}, {8, 1}});
    };
    Highlight highlight;
    for (int depth = 0; depth < kDepth; ++depth)
        highlight.levels = std::max(highlight.levels, at(depth) - at(kDepth));
    for (int depth = 0; depth < kDepth; ++depth)
        highlight.texels += at(depth) - at(kDepth) > highlight.levels * share ? 1 : 0;
    return highlight;
}

TEST_F(Reference, HighlightsKeepTheirStrengthAndWidth) {
    const Image ours = draw(scene("material")).picture();
    const Image theirs = original("material-main");
    const auto compare = [&](const char* name, IVec2 edge, int inward, double share) {
        const Highlight found = highlightAt(ours, edge, inward, share);
        const Highlight wanted = highlightAt(theirs, edge, inward, share);
        EXPECT_NEAR(found.levels, wanted.levels, 1.5 + 0.05 * wanted.levels) << name;
        EXPECT_NEAR(found.texels, wanted.texels, 1) << name;
        logInfo("{}: +{:.1f} over {} texels; the original +{:.1f} over {}", name, found.levels, found.texels,
                wanted.levels, wanted.texels);
        return found;
    };
    const Highlight capsule = compare("capsule", {760, 1234}, 1, 0.5);
    EXPECT_NEAR(capsule.levels, 150, 25);
    EXPECT_NEAR(capsule.texels, 3.5, 0.5);
    EXPECT_NEAR(compare("window", {700, 0}, 1, 0.5).levels, 50, 15);
    const Highlight lip = compare("lip", {850, 1299}, -1, 0.15);
    EXPECT_NEAR(lip.levels, 11.5, 3.5);
    EXPECT_NEAR(lip.texels, 5, 1);
}

TEST_F(Reference, RoomDimTakesTheWindowFrom75To71) {
    std::string text(asText(readFile(scene("cover"), 4096)));
    writeFile(out() / "dimmed.json", asBytes(text.insert(1, R"("roomDim": 0.3,)")));
    const glass::TexelRect window{{20, 20}, {1400, 770}};
    const double plain = meanLuma(draw(scene("cover")).picture(), window);
    const double dimmed = meanLuma(draw(out() / "dimmed.json").picture(), window);
    logInfo("the window's luma goes from {:.1f} to {:.1f}", plain, dimmed);
    EXPECT_NEAR(plain, meanLuma(original("cover-main"), window), 0.5);
    EXPECT_NEAR(dimmed / plain, 71.4 / 75.5, 0.01);
}

}  // namespace
}  // namespace fl::test
