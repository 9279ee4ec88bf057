#include "glassd/daemon/status.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "glassd/daemon/bench.h"

namespace fl::glassd {
namespace {

using Json = nlohmann::json;

Json statusOf(const std::string& surfaceFields, Status status = {}, const Pose& head = {}) {
    Scene scene{.spec = SpecReader().parse(R"({"seq": 4, "surfaces": [{)" + surfaceFields +
                                               R"("name": "main", "texW": 1920, "texH": 1080}]})",
                                           "spec"),
                .liveGlass = glass::LiveGlass(),
                .placements = {{{{-0.96f, 0.54f, -2}, {0.001f, 0, 0}, {0, -0.001f, 0}}, "test"}},
                .head = head};
    scene.liveGlass.apply(scene.spec.description, {});
    status.keyPrefix = "glassd.";
    return Json::parse(statusJson(status, scene));
}

TEST(Status, GivesTheLayoutInUv) {
    const Json status = statusOf(R"("plates": [{"id": "say \"hi\"", "w": 9, "h": 9}],
        "slabs": [{"id": "tabs", "w": 600, "h": 64, "hole": true}, {"id": "sheet", "w": 4000, "h": 64}],)");
    EXPECT_EQ(status["seq"], 4);
    EXPECT_EQ(status["version"], 3);
    EXPECT_EQ(status["healthy"], true);
    EXPECT_FALSE(status.contains("exiting"));
    EXPECT_EQ(status["surfaces"]["main"], Json::parse(R"({
        "key": "glassd.main", "texW": 1440, "texH": 1632, "backdrop": [0, 0, 1, 0.496324], "backdropScale": 0.75,
        "cover": 1, "geometry": "test", "plates": ["say \"hi\""], "slabs": {"tabs": [0, 0.497549, 0.3125, 0.526961]},
        "dropped": ["sheet"], "view": {"offDeg": 0, "distM": 2},
        "counts": {"shapes": 1, "plates": 1, "slabs": 1, "holes": 1, "dropped": 1, "droppedPlates": 0}})"));
}

TEST(Status, StereoReportsTheLeftCopies) {
    const Json surface = statusOf(R"("stereo": true, "crop": [0.25, 0.75],
        "slabs": [{"id": "a", "w": 600, "h": 64}],)")["surfaces"]["main"];
    EXPECT_EQ(surface["texW"], 2880);
    EXPECT_EQ(surface["backdrop"][2], 0.5);
    EXPECT_EQ(surface["slabs"]["a"][2], 0.15625);
    EXPECT_EQ(surface["stereo"], true);
    EXPECT_EQ(surface["crop"], Json::parse("[0.25, 0.75]"));
}

TEST(Status, TheViewsAngleIsFromWhereTheHeadPoints) {
    const auto offDegrees = [](float yaw, float x) -> double {
        const Pose head{glm::angleAxis(yaw, Vec3(0, 1, 0)), {x, 0, 0}};
        return statusOf("", {}, head)["surfaces"]["main"]["view"]["offDeg"];
    };
    EXPECT_EQ(offDegrees(kPi / 2, 0), 90);
    EXPECT_EQ(offDegrees(std::atan(0.5f), 1), 0);
    EXPECT_EQ(offDegrees(kPi, 0), 180);
}

TEST(Status, AtExitItIsNeitherHealthyNorDrawing) {
    const Json status = statusOf("", {.exiting = true, .frames = 9, .framesPerSecond = 72});
    EXPECT_EQ(status["exiting"], true);
    EXPECT_EQ(status["healthy"], false);
    EXPECT_EQ(status["fps"], 0);
    EXPECT_EQ(status["frames"], 9);
}

TEST(Bench, TheLineLeavesOutTheFirstTenth) {
    Bench bench;
    bench.add(50, 100);
    for (int frame = 1; frame <= 9; ++frame) bench.add(frame / 10.0, 451.5);
    EXPECT_EQ(bench.summary(),
              "bench: 9 frames, gpu median 0.500 ms, p90 0.900 ms, min 0.100 ms; "
              "GPU clock median 452 MHz (0.250 ms at 903 MHz)");
}

}  // namespace
}  // namespace fl::glassd
