// The headset's view as an image, from the double of SteamVR.
#include "glassd/room/shared_view.h"

#include <cstring>

#include <gtest/gtest.h>

#include "core/base/log.h"
#include "glassd/room/map.h"
#include "glassd/room/picture.h"
#include "photographed_room.h"
#include "platform/steamvr/headset_view.h"
#include "stand_ins.h"
#include "support/places.h"
#include "support/steamvr/steam.h"

namespace fl::room {
namespace {

class SharedViewOfSteam : public testing::Test {
protected:
    SharedViewOfSteam() {
        ::setenv("VR_OVERRIDE", folder.c_str(), 1);
        device = makeSharingDevice({}, &runtime.emplace());
        view.emplace(*device, *runtime);
    }

    // Whether any of that many looks gives a picture.
    bool takes(Camera& camera, Image& picture, int looks = 20) const {
        for (int look = 0; look < looks; ++look) {
            if (camera.take(0, &picture)) return true;
            device->waitIdle();
        }
        return false;
    }

    std::string disconnect() {
        view.reset();
        runtime.reset();
        return steam.offence();
    }

    Image mapOf(const Image& picture) const {
        Map map(*device, 2.2f);
        gpu::runNow(*device,
                    [&](VkCommandBuffer commands) { map.integrate(commands, {picture, test::turned(0)}); });
        return map.download().map;
    }

    Path folder = test::outputFolder();
    test::Steam steam{folder};
    std::unique_ptr<gpu::Device> device;
    std::optional<steamvr::Runtime> runtime;
    std::optional<SharedView> view;
};

TEST_F(SharedViewOfSteam, BothRoutesGiveTheSameRoom) {
    FL_SKIP_WITHOUT_TEST_DATA();
    for (const char* name : {"lobby", "apartment", "workshop", "night"}) {
        test::PhotographedRoom scene(name);
        scene.noiseLevels = 3;
        const Image frame = scene.view(test::turned(0), {1920, 1080});
        steam.showView(frame);
        Image byGpu;
        ASSERT_TRUE(takes(*view->open(), byGpu));

        std::vector<uint8_t> rgb(frame.pixels.size() * 3);
        for (size_t index = 0; index < frame.pixels.size(); ++index)
            std::memcpy(&rgb[3 * index], &frame.pixels[index], 3);
        Image byCpu;
        reduce({rgb.data(), 1920, 1080, size_t{1920} * 3}, byCpu);
        byGpu.at(0, 0) = byCpu.at(0, 0);  // The double makes it flicker.

        const test::LevelsApart apart = test::levelsApart(mapOf(byGpu), mapOf(byCpu));
        logInfo("{}: the maps are {:.2f} levels apart, at most {}", name, apart.mean, apart.most);
        EXPECT_LE(apart.most, 2);
    }
    EXPECT_EQ(disconnect(), "");
}

TEST_F(SharedViewOfSteam, APictureThatDoesNotChangeIsNotFresh) {
    steam.showView(Image(256, 128, {10, 20, 30, 0}));
    steam.world()->viewFrozen = true;
    std::unique_ptr<Camera> camera = view->open();
    Image picture;
    EXPECT_FALSE(takes(*camera, picture));

    steam.showView(Image(256, 128, {40, 50, 60, 0}));
    ASSERT_TRUE(takes(*camera, picture));
    EXPECT_TRUE(picture.pixels == Image(64, 32, {40, 50, 60, 255}).pixels);
    EXPECT_FALSE(takes(*camera, picture, 3));  // It is dropped with the GPU at work.
    camera.reset();
    EXPECT_EQ(disconnect(), "");
}

TEST_F(SharedViewOfSteam, WhatCannotBeHadIsNamed) {
    const auto whyNot = [&]() -> std::string {
        try {
            Image picture;
            return takes(*view->open(), picture) ? "it can" : "no picture";
        } catch (const Error& error) {
            return error.what();
        }
    };
    EXPECT_EQ(whyNot(), "SteamVR has no overlay system.HeadsetView");
    steam.showView(Image(64, 64));
    EXPECT_TRUE(whyNot().starts_with("the headset's view is 64x64"));
    steam.world()->refusesView = true;
    EXPECT_TRUE(whyNot().starts_with("SteamVR will not share"));
    steam.world()->withheld = test::Text("IVROverlayView");
    EXPECT_EQ(whyNot(), "SteamVR does not serve IVROverlayView_003");
    EXPECT_EQ(disconnect(), "");
}

TEST_F(SharedViewOfSteam, TheDoubleNoticesAMissedRelease) {
    steam.showView(Image(256, 128));
    steamvr::RawVulkanDevice handles{device->instance(), VkDevice{*device}, device->physical(),
                                     device->queue()};
    steamvr::RawNativeDevice native{&handles};
    steamvr::RawOverlayView raw;
    runtime->fetch(steamvr::kOverlayViewVersion)[steamvr::kAcquireView](
        runtime->findOverlay("system.HeadsetView"), &native, &raw, sizeof(raw));
    EXPECT_EQ(disconnect(), "an acquired view must be released");
}

}  // namespace
}  // namespace fl::room
