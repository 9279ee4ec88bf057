// What glassd makes of SteamVR's answers: where panels are, what is masked, and when to draw.
#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "glassd/daemon/frame_clock.h"
#include "glassd/daemon/geometry.h"
#include "glassd/daemon/masks.h"
#include "platform/steamvr/installation.h"
#include "support/places.h"
#include "support/steamvr/steam.h"

namespace fl::glassd {
namespace {

using test::kSteamBar;
using test::kSteamWindow;

void expectNear(Vec3 actual, Vec3 expected) {
    EXPECT_LT(glm::distance(actual, expected), 0.002f) << actual.x << ", " << actual.y << ", " << actual.z;
}

class Placing : public testing::Test {
protected:
    Placing() {
        ::setenv("VR_OVERRIDE", folder.c_str(), 1);
        panels.emplace(runtime.emplace());
        geometry.emplace(&*panels);
        scene.head.position = {0, 1.6f, 0};
        describe();
    }

    ~Placing() override { EXPECT_EQ(steam.offence(), ""); }

    // The bar comes first, although it needs the window's scale. Each argument ends in a comma unless empty.
    void describe(const std::string& top = "", const std::string& bar = "") {
        scene.spec = SpecReader().parse(fl::format(R"({{{} "surfaces": [
            {{{} "name": "bar", "overlayKey": "{}", "texW": 1800, "texH": 100}},
            {{"name": "main", "overlayKey": "{}", "texW": 1920, "texH": 1080}}]}})",
                                                   top, bar, kSteamBar, kSteamWindow),
                                        "spec");
    }

    void showWindow(Vec3 centre, float yaw = 0) const {
        steam.showPanel(kSteamWindow, centre, {0.98f, 0.55f}, {1920, 1080}, yaw);
    }
    void showBar() const { steam.showPanel(kSteamBar, {0, 1, -1.2f}, {0.36f, 0.02f}, {1800, 100}); }

    const Placement& window(double secondsLater = 3) {
        geometry->place(scene, true, now += secondsLater);
        return scene.placements[1];
    }

    std::optional<std::vector<room::Mask>> masks(bool dashboard = true) {
        Panels fresh(*runtime);
        Masks finder(options, *runtime, fresh, scene);
        finder.setDashboard(dashboard);
        return finder.locateMasks();
    }

    Path folder = test::outputFolder();
    test::Steam steam{folder};
    std::optional<steamvr::Runtime> runtime;
    std::optional<Panels> panels;
    std::optional<Geometry> geometry;
    Options options;
    Scene scene;
    double now = 0;
};

TEST_F(Placing, AWindowIsFollowedThroughHidingAndNewHandles) {
    steam.world()->find(kSteamWindow)->visible = false;
    EXPECT_EQ(window().source, "fallback(quad at the origin)");
    expectNear(window().quad.at({960, 540}), {0, 1.6f, -1.43f});

    showWindow({0.5f, 1.5f, -1});
    EXPECT_EQ(window().source, "steam");
    expectNear(window().quad.origin, {0.01f, 1.775f, -1});
    expectNear(window().quad.at({1920, 1080}), {0.99f, 1.225f, -1});

    showWindow({0, 1.5f, -2});
    EXPECT_EQ(window(0.01).source, "stale(no transform)");
    EXPECT_EQ(window(0.01).source, "steam");

    showWindow({0, 1.5f, -6});
    EXPECT_EQ(window().source, "stale(quad not 0.3-5 m from the head)");
    showWindow({0, 1.5f, -1}, 1.5f);
    EXPECT_EQ(window().source, "stale(quad edge-on to the head)");
    steam.destroyOverlay(kSteamWindow);
    EXPECT_EQ(window().source, "stale(no overlay)");
    expectNear(window().quad.at({960, 540}), {0, 1.5f, -2});
}

TEST_F(Placing, APopupTakesTheWindowsScaleUnlessItIsTrusted) {
    showBar();
    steam.showPanel(kSteamWindow, {0, 1.6f, -1.43f}, {1.92f, 1.08f}, {1920, 1080});
    window();
    EXPECT_EQ(scene.placements[0].source, "steam(rescaled x5.00)");
    expectNear(scene.placements[0].quad.origin, {-0.9f, 1.05f, -1.2f});

    describe("", R"("scaleFrom": "overlay",)");
    window();
    EXPECT_EQ(scene.placements[0].source, "steam");
    expectNear(scene.placements[0].quad.origin, {-0.18f, 1.01f, -1.2f});
}

TEST_F(Placing, MasksCoverEveryPanelOrNoFrameIsUsed) {
    EXPECT_FALSE(masks());  // The bar is visible, and has no overlay.

    showBar();
    const std::vector<room::Mask> plain = masks().value();
    ASSERT_EQ(plain.size(), 3u);
    expectNear(plain[0].right, {0.36f + 0.24f, 0, 0});
    expectNear(plain[1].right, {0.919f + 0.24f, 0, 0});
    expectNear(plain[2].origin, {-0.49f - 0.21f, 1.875f + 0.14f, -1.43f});
    expectNear(plain[2].at({1, 1}), {0.49f + 0.21f, 1.325f - 0.31f, -1.43f});

    describe(R"("unitM": 1, "masks": [{"O": [1, 2, -1], "U": [0.5, 0, 0], "V": [0, -0.5, 0]}],)",
             R"("masks": [{"x": 900, "y": 50, "w": 100, "h": 100, "dz": 0.1}],)");
    steam.showPanel("valve.steam.gamepadui.notifications", {0, 2, -1}, {0.2f, 0.1f}, {392, 196});
    const std::vector<room::Mask> more = masks().value();
    ASSERT_EQ(more.size(), 6u);
    expectNear(more[2].origin, {-0.06f, 1.06f, -1.1f});
    expectNear(more[4].origin, {0.94f, 2.06f, -1});

    EXPECT_EQ(masks(false).value().size(), 1u);  // The notification.
    options.noMask = true;
    EXPECT_TRUE(masks().value().empty());
}

TEST_F(Placing, EachVersionOfTheSystemHasItsOwnSlots) {
    steam.world()->headYaw = kPi / 2;
    steam.world()->quitting = true;
    for (const int version : {22, 23, 26}) {
        runtime.reset();
        steam.world()->systemVersion = version;
        EXPECT_NE(runtime.emplace().description().find(fl::format("IVRSystem_0{}", version)),
                  std::string::npos);
        expectNear((runtime->locateHead().value() * runtime->eyeInHead(1)).position, {0, 1.6f, -0.03f});
        EXPECT_TRUE(runtime->lastVsync());
        EXPECT_FALSE(runtime->headsetAsleep());
        EXPECT_TRUE(runtime->quitting());
    }
}

TEST(Installation, TheRegistryNamesTheRuntime) {
    const Path folder = test::outputFolder();
    ::unsetenv("VR_OVERRIDE");
    ::unsetenv("VR_PATHREG_OVERRIDE");
    ::setenv("XDG_CONFIG_HOME", folder.c_str(), 1);
    EXPECT_EQ(steamvr::runtimeFolder(), "/opt/steamvr");
    writeFile(folder / "openvr/openvrpaths.vrpath",
              asBytes("\xef\xbb\xbf{\r\n\"runtime\": [\"/a\", \"/b\"]}"));
    EXPECT_EQ(steamvr::runtimeFolder(), "/a");
    writeFile(folder / "openvr/openvrpaths.vrpath", asBytes(R"({"runtime": null})"));
    EXPECT_THROW(steamvr::runtimeFolder(), Error);
}

TEST(FrameClock, FramesFollowRefreshesAtTheRateAllowed) {
    for (const auto& [displayHz, most, expected] :
         {std::array{72, 72, 72}, {90, 72, 72}, {72, 144, 72}, {120, 30, 30}}) {
        FrameClock clock(most);
        int frames = 0;
        while (clock.due() < 112) {
            const double now = std::max(clock.due() + 0.0005, 100.003);
            const double refreshes = std::floor(now * displayHz);
            const double secondsAgo = now - refreshes / displayHz;
            clock.advance(now, steamvr::Vsync{secondsAgo, static_cast<uint64_t>(refreshes)});
            if (now < 102) continue;
            ASSERT_LT(secondsAgo, 0.001) << displayHz << " " << most;
            ++frames;
        }
        EXPECT_NEAR(frames, expected * 10, 2) << displayHz;
    }
}

}  // namespace
}  // namespace fl::glassd
