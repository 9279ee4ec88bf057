#include "glassd/room/camera.h"

#include <algorithm>
#include <atomic>

#include <gtest/gtest.h>
#include <sys/mman.h>

#include "core/base/error.h"
#include "support/guest/guest.h"
#include "support/process.h"

namespace {

bool mappingFails = false;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's names.
extern "C" void* __real_mmap(void* start, size_t bytes, int protection, int flags, int file, off_t offset);
extern "C" void* __wrap_mmap(void* start, size_t bytes, int protection, int flags, int file, off_t offset) {
    return mappingFails ? MAP_FAILED : __real_mmap(start, bytes, protection, flags, file, offset);
}
// NOLINTEND(readability-identifier-naming)

namespace fl::room {
namespace {

using test::VirtualCamera;

std::string whyNot(const Path& device) {
    try {
        return openV4l2Camera(device)->method();
    } catch (const Error& error) {
        return error.what();
    }
}

Image nextPicture(Camera& camera) {
    Image picture;
    test::eventually([&] { return camera.take(0, &picture).has_value(); });
    return picture;
}

TEST(Camera, WhatIsNoCameraIsNamed) {
    EXPECT_TRUE(whyNot("/nonexistent").starts_with("cannot open /nonexistent"));
    EXPECT_TRUE(whyNot("/dev/null").starts_with("/dev/null has no picture"));
}

// One test, because each takes a boot.
TEST(Camera, ALoopbackDeviceGivesFreshFramesByMappingOrByReading) {
    FL_CONTINUE_IN_GUEST();
    {
        const VirtualCamera yuyv(320, 180, [](std::span<uint8_t>) {}, "YUYV");
        EXPECT_EQ(whyNot(VirtualCamera::kDevice), "/dev/video99 gives YUYV, not RGB24");
    }

    // The writer stalls with an old frame in the device, as SteamVR does while nobody is attached.
    std::atomic<uint8_t> level = 10;
    std::atomic<bool> stall = false;
    std::atomic<bool> stalled = false;
    std::atomic<int> painted = 0;
    const VirtualCamera source(1920, 1080, [&](std::span<uint8_t> rgb) {
        stalled = stall.load();
        stall.wait(true);
        ++painted;
        std::ranges::fill(rgb, level.load());
        std::ranges::fill(rgb.first(size_t{1920} * 3 * 4), 200);
    });
    // Until its buffers have gone round once, the device replays all of them to a new reader.
    test::eventually([&] { return painted > 3; });
    for (const bool byReading : {false, true, false}) {
        stall = true;
        test::eventually([&] { return stalled.load(); });
        level += 10;
        mappingFails = byReading;
        const std::unique_ptr<Camera> camera = openV4l2Camera(VirtualCamera::kDevice);
        EXPECT_EQ(camera->method(), byReading ? "read" : "mmap x2");
        for (int attempt = 0; attempt < 3; ++attempt) EXPECT_FALSE(camera->take(0, nullptr)) << "stale";

        stall = false;
        stall.notify_all();
        const Image picture = nextPicture(*camera);
        ASSERT_EQ(picture.width, 480);
        EXPECT_EQ(picture.at(0, 0), (Rgba8{200, 200, 200, 255}));
        EXPECT_EQ(picture.at(479, 269), (Rgba8{level, level, level, 255}));
    }
}

}  // namespace
}  // namespace fl::room
