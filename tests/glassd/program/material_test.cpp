// What each field of the spec does to the picture, through the real program.
#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "dump.h"
#include "glassd/daemon/pixels.h"
#include "glassd/daemon/view.h"
#include "support/places.h"

namespace fl::test {
namespace {

using glass::TexelRect;

// The pictures here are at scale 1, so a px is a texel, unless a test asks for another.
class Material : public testing::Test {
protected:
    // A 640 x 400 surface with `fields`, in a spec with `top`. Both end in a comma unless empty.
    Dump draw(const std::string& top, const std::string& fields, const std::string& backdrop = "room",
              Arguments extra = {}) {
        const Path spec = out_ / fl::format("{}.json", ++runs_);
        writeFile(spec, asBytes(fl::format(
                            R"({{{} "surfaces": [{{{} "name": "main", "texW": 640, "texH": 400}}]}})", top,
                            fields)));
        if (std::ranges::count(extra, "--scale") == 0) extra.insert(extra.end(), {"--scale", "1"});
        return {out_ / spec.stem(), spec, backdrop, extra};
    }

    std::string plainRoom(Rgba8 colour) const {
        const Path file = out_ / "plain.png";
        writePng(file, Image(64, 32, colour));
        return file;
    }

    static double contrast(const Image& image, const TexelRect& area) {
        const Range range = lumaRange(image, area);
        return range.most - range.least;
    }

    const TexelRect face{{60, 60}, {520, 280}};
    const TexelRect topEdge{{200, 0}, {240, 8}};
    const std::string liquidCover = R"("material": "liquid", "shapes": [{"w": 640, "h": 400, "r": 60}],)";

private:
    Path out_ = outputFolder();
    int runs_ = 0;
};

TEST_F(Material, TheDialGoesFromClearToFrosted) {
    const auto stripesAt = [&](const char* dial) {
        return contrast(draw(fl::format(R"("dial": {},)", dial), liquidCover, "stripes").picture(),
                        {{60, 100}, {520, 1}});
    };
    const double middle = stripesAt("0.5");
    EXPECT_GT(stripesAt("0"), middle * 1.5);
    EXPECT_LT(stripesAt("1"), middle / 1.5);
}

TEST_F(Material, TuneScalesLensFrostAndLightAndSetsTheHue) {
    const auto tuned = [&](const char* tune) {
        return draw(fl::format(R"("tune": {{{}}},)", tune), liquidCover, "stripes").picture();
    };
    const Image plain = tuned("");

    const Image unbent = tuned(R"("refract": 0)");
    const TexelRect leftBezel{{0, 100}, {16, 200}};
    EXPECT_GT(difference(cropped(plain, leftBezel), cropped(unbent, leftBezel)).mean, 5);
    EXPECT_LE(difference(cropped(plain, face), cropped(unbent, face)).most, 1);

    EXPECT_GT(contrast(tuned(R"("frost": 0)"), face), contrast(plain, face) + 20);
    EXPECT_LT(lumaRange(tuned(R"("light": 0)"), topEdge).most, lumaRange(plain, topEdge).most - 40);

    const Rgba8 hued = tuned(R"("hue": "red", "hueK": 1)").at(320, 300);
    EXPECT_GT(hued.r - hued.b, plain.at(320, 300).r - plain.at(320, 300).b + 30);
}

TEST_F(Material, PhaseBringsInCoverageThenLightThenFrost) {
    const auto at = [&](const char* phase) {
        return draw("", R"("radius": 60,)", "stripes", {"--phase", phase}).picture();
    };
    EXPECT_EQ(at("0").at(320, 200).a, 0);
    EXPECT_NEAR(at("0.15").at(320, 200).a, 128, 1);

    const Image early = at("0.35");
    EXPECT_EQ(early.at(320, 200).a, 255);
    EXPECT_GT(contrast(early, face), 3 * contrast(at("1"), face));
}

TEST_F(Material, AnAppearingPlateIsPartWayAfterAShortWarmUp) {
    const std::string plate = R"("shapes": [], "plates": [{"w": 200, "h": 200, "appear": "materialize"}],)";
    EXPECT_NEAR(draw("", plate, "room", {"--warmup", "0.0375"}).picture().at(100, 100).a, 128, 1);
}

TEST_F(Material, EachEyeSeesWhatAMonoEyeInItsPlaceWould) {
    const std::string fields = liquidCover + R"("stereo": true, "crop": [0.25, 0.75],
        "slabs": [{"id": "a", "x": 20, "y": 420, "w": 100, "h": 80, "r": 30},
                  {"id": "b", "x": 240, "y": 420, "w": 200, "h": 80, "r": 30}],)";
    const Image pair = draw("", fields, "stripes").picture();
    const Image left = draw("", fields, "stripes", {"--mono", "--test-head", "-0.032,0,0"}).picture();
    const Image right =
        draw(R"("stereo": false,)", fields, "stripes", {"--test-head", "0.032,0,0"}).picture();
    ASSERT_EQ(pair.width, 2 * left.width);

    const TexelRect shown{{160, 0}, {320, 400}};
    const TexelRect cell{{102, 402}, {200, 80}};
    EXPECT_LE(difference(cropped(pair, shown), cropped(left, shown)).most, 2);
    EXPECT_LE(difference(cropped(pair, {{480, 0}, shown.size}), cropped(right, shown)).most, 2);
    EXPECT_LE(difference(cropped(pair, {{204, 402}, cell.size}), cropped(left, cell)).most, 2);
    EXPECT_LE(difference(cropped(pair, {{404, 402}, cell.size}), cropped(right, cell)).most, 2);
    EXPECT_GT(difference(cropped(left, cell), cropped(right, cell)).mean, 5);
    EXPECT_EQ(pair.at(159, 200).a, 0);
    EXPECT_EQ(pair.at(800, 200).a, 0);
}

TEST_F(Material, PlatesTakeOccluderDimTintAndFill) {
    const auto plateWith = [&](const char* fields) {
        return draw("",
                    fl::format(R"("shapes": [], "plates": [{{{} "x": 200, "y": 80, "w": 240, "h": 240}}],)",
                               fields))
            .picture();
    };
    const TexelRect middle{{270, 150}, {100, 100}};
    const Image twin = plateWith("");
    EXPECT_EQ(twin.at(320, 200).a, 255);
    EXPECT_EQ(twin.at(100, 200).a, 0);
    EXPECT_NEAR(twin.at(320, 321).a, 25, 2);  // The contact shadow.

    const Image occluder = plateWith(R"("occluder": true,)");
    EXPECT_NEAR(meanLuma(occluder, middle) / meanLuma(twin, middle), 0.55, 0.005);
    EXPECT_EQ(occluder.at(320, 321).a, 0);

    const Image dim = plateWith(R"("material": "dim",)");
    EXPECT_EQ(dim.at(320, 200), (Rgba8{0, 0, 0, 77}));
    EXPECT_NEAR(dim.at(320, 83).a, 77 * 3.5 / 8, 1);

    const Rgba8 green = plateWith(R"("tint": "green",)").at(320, 200);
    EXPECT_GT(green.g, std::max(green.r, green.b) + 60);
    EXPECT_NEAR(meanLuma(plateWith(R"("fill": [1, 1, 1, 0.5],)"), middle), (meanLuma(twin, middle) + 255) / 2,
                0.5);
}

TEST_F(Material, OverlappingShapesShareOneOutline) {
    const std::string one =
        R"("material": "liquid", "shapes": [{"x": 40, "y": 100, "w": 560, "h": 120, "r": 60}],)";
    const std::string two =
        R"("material": "liquid", "shapes": [{"x": 40, "y": 100, "w": 380, "h": 120, "r": 60},
                                                               {"x": 240, "y": 100, "w": 360, "h": 120, "r": 60}],)";
    for (const char* phase : {"1", "0.2"}) {
        const Image whole = draw("", one, "room", {"--phase", phase}).picture();
        const Image merged = draw("", two, "room", {"--phase", phase}).picture();
        EXPECT_LT(difference(whole, merged).mean, 1) << phase;
        EXPECT_LE(mostAlphaDifference(whole, merged), 1) << phase;
        for (int x = 60; x < 580; ++x) ASSERT_EQ(merged.at(x, 160).a, whole.at(320, 160).a) << x;
    }
}

TEST_F(Material, ShapesJoinWithAFilletAndNoRimInside) {
    const Image bezel =
        draw("", R"("material": "liquid", "shapes": [{"x": 40, "y": 40, "w": 280, "h": 320, "r": 40},
        {"x": 318, "y": 120, "w": 280, "h": 160}, {"x": 500, "y": 284, "w": 60, "h": 60, "r": 30}],)",
             "room", {"--debug-view", "3"})
            .picture();
    for (int x = 280; x < 360; ++x) ASSERT_EQ(bezel.at(x, 200), (Rgba8{255, 0, 0, 255})) << x;
    EXPECT_EQ(bezel.at(323, 116).a, 255);
    EXPECT_LT(bezel.at(328, 111).a, 40);
    EXPECT_LT(bezel.at(530, 281).a, 40);  // A shape that does not touch stays apart.

    // Across the inside corner, the depth into the bezel has no crease.
    const auto depth = [&](int step) { return meanLuma(bezel, {{318 + step, 120 + step}, {2, 2}}); };
    for (int step = -6; step < 6; ++step)
        EXPECT_NEAR(depth(step - 2) + depth(step + 2), 2 * depth(step), 3) << step;
}

TEST_F(Material, ABrightRoomIsCompressedAndKeepsItsHues) {
    FL_SKIP_WITHOUT_TEST_DATA();
    const Path spec = outputFolder() / "window.json";
    writeFile(spec, asBytes(R"({"surfaces": [{"name": "main", "texW": 1920, "texH": 1080, "radius": 81}]})"));
    const auto faceOf = [&](const Arguments& extra) {
        const Dump dump(spec.parent_path() / "lobby", spec, testDataFolder() / "rooms/lobby.png", extra);
        return cropped(dump.picture(), {{40, 40}, {1360, 730}});
    };
    const Image room = faceOf({"--debug-view", "1"});
    const Image glass = faceOf({});

    const double mean = meanLuma(glass, {{}, {glass.width, glass.height}});
    const auto hueOf = [](Rgba8 texel) {
        return Vec2(texel.r - texel.g, texel.b - texel.g) / static_cast<float>(luma(texel));
    };
    glm::dvec4 sums;
    for (size_t index = 0; index < glass.pixels.size(); index += 7) {
        const Vec2 hue = hueOf(room.pixels[index]);
        sums += glm::dvec4(std::pow(luma(glass.pixels[index]) - mean, 2), 1,
                           glm::dot(hue, hueOf(glass.pixels[index])), glm::dot(hue, hue));
    }
    std::cout << fl::format("deviation {:.1f} levels, {:.0f} % of the hues\n", std::sqrt(sums.x / sums.y),
                            100 * sums.z / sums.w);
    EXPECT_GE(std::sqrt(sums.x / sums.y), 9);
    EXPECT_GT(sums.z / sums.w, 0.8);
    EXPECT_LE(peakLuminance(glass, {{}, {glass.width, glass.height}}), 1.05 / 4.5 - 0.05);
}

TEST_F(Material, GlassBeyondTheRoomsSphereShowsWhatIsOnTheLineOfSight) {
    // From 0.5 m to the right, both of these have their middles on one line of sight.
    const auto middleOf = [&](float metres, const char* head) {
        const std::string quad =
            fl::format(R"("quad": {{"O": [{}, 1.3, {}], "U": [0.001, 0, 0], "V": [0, -0.001, 0]}},)",
                       0.5f - 0.1f * metres - 0.32f, -metres);
        return draw("", quad + liquidCover, "stripes", {"--test-head", head, "--debug-view", "4"})
            .picture()
            .at(320, 200)
            .r;
    };
    EXPECT_NEAR(middleOf(5, "0.5,0,0"), middleOf(1, "0.5,0,0"), 1);
    EXPECT_GT(middleOf(5, "0.5,0,0"), middleOf(5, "-0.5,0,0") + 8);
}

TEST_F(Material, ACropGivesTheEyesNoFalseDepth) {
    for (const auto& [first, last] : {std::pair(0.251, 0.749), {0.3, 0.7}, {0.1234, 0.8001}}) {
        const Image pair =
            draw(
                "",
                fl::format(R"("stereo": true, "crop": [{}, {}], "shapes": [{{"x": 300, "w": 40, "h": 99}}],)",
                           first, last),
                "stripes", {"--scale", "0.75"})
                .picture();

        // Glass Shell rounds the crop to px, and SteamVR splits the panel at the middle.
        const double begin = std::round(first * 640) * 0.75;
        const double width = std::round(last * 640) * 0.75 - begin;
        const auto middleFrom = [&](double start) {
            glm::dvec2 sums;
            for (int x = static_cast<int>(start); x < start + width; ++x)
                sums += glm::dvec2(x - start, 1) * static_cast<double>(pair.at(x, 40).a);
            return sums.x / sums.y;
        };
        EXPECT_NEAR(middleFrom(begin), middleFrom(begin + width), 0.05) << first;
    }
}

TEST_F(Material, ASlabSeesThePlateBehindItAndShadesTheCover) {
    const Dump dump = draw("", R"("plates": [{"x": 40, "y": 40, "w": 240, "h": 200, "r": 20, "fill": "red"}],
        "slabs": [{"id": "over", "x": 110, "y": 100, "w": 100, "h": 80, "r": 30},
                  {"id": "beside", "x": 420, "y": 100, "w": 100, "h": 80, "r": 30, "dz": 0.08},
                  {"id": "empty", "x": 420, "y": 260, "w": 100, "h": 80, "material": "none"}],)",
                           plainRoom({90, 90, 90, 255}));
    const Image image = dump.picture();
    EXPECT_GT(image.at(50, 442).r, image.at(50, 442).g + 60);
    EXPECT_NEAR(image.at(152, 442).r, image.at(152, 442).g, 3);
    EXPECT_EQ(image.at(254, 442).a, 0);

    const double clear = meanLuma(image, {{340, 182}, {20, 4}});
    EXPECT_LT(meanLuma(image, {{460, 182}, {20, 4}}), clear - 4);
    EXPECT_NEAR(meanLuma(image, {{460, 170}, {20, 4}}), clear, 1);  // None under the slab itself.
}

std::string tonesAlong(Vec2 from, Vec2 to) {
    std::string list;
    for (int index = 0; index < 8; ++index) {
        const Vec3 tone = glassd::heroArt(glm::mix(from, to, (static_cast<float>(index) + 0.5f) / 8));
        list += fl::format("{}[{}, {}, {}]", index > 0 ? ", " : "", tone.r, tone.g, tone.b);
    }
    return list;
}

// The slivers that open beside a popped element, in luma against the art that they stand in for.
struct Slivers {
    double lightest = 0;
    double darkest = 0;
    double rim = 0;      // The most either way, along the crop's edge,
    double corners = 0;  // and in its corners.
};

Slivers measureSlivers(const Image& seen, const Image& art, const TexelRect& crop) {
    Slivers slivers;
    for (int y = 0; y < crop.size.y; ++y) {
        for (int x = 0; x < crop.size.x; ++x) {
            const IVec2 at = crop.corner + IVec2(x, y);
            const IVec2 inside = glm::min(IVec2(x, y), crop.size - 1 - IVec2(x, y));
            const double lighter = luma(seen.at(at.x, at.y)) - luma(art.at(at.x, at.y));
            slivers.lightest = std::max(slivers.lightest, lighter);
            slivers.darkest = std::max(slivers.darkest, -lighter);
            if (std::min(inside.x, inside.y) < 2) slivers.rim = std::max(slivers.rim, std::abs(lighter));
            if (std::max(inside.x, inside.y) < 8)
                slivers.corners = std::max(slivers.corners, std::abs(lighter));
        }
    }
    return slivers;
}

TEST_F(Material, AHoleContinuesThePageAndOnlyDarkensIt) {
    const auto slabWith = [](const std::string& hole) {
        return fl::format(
            R"("slabs": [{{"id": "play", "x": 160, "y": 140, "w": 320, "h": 120, "r": 60, "dz": 0.08,
                                        "hole": {{{}}}}}],)",
            hole);
    };
    const std::string edges =
        slabWith(fl::format(R"("edges": {{"top": [{}], "right": [{}], "bottom": [{}], "left": [{}]}})",
                            tonesAlong({160, 140}, {480, 140}), tonesAlong({480, 140}, {480, 260}),
                            tonesAlong({160, 260}, {480, 260}), tonesAlong({160, 140}, {160, 260})));
    const auto measure = [&](const std::string& fields, const char* head) {
        const auto view = [&](const char* content) {
            return draw("", fields, "stripes",
                        {"--dump-view", "--view-content", content, "--test-head", head})
                .picture("main-view");
        };
        const Slivers slivers =
            measureSlivers(view("hero"), view("hero-art"), {{160 + 51, 140 + 51}, {320, 120}});
        std::cout << fl::format("eye at {}: lightest {:.1f}, darkest {:.1f}, rim {:.1f}, corners {:.1f}\n",
                                head, slivers.lightest, slivers.darkest, slivers.rim, slivers.corners);
        return slivers;
    };

    for (const char* head : {"0,0,0", "0.35,0.1,0", "-0.35,-0.2,0"}) {
        const Slivers slivers = measure(edges, head);
        EXPECT_LT(slivers.lightest, 3) << head;
        EXPECT_LT(slivers.rim, 8) << head;
        EXPECT_LT(slivers.corners, 6) << head;
        EXPECT_GT(slivers.darkest, 5) << head;  // The element's shadow.
    }
    EXPECT_GT(measure(slabWith(R"("fill": "#222")"), "0.35,0.1,0").corners,
              15);  // One flat tone makes a bracket.

    const Image texture = draw("", edges).picture();
    const auto art = [](IVec2 point) {
        return luma(glassd::toBytes({glassd::heroArt(Vec2(point) + 0.5f), 1}));
    };
    for (const IVec2& point : {IVec2(160, 140), IVec2(479, 259), IVec2(320, 140), IVec2(479, 200)})
        EXPECT_NEAR(luma(texture.at(point.x, point.y)), art(point), 2) << point.x << ", " << point.y;
    EXPECT_NEAR(meanLuma(texture, {{316, 196}, {8, 8}}) / art({320, 200}), 0.65, 0.04);
}

TEST_F(Material, AHolesFillStaysInsideItsCropAndASlabTakesItsTint) {
    const Image image =
        draw("", R"("slabs": [{"id": "a", "x": 160, "y": 140, "w": 320, "h": 120, "tint": "green",
                                               "hole": {"fill": "#f00", "shadow": 0}}],)",
             plainRoom({90, 90, 90, 255}))
            .picture();
    for (const IVec2& inside : {IVec2(160, 140), IVec2(479, 259)})
        EXPECT_GT(image.at(inside.x, inside.y).r, 250);
    for (const IVec2& outside : {IVec2(159, 200), IVec2(480, 200), IVec2(320, 139), IVec2(320, 260)})
        EXPECT_NEAR(image.at(outside.x, outside.y).r, image.at(outside.x, outside.y).g, 3);
    const Rgba8 cell = image.at(160, 462);
    EXPECT_GT(cell.g, std::max(cell.r, cell.b) + 40);
}

TEST_F(Material, OnlyAWindowIsCoveredWithoutShapesAndItHasNoBlackTexel) {
    for (const char* fields : {R"("shapes": [],)", R"("material": "panel",)"})
        EXPECT_TRUE(std::ranges::all_of(draw("", fields).picture().pixels, [](Rgba8 texel) {
            return texel.a == 0;
        })) << fields;

    const Image window = draw("", R"("radius": 81,)").picture();
    EXPECT_EQ(
        std::ranges::count_if(window.pixels, [](Rgba8 texel) { return texel.a == 255 && luma(texel) < 12; }),
        0);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(window.pixels, 255, &Rgba8::a)),
                640 * 400 - (4 - kPi) * 81 * 81, 600);
}

TEST_F(Material, ThirtyTwoPlatesOfEveryMaterialAreDrawnAndTheRestAreNot) {
    const std::array materials{"window", "panel", "liquid", "thick", "clear", "dim"};
    const auto cornerOf = [](int index) { return IVec2(index % 7 * 90 + 10, index / 7 * 80); };
    std::string plates;
    for (int index = 0; index < 35; ++index) {
        plates +=
            fl::format(R"({}{{"x": {}, "y": {}, "w": 40, "h": 40, "material": "{}", "shadow": 0}})",
                       index > 0 ? "," : "", cornerOf(index).x, cornerOf(index).y, materials[index % 6]);
    }
    const Image image = draw("", fl::format(R"("shapes": [], "plates": [{}],)", plates)).picture();
    for (int index = 0; index < 35; ++index) {
        const IVec2 centre = cornerOf(index) + 20;
        EXPECT_EQ(image.at(centre.x, centre.y).a, index >= 32 ? 0 : index % 6 == 5 ? 77 : 255) << index;
        EXPECT_EQ(image.at(centre.x + 45, centre.y).a, 0) << index;
    }
}

TEST_F(Material, ASlabSeesTheCoverAtItsDepth) {
    const auto cellWith = [&](const char* depth) {
        const Dump dump = draw("",
                               fl::format(R"("coverDz": {}, "shapes": [{{"w": 320, "h": 400}}],
            "slabs": [{{"id": "a", "x": 220, "y": 150, "w": 200, "h": 100, "r": 30}}],)",
                                          depth),
                               plainRoom({255, 255, 255, 255}), {"--test-head", "0.35,0,0"});
        return cropped(dump.picture(), dump.pieces().slabs[0].cell);
    };
    EXPECT_GT(difference(cellWith("0.001"), cellWith("-0.2")).mean, 2);
}

TEST_F(Material, WhiteTextStaysLegibleOverAnyRoom) {
    constexpr double kLuminanceFor45To1 = 1.05 / 4.5 - 0.05;
    const std::string pieces = R"("radius": 60, "slabs": [
        {"id": "panel", "x": 700, "y": 0, "w": 200, "h": 200, "r": 40, "material": "panel"},
        {"id": "thick", "x": 100, "y": 100, "w": 200, "h": 200, "r": 40, "material": "thick"}],)";
    for (const std::string& room : {plainRoom({255, 255, 255, 255}), std::string("stripes")}) {
        for (const char* look : {"", R"("dial": 0, "tune": {"frost": 0, "light": 2},)"}) {
            const Image image = draw(look, pieces, room).picture();
            EXPECT_LE(peakLuminance(image, {{40, 40}, {560, 320}}), kLuminanceFor45To1) << room << look;
            EXPECT_LE(peakLuminance(image, {{24, 426}, {152, 152}}), kLuminanceFor45To1) << room << look;
            EXPECT_LE(peakLuminance(image, {{230, 430}, {144, 144}}), kLuminanceFor45To1) << room << look;
        }
    }
}

TEST_F(Material, AFaintGradientHasNoBands) {
    // Over a plain room only the sheen is left: about four levels from top to bottom.
    const Image image = draw("", R"("radius": 60,)", plainRoom({90, 90, 90, 255})).picture();
    const auto level = [&](int y) { return meanLuma(image, {{310, y}, {24, 4}}); };
    EXPECT_GT(level(60) - level(332), 2);
    for (int y = 60; y < 332; y += 4) ASSERT_NEAR(level(y), level(y + 4), 0.35) << y;
}

TEST_F(Material, DebugViewsShowTheirSteps) {
    const auto view = [&](const char* number, const std::string& room) {
        return draw("", liquidCover, room, {"--debug-view", number}).picture();
    };
    EXPECT_NEAR(view("1", plainRoom({200, 100, 50, 255})).at(320, 200).r, 200, 1);

    const Image light = view("2", "room");
    EXPECT_LE(lumaRange(light, face).most, 1);
    EXPECT_GT(lumaRange(light, topEdge).most, 150);

    const Image bezel = view("3", "room");
    EXPECT_NEAR(bezel.at(15, 200).r, 255 * 15.5 / 31.35, 2);
    EXPECT_GT(bezel.at(0, 200).g, 180);

    EXPECT_NEAR(view("4", "room").at(320, 200).g, 127.5, 1);
    EXPECT_EQ(view("5", "room").at(320, 200).r, 255);
    EXPECT_LT(view("5", "room-hole").at(320, 200).r, 20);
}

}  // namespace
}  // namespace fl::test
