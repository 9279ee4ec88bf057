// Tests that need a real kernel's camera device and dmabufs run themselves again inside a Linux guest.
#pragma once

#include <functional>
#include <span>
#include <thread>

#include "core/base/files.h"

namespace fl::test {

bool insideGuest();

// Runs the current test in the guest, and fails or skips here as it does there. Its output folder is shared.
void runThisTestInGuest();

// The writing end of the guest's /dev/video99, as SteamVR is on a headset. It repeats the last frame.
class VirtualCamera {
public:
    static constexpr const char* kDevice = "/dev/video99";

    // Fills a frame of three bytes a pixel, which still holds the previous one. Runs on a thread of its own.
    using Paint = std::function<void(std::span<uint8_t> rgb)>;

    // The format is V4L2's four letters. Returns once a frame has been written.
    VirtualCamera(int width, int height, Paint paint, std::string_view format = "RGB3");

private:
    Descriptor device_;
    std::jthread thread_;
};

}  // namespace fl::test

// The rest of the test's body runs only in the guest.
#define FL_CONTINUE_IN_GUEST() \
    if (!::fl::test::insideGuest()) return ::fl::test::runThisTestInGuest()
