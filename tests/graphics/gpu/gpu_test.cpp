#include <gtest/gtest.h>

#include "graphics/gpu/timer.h"
#include "graphics/gpu/transfer.h"

namespace fl::gpu {
namespace {

TEST(Gpu, TestsRunOnLavapipe) {
    const Device device;
    EXPECT_TRUE(std::string_view(device.properties().deviceName).starts_with("llvmpipe"));
}

TEST(Gpu, ALayerComesBackAsItWasUploaded) {
    const Device device;
    Image layers(4, 8, {1, 2, 3, 4});
    layers.at(1, 6) = {9, 8, 7, 6};
    Uploader uploader(device);
    const Texture texture = uploader.texture({.format = VK_FORMAT_R8G8B8A8_UNORM,
                                              .size = {4, 4},
                                              .mips = fullMipCount({4, 4}),
                                              .layers = 2,
                                              .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY},
                                             layers.bytes());
    uploader.finish();

    const Image second = download(device, texture, {4, 4}, Use::Sampled, 1);
    EXPECT_EQ(second.at(1, 2), (Rgba8{9, 8, 7, 6}));
    EXPECT_EQ(second.at(0, 0), (Rgba8{1, 2, 3, 4}));
}

TEST(Gpu, TimerHasAResultOnlyAfterItRan) {
    const Device device;
    Timer timer(device);
    EXPECT_FALSE(timer.milliseconds());
    runNow(device, [&](VkCommandBuffer commands) {
        timer.start(commands);
        timer.stop(commands);
    });
    EXPECT_GE(timer.milliseconds().value_or(-1), 0);
}

// Every other GPU test counts on this.
TEST(GpuDeathTest, AMissingBarrierFailsTheTest) {
    const auto writeTwiceWithoutBarrier = [] {
        const Device device;
        const Buffer buffer(device, 64, VK_BUFFER_USAGE_TRANSFER_DST_BIT, Memory::Device);
        runNow(device, [&](VkCommandBuffer commands) {
            vkCmdFillBuffer(commands, buffer, 0, 64, 1);
            vkCmdFillBuffer(commands, buffer, 0, 64, 2);
        });
    };
    EXPECT_DEATH(writeTwiceWithoutBarrier(), "SYNC-HAZARD-WRITE-AFTER-WRITE|WRITE_AFTER_WRITE");
}

}  // namespace
}  // namespace fl::gpu
