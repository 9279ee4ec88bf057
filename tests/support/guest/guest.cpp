#include "support/guest/guest.h"

#include <cstdlib>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/base/error.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::test {

bool insideGuest() {
    return std::getenv("FRAMELIGHT_IN_GUEST") != nullptr;
}

void runThisTestInGuest() {
    if (!std::filesystem::exists(sourceFolder() / "build/rigs/guest/initrd.cpio")) {
        GTEST_SKIP() << "needs the Linux guest: run scripts/rigs/guest";
    }
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    Process guest({sourceFolder() / "scripts/rigs/in-guest", outputFolder().parent_path(),
                   std::filesystem::read_symlink("/proc/self/exe"), "--gtest_color=no",
                   fl::format("--gtest_filter={}.{}", test.test_suite_name(), test.name())});
    const Outcome outcome = guest.wait(std::chrono::minutes(14));
    std::cout << outcome.output;
    EXPECT_EQ(outcome.exitCode, 0);
    EXPECT_TRUE(outcome.says("[  PASSED  ] 1 test"));
}

VirtualCamera::VirtualCamera(int width, int height, Paint paint, std::string_view format)
    : device_(::open(kDevice, O_WRONLY | O_CLOEXEC)) {
    v4l2_format shape{.type = V4L2_BUF_TYPE_VIDEO_OUTPUT};
    shape.fmt.pix = {.width = static_cast<uint32_t>(width),
                     .height = static_cast<uint32_t>(height),
                     .pixelformat = v4l2_fourcc(format[0], format[1], format[2], format[3]),
                     .field = V4L2_FIELD_NONE};
    if (::ioctl(device_.get(), VIDIOC_S_FMT, &shape) != 0)
        fail("cannot feed {}: {}", kDevice, systemErrorText());

    auto writeFrame = [this, paint = std::move(paint),
                       frame = std::vector<uint8_t>(shape.fmt.pix.sizeimage)]() mutable {
        paint(frame);
        return ::write(device_.get(), frame.data(), frame.size()) > 0;
    };
    if (!writeFrame()) fail("cannot feed {}: {}", kDevice, systemErrorText());
    thread_ = std::jthread([writeFrame = std::move(writeFrame)](const std::stop_token& stop) mutable {
        do {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        } while (!stop.stop_requested() && writeFrame());
    });
}

}  // namespace fl::test
