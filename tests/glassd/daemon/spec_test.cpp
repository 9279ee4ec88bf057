#include "glassd/spec/spec.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "glassd/spec/colour.h"
#include "support/places.h"

namespace fl::glassd {
namespace {

using glass::Colour;
using glass::Material;

Spec parse(const std::string& text) {
    return SpecReader().parse(text, "glassd.json");
}

// A spec of one 1000 x 500 surface. `fields` and `top` end in a comma unless empty.
Spec specWith(const std::string& fields, const std::string& top = "") {
    return parse(
        fl::format(R"({{{} "surfaces": [{{{} "name": "s", "texW": 1000, "texH": 500}}]}})", top, fields));
}

glass::Surface surfaceWith(const std::string& fields, const std::string& top = "") {
    return specWith(fields, top).description.surfaces.at(0);
}

std::string errorOf(const std::string& text) {
    try {
        parse(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Colour, EveryNotationIsRead) {
    EXPECT_EQ(parseColour("#f00"), Colour(1, 0, 0, 1));
    EXPECT_EQ(parseColour("#0F03"), Colour(0, 1, 0, 0.2f));
    EXPECT_EQ(parseColour(" #0000ff33 "), Colour(0, 0, 1, 0.2f));
    EXPECT_EQ(parseColour("rgb(255 0 51 / 50%)"), Colour(1, 0, 0.2f, 0.5f));
    EXPECT_EQ(parseColour("RGBA(300, -4, 20%, .25)"), Colour(1, 0, 0.2f, 0.25f));
    EXPECT_EQ(parseColour("Blue"), parseColour("#0091ff"));
    for (const char* bad :
         {"", "#", "#12345", "#ggg", "#-1-1-1", "rgb(1, 2)", "rgb(1 2 3 4 5)", "rgb(nan 0 0)", "teal"}) {
        EXPECT_FALSE(parseColour(bad)) << bad;
    }
}

TEST(Spec, AFileFromWindowsReadsLikeAnyOther) {
    EXPECT_EQ(parse("\xEF\xBB\xBF{\r\n\"seq\": 1791331200123\r\n}\r\n").sequence, 1791331200123);
    EXPECT_NE(errorOf(std::string("\xFF\xFE{\0}\0", 6)).find("UTF-8"), std::string::npos);
}

TEST(Spec, CommentsAreSkipped) {
    EXPECT_EQ(parse("// Mine.\n{/* First. */ \"seq\": 3}").sequence, 3);
}

TEST(Spec, NestingAsDeepAsTheSizeAllowsIsHarmless) {
    const std::string opening(kMaxSpecBytes / 2 - 16, '[');
    EXPECT_EQ(parse(R"({"seq": 3, "masks": )" + opening + std::string(opening.size(), ']') + "}").sequence,
              3);
    EXPECT_NE(errorOf(opening).find("not valid JSON"), std::string::npos);
}

TEST(Spec, BrokenFilesAreNamedWithTheCause) {
    EXPECT_NE(errorOf("{\n\"seq\": 1,").find("glassd.json is not valid JSON: parse error at line 2"),
              std::string::npos);
    EXPECT_NE(errorOf("[]").find("object"), std::string::npos);
    EXPECT_NE(errorOf(R"({"dial": 1e999})").find("overflow"), std::string::npos);

    EXPECT_NE(errorOf(R"({"dial": NaN})").find("not valid JSON"), std::string::npos);

    const Path file = test::outputFolder() / "large.json";
    writeFile(file, asBytes("{}" + std::string(kMaxSpecBytes, ' ')));
    EXPECT_THROW(SpecReader().read(file), Error);
}

TEST(Spec, TopLevelNumbersAreClamped) {
    const glass::Description read =
        parse(
            R"({"dial": 7, "roomDim": 1, "reduceMotion": true, "tune": {"frost": -1, "light": 9, "hue": "red"}})")
            .description;
    EXPECT_EQ(read.look, (glass::Look{1, 1, 0, 2, *parseColour("red"), 0.5f}));
    EXPECT_EQ(read.roomDim, 0.9f);
    EXPECT_TRUE(read.reduceMotion);
    EXPECT_EQ(parse(R"({"dial": "high", "tune": {"hueK": 1}, "surfaces": 3})").description.look,
              glass::Look());
}

TEST(Spec, DepthsAreInSceneUnits) {
    const std::string fields = R"("coverDz": -3, "slabs": [{"id": 1, "w": 9, "h": 9}],)";
    EXPECT_FLOAT_EQ(surfaceWith(fields, R"("unitM": 2,)").coverDepthMetres, -1);
    EXPECT_FLOAT_EQ(surfaceWith(fields, R"("unitM": 10,)").slabs.at(0).depthMetres, 0.015f * 0.369f);
}

TEST(Spec, BadSurfacesAreSkipped) {
    const Spec spec =
        parse(R"({"surfaces": [7, {"texW": 9, "texH": 9}, {"name": "wide", "texW": 8193, "texH": 9},
        {"name": "a b", "texW": 9, "texH": 9}, {"name": "a/b", "texW": 9, "texH": 9}, {"name": "flat", "texW": 9}]})");
    ASSERT_EQ(spec.description.surfaces.size(), 1u);
    EXPECT_EQ(spec.description.surfaces[0].name, "a b");
    EXPECT_EQ(spec.sources.size(), 1u);
}

TEST(Spec, OnlyAWindowWithoutShapesIsCoveredWhole) {
    EXPECT_EQ(surfaceWith(R"("radius": 48,)").shapes.at(0).radius, 48);
    EXPECT_TRUE(surfaceWith(R"("shapes": [],)").shapes.empty());
    EXPECT_TRUE(surfaceWith(R"("material": "panel",)").shapes.empty());
    const glass::Surface unknown = surfaceWith(R"("material": "Window",)");
    EXPECT_EQ(unknown.shapes.size(), 1u);
    EXPECT_TRUE(unknown.reservesAtlas);
    EXPECT_EQ(unknown.material, Material::Window);
}

TEST(Spec, ShapesAreClippedAndCounted) {
    std::string list = R"({"x": 2000, "w": 9, "h": 9}, {"x": -50, "y": 460, "w": 150, "h": 100, "r": 90})";
    for (int more = 0; more < 9; ++more) list += R"(, {"w": 9, "h": 9})";
    const glass::Surface surface = surfaceWith(fl::format(R"("shapes": [{}],)", list));
    ASSERT_EQ(surface.shapes.size(), 8u);
    EXPECT_EQ(surface.shapes[0].corner, Vec2(0, 460));
    EXPECT_EQ(surface.shapes[0].size, Vec2(100, 40));
    EXPECT_EQ(surface.shapes[0].radius, 20);
}

TEST(Spec, SurfaceFieldsArrive) {
    const Spec spec =
        specWith(R"("visible": false, "armed": true, "stereo": true, "crop": [0.25, 2], "phase": 0.5,
        "appear": "materialize", "appearAt": 2000, "phaseMs": 99999, "morph": {"token": "snappy", "at": 3000},
        "overlayKey": "k", "scaleFrom": "overlay", "masks": [{"x": -9, "w": 9, "h": 9, "dz": 1}, {"w": 0, "h": 9}],
        "quad": {"O": [1, 2, 3], "U": [0.001, 0, 0], "V": [0, -0.001, 0]},)",
                 R"("masks": [{"O": [0, 0, 0], "U": [1, 0, 0], "V": [0, 1, 0]},
                                            {"O": [0, 0, 0], "U": [30, 0, 0], "V": [0, 1, 0]}],)");
    const glass::Surface& surface = spec.description.surfaces.at(0);
    EXPECT_TRUE(!surface.visible && surface.armed && surface.stereo && surface.phase.appear);
    EXPECT_EQ(surface.crop, Vec2(0.25f, 1));
    EXPECT_EQ(surface.phase.target, 0.5f);
    EXPECT_EQ(surface.phase.appearEpoch, 2);
    EXPECT_EQ(surface.phase.sweepSeconds, 10);
    EXPECT_EQ(surface.morph->spring.bounce, 0.15);
    EXPECT_EQ(surface.morph->startEpoch, 3);

    const SurfaceSource& source = spec.sources.at(0);
    EXPECT_TRUE(source.overlayKey == "k" && source.ownScale);
    EXPECT_EQ(source.quad->origin, Vec3(1, 2, 3));
    ASSERT_EQ(source.masks.size(), 1u);
    EXPECT_FLOAT_EQ(source.masks[0].depthMetres, 0.369f);
    EXPECT_EQ(spec.masks.size(), 1u);
    EXPECT_FALSE(
        specWith(R"("quad": {"O": [0, 0, 0], "U": [0.001, 0, 0], "V": [0.001, 0, 0]},)").sources[0].quad);
}

TEST(Spec, SlabsNeedAnIdAndASize) {
    const glass::Surface surface =
        surfaceWith(R"("slabs": [{"w": 9, "h": 9}, {"id": "thin", "w": 0.5, "h": 9},
        {"id": 7, "x": 5, "w": 100, "h": 40, "r": 99, "ox": 3, "material": "none", "tint": [2, 0, 0]},
        {"id": "7", "w": 9, "h": 9}],)");
    ASSERT_EQ(surface.slabs.size(), 1u);
    const glass::Slab& slab = surface.slabs[0];
    EXPECT_EQ(slab.id, "7");
    EXPECT_EQ(slab.shape.centre(), Vec2(500, 250));
    EXPECT_EQ(slab.shape.radius, 20);
    EXPECT_EQ(slab.shift, Vec2(3, 0));
    EXPECT_EQ(slab.material, Material::None);
    EXPECT_EQ(slab.tint, Colour(1, 0, 0, 1));
    EXPECT_FALSE(slab.hole);
}

TEST(Spec, HoleEdgesAreAColourOrAList) {
    const glass::Surface surface = surfaceWith(R"("slabs": [{"id": "a", "w": 9, "h": 9, "hole": true},
        {"id": "b", "w": 9, "h": 9, "hole": {"y": -999, "clip": [1, 2, 11, 22],
         "edges": {"top": [0, 1, 0], "right": "red", "bottom": ["#fff", [0, 0, 0], "nonsense"]}}}],)");
    EXPECT_EQ(surface.slabs.at(0).hole->shadow, 0.35f);
    const glass::Hole& hole = *surface.slabs.at(1).hole;
    EXPECT_EQ(hole.shadowDrop, -200);
    EXPECT_EQ(hole.clip->size, Vec2(10, 20));
    EXPECT_EQ(hole.edges[0], std::vector{Colour(0, 1, 0, 1)});
    EXPECT_EQ(hole.edges[1].size(), 1u);
    EXPECT_EQ(hole.edges[2].size(), 2u);
    EXPECT_TRUE(hole.edges[3].empty());
}

TEST(Spec, EmptyPlatesAndThosePastThe32ndAreDropped) {
    std::string list =
        R"({"w": 0, "h": 9}, {"w": 80, "h": 40, "material": "dim", "shadow": 2, "exitAt": 500})";
    for (int more = 0; more < 33; ++more) list += R"(, {"w": 9, "h": 9})";
    const Spec spec = specWith(fl::format(R"("plates": [{}],)", list));
    const std::vector<glass::Plate>& plates = spec.description.surfaces.at(0).plates;
    ASSERT_EQ(plates.size(), 32u);
    EXPECT_EQ(plates[0].id, "p1");
    EXPECT_EQ(plates[0].shape.radius, 20);
    EXPECT_EQ(plates[0].fill, glass::dimFill());
    EXPECT_EQ(plates[0].contactShadow, 1);
    EXPECT_EQ(plates[0].exitEpoch, 0.5);
    EXPECT_EQ(spec.sources[0].droppedPlates, (std::vector<std::string>{"p0", "p33", "p34"}));
}

TEST(Spec, WhatIsPastALimitIsLeftOutAndLogged) {
    std::string pieces = R"({"id": 0, "w": 1e308, "h": 1e308})";
    for (int id = 1; id < 2000; ++id) pieces += fl::format(R"(, {{"id": {}, "w": 9, "h": 9}})", id);
    testing::internal::CaptureStderr();
    const Spec spec = parse(fl::format(R"({{"surfaces": [
        {{"name": "a", "texW": 8192, "texH": 5000, "shapes": [{0}], "masks": [{0}], "plates": [{0}], "slabs": [{0}]}},
        {{"name": "b", "texW": 8192, "texH": 5000}},
        {{"name": "c", "texW": 9, "texH": 9, "material": "Panel", "shapes": []}}]}})",
                                       pieces));
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: skipped the shapes after the first 8\n"
              "warning: the slabs after the first 256 stay flat\n"
              "warning: skipped the masks after the first 8\n"
              "warning: skipped the plates after the first 32\n"
              "warning: skipped surface b: all together may have 8192 by 8192 px\n"
              "warning: the unknown material Panel draws as window\n");
    ASSERT_EQ(spec.description.surfaces.size(), 2u);
    EXPECT_EQ(spec.description.surfaces[0].shapes[0].size, Vec2(8192, 5000));
}

TEST(Spec, ANumberOrFlagInQuotesIsLogged) {
    testing::internal::CaptureStderr();
    parse(R"({"dial": "0.25", "reduceMotion": "true", "roomDim": null})");
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: ignored dial, which must be a number without quotes\n"
              "warning: ignored reduceMotion, which must be true or false without quotes\n");
}

TEST(Spec, ABadColourIsLoggedOnce) {
    SpecReader reader;
    testing::internal::CaptureStderr();
    for (int twice = 0; twice < 2; ++twice) reader.parse(R"({"tune": {"hue": "mauve\n"}})", "spec");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: ignored the colour \"mauve\\n\"\n");
}

}  // namespace
}  // namespace fl::glassd
